"""The steps that turn dictionary words into paradigms, each on a few words."""

from collections import Counter

import pytest

from jidhr.lexicon.build import derived_words
from jidhr.lexicon.build.analogy import with_analogies
from jidhr.lexicon.build.dialect_forms import colloquial_shapes
from jidhr.lexicon.build.dialect_words import conjugate
from jidhr.lexicon.build.dictionary import Dictionary, Headword, is_plural_of
from jidhr.lexicon.build.etymology import Etymology
from jidhr.lexicon.build.formulas import Formula, corrected_pattern, noun_inflection
from jidhr.lexicon.build.function_words import is_particle, listed_function_words
from jidhr.lexicon.build.listed_words import listed_paradigms, noun_pattern, noun_shapes
from jidhr.lexicon.build.paradigms import ANY_AFFIX, Paradigms, Sense, Shape
from jidhr.lexicon.build.plurals import regular_plurals, unlisted_plurals
from jidhr.lexicon.build.spelling import fill, skeleton, unvowelled
from jidhr.lexicon.format import Takes, WordClass
from jidhr.lexicon.grammar import feature_dict

NOUN, VERB, NAME = WordClass.NOUN, WordClass.PERFECT, WordClass.NAME


def noun(lemma):
    return Headword(skeleton(lemma), NOUN)


def verb_shape(spelled, *tags):
    return Shape(spelled, WordClass[tags[0].split()[0].upper()], Takes.PRONOUN, 0, "", tags)


def forms(paradigms, lemma):
    rows = zip(paradigms.sense_of_row, paradigms.shape_of_row, strict=True)
    pairs = ((paradigms.senses[sense], paradigms.shapes[shape]) for sense, shape in rows)
    return {
        unvowelled(fill(shape.spelled, sense.root))
        for sense, shape in pairs
        if unvowelled(sense.lemma) == lemma
    }


@pytest.fixture
def derived():
    book = Shape("1ِ2َا3", NOUN, ANY_AFFIX, 0, "فعال", ("noun singular",))
    shapes = [verb_shape("1َ2َ3َ", "perfect"), verb_shape("يَ1ْ2ُ3ُ", "imperfect")]
    return Paradigms.of(
        [
            (Sense("كتب", "كَتَبَ", VERB, "verb", "1َ2َ3َ"), shapes),
            (Sense("حسب", "حِسَاب", NOUN, "masdar", "1ِ2َا3"), [book]),
        ]
    )


def test_the_corpus_tells_a_verb_by_its_last_fatha_even_if_the_noun_is_commoner():
    dictionary = Dictionary(misread={"وَرى"})
    dictionary.news_shares |= {noun("طَلَب"): 9, Headword("طَلَب", VERB): 1, Headword("وَرى", VERB): 1}
    corpus = Counter({("طلب", "طَلَبَ"): 2, ("الطلب", "طَلَب"): 3, ("أرى", "وَرَى"): 4})
    assert dictionary.labelled(corpus) == {
        ("طلب", Headword("طَلَب", VERB)): 2,
        ("الطلب", noun("طَلَب")): 3,
    }


def test_a_plural_shares_its_singulars_consonants():
    assert is_plural_of("مَدَارِس", "مَدْرَسَة")
    assert not is_plural_of("مَشَاكِل", "مَاكِل")


def test_a_formula_is_filled_with_each_root_and_its_hamza_seated(monkeypatch):
    formula = Formula(Shape("فَاعِلٌ", NOUN, 0, 0, "فاعل", ("noun singular",)), "فَاعِل", "adjective")
    roots = {1: [{"val": "كتب", "len4": "1"}, {"val": "سأل", "len4": "1"}]}
    monkeypatch.setattr(derived_words, "read_formulas", lambda part: [(4, [formula])])
    monkeypatch.setattr(derived_words, "alkhalil_map", lambda name: roots if "Tri" in name else {})
    paradigms = derived_words.derived_paradigms()
    assert forms(paradigms, "كاتب") == {"كاتب"}
    assert forms(paradigms, "سائل") == {"سائل"}


@pytest.mark.parametrize(
    ("stem", "number", "definit", "name"),
    [
        ("فَاعِلُونَ", "1", "3", "masculine_plural"),
        ("فَاعِلَا", "2", "5", "dual_construct"),
        ("فَوَاعِلُ", "1", "3", "broken_plural"),
        ("فَاعِلَةٌ", "3", "3", "feminine"),
    ],
)
def test_an_inflection_is_named(stem, number, definit, name):
    assert noun_inflection(stem, "فاعل", {"number": number, "definit": definit}, "1")[0] == name


@pytest.mark.parametrize(
    ("stem", "given", "right"),
    [("تفعية", "تفعيلة", "تفعلة"), ("تفعيل", "تفعيل", "تفعيل"), ("فعاء", "فعالا", "فعال")],
)
def test_a_pattern_is_corrected(stem, given, right):
    assert corrected_pattern(stem, given) == right


