"""The steps that turn paradigms into tables, each on a few words."""

import numpy as np
import pytest

from jidhr.lexicon import format as layout
from jidhr.lexicon.build.affixes import affixes, compile_affixes, cut_affixes
from jidhr.lexicon.build.details import Grammar, pack_details
from jidhr.lexicon.build.dialect_forms import DialectForms
from jidhr.lexicon.build.dictionary import Dictionary, Headword
from jidhr.lexicon.build.drafting import Draft
from jidhr.lexicon.build.etymology import Etymology
from jidhr.lexicon.build.evidence import SenseEvidence, stem_evidence
from jidhr.lexicon.build.packing import pack_lexicon
from jidhr.lexicon.build.paradigms import ANY_AFFIX, Paradigms, Sense, Shape
from jidhr.lexicon.build.relabelling import fit_to_totals, relabelled
from jidhr.lexicon.build.scoring import foreign_letter_odds
from jidhr.lexicon.build.spelling import citation_form, lemma_marks, skeleton
from jidhr.lexicon.build.stem_keys import stems_of
from jidhr.lexicon.build.web_words import web_paradigms
from jidhr.lexicon.format import CODES, IMPOSSIBLE, WordClass, pack
from jidhr.lexicon.grammar import UPOS

NOUN = WordClass.NOUN
WEIGHTS = {"unknown": 0, "unknown letters": 1, "unknown length": 0, "common": 2}
LEAF, PAPER = (Headword(skeleton(x), NOUN) for x in ("وَرَقَة", "وَرَق"))


def shape(spelled, inflection="singular"):
    return Shape(spelled, NOUN, ANY_AFFIX, 0, "فعل", (f"noun {inflection}",))


@pytest.fixture
def paradigms():
    return Paradigms.of(
        [
            (Sense("ورق", "وَرَق", NOUN, "primitive"), [shape("1َ2َ3"), shape("1َ2َ3َة", "feminine")]),
            (Sense("ورق", "وُرْقَة", NOUN, "listed"), [shape("وُرْقَة")]),
            (Sense("ورق", "وَرَقَة", NOUN, "listed"), [shape("وَرَقَة")]),
        ]
    )


@pytest.fixture
def dictionary():
    made = Dictionary()
    made.news_shares |= {LEAF: 1e-4, PAPER: 1e-4}
    return made


def test_a_rows_key_is_that_of_its_stem_spelled_out(paradigms):
    stems = stems_of(paradigms)
    packed = list(zip(stems.keys.tolist(), stems.spellings.tolist(), strict=True))
    assert packed == [pack("ورق"), pack("ورقة"), pack("ورقة"), pack("ورقة")]


def test_a_spoken_form_has_other_letters_but_the_same_source():
    many = Paradigms.of([(Sense("كثر", "كَثِير", NOUN, "adjective"), [shape("1َ2ِي3")])])
    other = DialectForms(many)
    other.add_sounds(np.array([True]))
    assert other.stems.keys.tolist() == [pack("كتير")[0], pack("كسير")[0]]
    assert other.sources.tolist() == [0, 0]


def test_counts_are_shared_out_towards_the_totals():
    # The first group is item 0's alone, so item 1 can only reach its total in the second.
    groups, items = np.array([0, 1, 1]), np.array([0, 0, 1])
    counts = totals = np.array([100.0, 100.0])
    parts = fit_to_totals(np.array([1, 0.5, 0.5]), groups, counts, items, totals)
    assert parts[0] == 1
    assert parts[2] > 0.7
    assert parts[1] + parts[2] == pytest.approx(1)


def test_a_feminine_noun_is_taken_back_from_its_masculine(paradigms, dictionary):
    corpus = {("الورق", PAPER): 300.0, ("ورقته", PAPER): 300.0, ("ورقه", PAPER): 5.0}
    result = relabelled(corpus, dictionary, paradigms, stems_of(paradigms))
    assert result["ورقته", LEAF] > result["ورقته", PAPER]
    assert (result["الورق", PAPER], result["ورقه", PAPER]) == (300, 5)


