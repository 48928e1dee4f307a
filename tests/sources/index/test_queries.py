import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jidhr import Document, Index, sample
from jidhr.sources.index import rows, writer


def index_of(*texts):
    index = Index()
    index.add(Document(text, id=str(number)) for number, text in enumerate(texts))
    return index


def ids(index, query, **options):
    return "".join(result.id for result in index.search(query, **options))


@pytest.fixture(scope="module")
def pets():
    return index_of("قطة", "كلب", "قطط وكلاب", "القطة السوداء", "سوداء هي القطة", "فأر")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("قطة -كلب", "034"),
        ("قطة كلب", "2"),
        ("+قطة كلب", "0234"),
        ("+قطة +كلب", "2"),
        ("كلب OR فأر", "125"),
        ("قطة كلب OR سوداء", "234"),
        ('قطة -"قطة سوداء"', "024"),
        ('فأر OR "قطة سوداء"', "35"),
        ('+"قطة سوداء" فأر', "3"),
        ("قطة -هي", "023"),
        ("-قطة", "15"),
        ("قطة -قطة", ""),
        ("+زرافة قطة", ""),
        ("أين القطة السوداء -كلب؟", "34"),
    ],
)
def test_operators(pets, query, expected):
    results = pets.search(query)
    assert (sorted(hit.id for hit in results), results.total) == (list(expected), len(expected))


def test_documents_with_all_the_words_come_first(pets):
    assert ids(pets, "+قطة كلب")[0] == "2"
    assert ids(pets, 'أين نامت "القطة السوداء"؟')[:2] == "34"


def test_a_question_finds_its_subject_before_a_long_text_with_all_its_words():
    index = index_of(*["كلام آخر عن المنصب"] * 6)
    subject = Document("انتخب فرنسيس سنة 2013", id="subject", title="البابا فرنسيس")
    index.add([subject, " وجرت أحداث كثيرة بعد ذلك ".join(["تولى", "المنصب", "البابا", "فرنسيس"])])
    results = index.search("متى تولى البابا فرنسيس المنصب؟")
    assert (results[0].id, results.total, results.warnings) == ("subject", 2, [])


def test_the_typed_form_and_vowels_come_first():
    assert ids(index_of("الأسود والأسود والأسود", "رأيت في الغابة الأسد"), "الأسد") == "10"
    index = index_of("رفع العَلَم", "رفع العلم", "رفع العِلْم")
    assert (ids(index, "العَلَمُ"), ids(index, "العِلم")) == ("012", "210")


SPELLINGS = Path(__file__).parents[2] / "morphology" / "spellings.tsv"
PAIRS = [line.split("\t")[:2] for line in SPELLINGS.read_text("utf-8").splitlines()[1:]] + [
    ["و الكتاب", "والكتاب"],
    ["و في", "وفي"],
]


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_each_spelling_finds_the_other_also_in_a_phrase(one, other):
    index = index_of(f"ذكر {one} أمس", f"ذكر {other} أمس", "ذكر نهر أمس")
    for word in (one, other):
        assert sorted(ids(index, word)) == ["0", "1"], word
        assert sorted(ids(index, f'"ذكر {word} أمس"')) == ["0", "1"], word


def test_excluding_a_word_leaves_the_rest_of_its_root():
    assert sorted(ids(index_of("كتاب", "مكتبة", "يكتبون"), "كتاب -مكتبة", roots=True)) == ["0", "2"]


def test_a_glued_name_is_a_phrase():
    assert ids(index_of("عبد الرحمن يشكر الله", "عبد الله"), "عبدالله") == "1"


def test_a_phrase_may_spell_out_a_ligature():
    assert ids(index_of("قال النبي ﷺ لهم"), '"النبي صلى الله عليه وسلم لهم"') == "0"


def test_a_long_phrase():
    words = [f"w{number}" for number in range(100)]
    index = index_of(" ".join(words), " ".join([*words[:70], "x", *words[70:]]))
    assert ids(index, f'"{" ".join(words)}"') == "0"


@pytest.mark.parametrize(
    ("query", "suggestion"),
    [
        ("حرب أفغانيستان -باكسستان", "حرب أفغانستان -باكسستان"),
        ('"الفيسلوف"', '"الفيلسوف"'),
        ("hgrhivm", "القاهرة"),
        ("HGRHIVM", "القاهرة"),
        ("pvf Htyhksjhk", "حرب أفغانستان"),
        (";jhf python", "كتاب python"),
        ("حرب hgrhivm", "حرب القاهرة"),
        ("pyhton", "python"),
        ("python", None),
        ("بالقاهره", None),
        ("2021", None),
        ("زرافة", None),
        ("الرياظ", None),
    ],
)
def test_suggestions_come_from_titles_and_texts(query, suggestion):
    index = index_of("حرب أفغانستان 2020", "كتاب الفيلسوف في القاهرة python", "جبل", "سهل")
    index.add([Document("نهر", fields={"city": "الرياض"})])
    assert index.search(query).suggestion == suggestion


def test_a_deleted_documents_words_are_not_suggested():
    index = index_of("أفغانستان", *["نهر"] * 5)
    index.delete([0])
    assert index.search("أفغانيستان").suggestion is None


QUERIES = [*sample.QUERIES, "ما هي عاصمة الدولة العربية؟", "في", '"في عام" OR مدينة']


@pytest.fixture(scope="module")
def articles():
    index = Index()
    index.add(sample.documents())
    return index


def test_a_smaller_limit_or_a_page_is_part_of_the_whole_list(articles):
    for query in QUERIES:
        whole = articles.search(query, 1000)
        assert len(whole) == whole.total
        assert articles.search(query, 3) + articles.search(query, 997, offset=3) == whole


def test_results_do_not_depend_on_how_an_index_came_to_be(articles, monkeypatch):
    monkeypatch.setattr(rows, "_BATCH_DOCUMENTS", 7)
    monkeypatch.setattr(writer, "SEGMENT_CHARACTERS", 20_000)
    index, chance, documents = Index(), random.Random(0), sample.documents()
    for start in range(0, len(documents), 20):
        index.add([*documents[start : start + 20], Document(chance.choice(documents).text, id="x")])
    index.delete(["x"])
    for query in QUERIES:
        assert index.search(query) == articles.search(query)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*'-+"«و ؟;', " ", " OR ", "قطة", "هي", "عبدالله", "a", "ﷺ", "َ"])))
def test_any_query_gets_an_answer(pets, pieces):
    results = pets.search("".join(pieces), sort="id")
    assert results.total == len(results)