def test_a_listed_verb_is_inflected_like_one_with_its_pattern(derived):
    dictionary = Dictionary()
    dictionary.roots[Headword("حَسَب", VERB)] = {"حسب"}
    assert forms(with_analogies(derived, dictionary), "حسب") == {"حسب", "يحسب"}


def test_a_word_has_the_root_of_the_word_that_it_is_built_on(derived):
    etymology = Etymology(derived, Dictionary())
    assert etymology.roots(noun("حِسَابِيّ")) == {"حسب"}
    assert etymology.roots(noun("تِلِفُون")) == set()


def test_listed_words_get_their_regular_endings_and_their_plurals(derived):
    dictionary = Dictionary(singulars={"يُخُوت": "يَخت"})
    dictionary.roots |= {noun("كَامِيرَا"): set(), noun("يَخْت"): set(), Headword("يُخُوت", NOUN): set()}
    paradigms = listed_paradigms(derived, dictionary, Etymology(derived, dictionary), {})
    assert forms(paradigms, "كاميرا") == {"كاميرا", "كاميرات"}
    assert {"يخت", "يختان", "يخوت"} <= forms(paradigms, "يخت")


def test_a_nouns_endings_carry_their_features():
    shapes = {unvowelled(s.spelled): s for s in noun_shapes("مِصْرِيّ", "مصر", NOUN, "singular")}
    features = feature_dict(shapes["مصريتان"].features)
    assert features == {"Definite": "Ind", "Gender": "Fem", "Number": "Dual"}
    assert not shapes["مصريون"].takes & Takes.PRONOUN


@pytest.mark.parametrize(
    "case", ["مكتبة:كتب:مفعلة", "مختار:خير:مفتعل", "مهمة:همم:مفعلة", "سؤال:سءل:فعال", "فيلم::"]
)
def test_the_pattern_of_a_listed_noun(case):
    word, root, pattern = case.split(":")
    assert noun_pattern(word, root) == pattern


def test_a_singular_has_the_plurals_of_its_pattern():
    assert regular_plurals("مَشْهُور") == ["مشاهير"]
    assert regular_plurals("حَلّ") == ["أحلال", "حلول"]
    assert regular_plurals("مُدَرِّس") == []


def test_only_plurals_that_people_write_are_added():
    dictionary = Dictionary()
    dictionary.news_shares |= {noun("مَشْهُور"): 1e-5, noun("مَقْرُوص"): 1e-5, noun("جُنْدِيّ"): 1e-5}
    corpus = {("الجنود", noun("جُنْدِيّ")): 9, ("الجنديين", noun("جُنْدِيّ")): 9}
    assert {plural for plural, *_ in unlisted_plurals(dictionary, corpus)} == {"مشاهير", "جنود"}


def test_a_function_words_entry_is_read():
    [(sense, shapes)] = listed_function_words({"PRON": {"with_preposition": "الَّتِي=الَّذِي/fs*0.5"}})
    assert (sense.lemma, sense.upos, sense.share) == ("الَّذِي", "PRON", 0.5)
    assert [unvowelled(shape.spelled) for shape in shapes] == ["التي", "للتي"]
    assert feature_dict(shapes[0].features) == {"Gender": "Fem", "Number": "Sing"}


def test_a_noun_with_a_particles_letters_is_no_particle():
    assert is_particle("هُمْ")
    assert not is_particle("هَمّ")


@pytest.mark.parametrize(
    ("verb", "some"),
    [
        (("شَافَ", "شوف"), "شاف شفت شفتوا يشوف تشوفي نشوفوا شوف"),
        (("حَطَّ", "حط"), "حطت حطيت حطينا يحطون"),
        (("حَكَى", "حكي"), "حكت حكات حكيتي حكوا يحكي تحكين"),
    ],
)
def test_a_dialects_verb_is_conjugated(verb, some):
    assert set(some.split()) <= {shape.spelled for shape in conjugate(*verb)}


@pytest.mark.parametrize(
    ("spelled", "tag", "expected"),
    [
        ("1َ2َ3ْتُ", "perfect 1s", {"123تي", "123توا"}),
        ("1َ2َّ", "perfect 3ms", {"12يت", "12يتي", "12ينا"}),
        ("أَ1ْ2ُ3ُ", "imperfect 1s", {"123", "ا123"}),
        ("نَ1ْ2ُ3ُ", "imperfect 1p", {"ن123وا", "ن123و"}),
        ("يَ1ْ2ُ3ُ", "imperfect 3ms", set()),
    ],
)
def test_a_standard_verb_gets_the_dialects_forms(spelled, tag, expected):
    assert {unvowelled(x.spelled) for x in colloquial_shapes(verb_shape(spelled, tag))} == expected