def test_a_stem_is_counted_for_the_lemma_that_the_corpus_gives_it(paradigms, dictionary):
    columns = stem_evidence(paradigms, stems_of(paradigms), dictionary, {("بالورقة", LEAF): 7.0})
    assert np.expm1(columns["stem's modern count"]).round().tolist() == [0, 0, 0, 7]


def test_a_sense_in_the_news_has_a_share(paradigms, dictionary):
    evidence = SenseEvidence(dictionary, Etymology(paradigms, dictionary), paradigms)
    paper, gray, _ = (evidence.features(sense, {}) for sense in paradigms.senses)
    assert paper["news share"] > gray["news share"] == 0
    assert (paper["in no corpus"], gray["in no corpus"]) == (False, True)


def test_the_webs_words_are_those_that_no_stem_explains():
    _, shares = web_paradigms(lambda stem: "يدن" not in stem and len(stem) > 3)
    assert "بايدن" in shares
    assert not {"وبايدن", "الكتاب"} & shares.keys()


def test_foreign_words_teach_which_letters_follow_which():
    odds = foreign_letter_odds([Sense("", "بوب", WordClass.NAME, "name")])
    assert odds[CODES["ب"], CODES["و"]] > odds[CODES["ب"], CODES["ع"]]
    assert np.exp(odds).sum(axis=1) == pytest.approx(1)


def test_common_affixes_are_cut_every_way():
    assert {"وبمدرستهم", "مدرست", "مدرسة"} <= cut_affixes("وبمدرستهم")


def test_each_affix_is_found_by_its_letters():
    (listed, first_ending), (rows, nodes, _) = affixes(), compile_affixes({"proclitic و": -2})
    for number, affix in enumerate(listed):
        node = int(number >= first_ending)
        for letter in reversed(affix.typed) if node else affix.typed:
            node = nodes[node]["next"][ord(letter) - layout.BEFORE_LETTERS]
        assert nodes[node]["first"] <= number < nodes[node]["stop"]
    scores = rows["scores"][[affix.typed for affix in listed].index("وال")]
    assert (scores[NOUN], scores[WordClass.PERFECT]) == (-2, IMPOSSIBLE)


def test_words_with_the_same_letters_are_one_entry_with_a_variant_each(paradigms, dictionary):
    draft = Draft(paradigms, stems_of(paradigms), [{}, {}, {"common": 1}], {})
    tables, best_rows, entry_of_row = pack_lexicon(draft, WEIGHTS)
    entries, entry = tables["lexicon"][0]["entries"], entry_of_row[3]
    assert (len(entries), entry_of_row[2], best_rows[entry]) == (3, entry, 3)
    assert entries[entry]["score"] == 2 * layout.SCORE_STEPS
    assert entry_of_row[1] == entry + 1  # The best entry of a key comes first.

    details = pack_details(draft, dictionary, WEIGHTS, entry_of_row)["details"][0]
    variants = details["variants"][details["first_variants"][entry] :][:2]
    marks = details["descriptions"][variants["description"]]["lemma_marks"].tolist()
    penalties = dict(zip(marks, variants["penalty"] / layout.PENALTY_STEPS, strict=True))
    assert penalties == {lemma_marks("وَرَقَة"): 0, lemma_marks("وُرْقَة"): 2}
    assert variants["is_last"].tolist() == [False, True]


def test_a_word_has_the_tags_that_the_news_gives_it(dictionary):
    dictionary.tag_shares["قاضي"].update(NOUN=99, ADJ=9)
    tags = Grammar(dictionary).tags(Sense("قضي", "قَاضِي", NOUN, "active_participle"))
    assert tags == {"NOUN": 1, "ADJ": 0.1}
    assert set(tags) <= set(UPOS)


@pytest.mark.parametrize(
    ("given", "is_verb", "cited"),
    [
        ("كِتابٌ", False, "كِتَاب"),
        ("انْتَخَب", True, "اِنْتَخَبَ"),
        ("رَمَى", True, "رَمَى"),
        ("نت", False, "نت"),
        ("صَلاَةٌ", False, "صَلَاة"),
    ],
)
def test_lemmas_are_cited_in_one_style(given, is_verb, cited):
    assert citation_form(given, is_verb=is_verb) == cited
