import datetime
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr import Document, Index, Result, tokenize
from jidhr.errors import InputError, LimitError


def index_of(*texts):
    index = Index()
    index.add(Document(text, id=str(number)) for number, text in enumerate(texts))
    return index


def found(index, query, **options):
    return [result.snippet for result in index.search(query, **options)]


FAMILIES = [
    "مدرسة المدرسة مدارس بمدارسهم مدرستنا للمدرستين مدرسه مَدْرَسَةٌ مـــدرسة ﻣﺪﺭﺳﺔ",
    "كتاب الكتاب وبالكتاب كتابها کتاب كتب",
    "معلم المعلمون معلمين معلمو وللمعلمين",
    "قال يقول قالت قلنا سيقولون",
    "إسلام اسلام الأسلام بالإسلام",
    "مستشفى المستشفي مستشفيات مستشفاه",
    "عين العين عيون عينيه بأعينهم",
    "أوباما اوباما وأوباما لأوباما",
    "Python python PYTHON",
    "2024 ٢٠٢٤ ۲۰۲۴",
]


@pytest.fixture(scope="module")
def words():
    return index_of(*" ".join(FAMILIES).split())


@pytest.mark.parametrize("family", FAMILIES)
def test_each_inflection_and_spelling_finds_the_others_and_no_more(words, family):
    for word in family.split():
        assert sorted(found(words, word)) == sorted(family.split()), word


def test_ranks_the_form_then_the_spelling_then_the_lemma_then_the_root():
    texts = ["المكتبة قريبة", "المكتبه قريبة", "مكتبات قريبة", "يكتبون يكتبون"]
    index = index_of(*texts[::-1], "نهر")
    assert found(index, "المكتبة") == texts[:3]
    assert found(index, "المكتبة", roots=True) == texts


def test_a_title_counts_for_more():
    index = Index()
    index.add([{"title": "رحلة", "text": "نهر طويل"}, {"title": "نهر", "text": "رحلة طويلة"}])
    assert [result.title for result in index.search("نهر")] == ["نهر", "رحلة"]


def test_the_name_ali_is_not_the_preposition():
    index = index_of("جلس على الكرسي", "وصل علي أمس", "حضر حسن وعلي", "سلمت عليه")
    assert found(index, "علي") == ["وصل علي أمس", "حضر حسن وعلي"]
    assert found(index, "على")[0] == "جلس على الكرسي"
    assert "وصل علي أمس" not in found(index, "على")
    assert "سلمت عليه" not in found(index, "علية")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"جامعة الدول"', [0, 1]),
        ("«جامعة الدول» قرار", [1]),
        ("“الدول جامعة”", []),
        ('"الحق في التعليم"', [3]),
        ('"الحق التعليم"', []),
        ("ما هو الحق في التعليم؟", [3, 4]),
        ("من هو", [5]),
        ('"هو من"', []),
        ('(التعليم: -"أقر* \\', [3]),
        ('"" ؟! ،', []),
    ],
)
def test_phrases_stop_words_and_punctuation(query, expected):
    index = index_of(
        "اجتمعت جامعة الدول العربية",
        "قرار لجامعة الدول",
        "جامعة في إحدى الدول",
        "أقر الحق في التعليم",
        "ضاع الحق على التعليم",
        "من هو هذا",
    )
    assert [int(result.id) for result in index.search(query)] == expected


def test_a_phrase_does_not_run_from_the_title_into_the_text():
    index = Index()
    index.add([Document("الدول كثيرة", title="جامعة")])
    assert index.search('"جامعة الدول"') == []


def test_settles_for_some_of_the_words_only_when_it_must_and_says_so():
    index = index_of("نهر", "نهر وجبل", "بحر")
    assert found(index, "نهر جبل") == ["نهر وجبل"]
    assert found(index, "نهر جبل زرافة") == ["نهر وجبل", "نهر"]
    assert "all of the words" in index.search("نهر جبل زرافة").warnings[0]


def test_a_document_keeps_its_other_fields():
    index, fields = Index(), {"يوم": datetime.date(2020, 1, 2), "tags": [1, None]}
    index.add([Document("نهر طويل", "علوم", "007", "النيل", "https://example.org", fields)])
    kept = {"label": "علوم", "يوم": "2020-01-02", "tags": [1, None]}
    assert index.search("نيل") == [Result("007", "https://example.org", "النيل", "نهر طويل", kept)]


def test_missing_cells_of_a_data_frame_are_not_the_word_nan():
    index, nan = Index(), float("nan")
    index.add({"id": nan, "title": nan, "text": text, "year": nan} for text in ("نهر", "جبل", nan))
    assert len(index) == 3
    assert [(hit.title, hit.fields) for hit in index.search("نهر")] == [("", {"year": None})]


def test_replaces_and_deletes_by_id(tmp_path):
    index = Index(tmp_path)
    rows = [{"id": 1, "text": "نهر"}, {"id": 2, "text": "جبل"}, {"id": 2, "text": "بحر"}]
    assert index.add(rows) == (2, 1, 0)
    assert index.add([Document("سهل", id="1")]) == (0, 1, 0)
    assert sorted(document.text for document in index) == ["بحر", "سهل"]
    assert index.delete([2, "absent"]) == (0, 0, 1)
    assert [found(index, word) for word in ("نهر", "بحر", "سهل")] == [[], [], ["سهل"]]


def test_documents_without_ids_neither_repeat_nor_replace_each_other():
    index = Index()
    index.add(["نهر", "جبل"])
    index.add(["بحر", "جبل", Document("جبل", fields={"year": 2020})])
    assert len(index) == 4
    index.delete([index.search("بحر")[0].id])
    assert len(index) == 3


def test_pickles_and_serves_threads_while_it_changes(tmp_path):
    on_disk = Index(tmp_path)
    on_disk.add(["نهر"])
    for original in (on_disk, index_of("نهر")):
        index = pickle.loads(pickle.dumps(original))
        with ThreadPoolExecutor(4) as pool:
            jobs = [(index.add, [f"جبل {n}"]) for n in range(4)] + [(index.search, "نهر")] * 20
            answers = list(pool.map(lambda job: job[0](job[1]), jobs))
        assert all(len(results) == 1 for results in answers[4:])
        assert len(index.search("جبل")) == 4


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda index: index.add("نهر"), InputError, "list of documents"),
        (lambda index: index.add({"text": "نهر"}), InputError, "one dict"),
        (lambda index: index.add([{"body": "نهر"}]), InputError, "dict with a text"),
        (lambda index: index.delete("10"), InputError, "list of ids"),
        (lambda index: index.search(" "), InputError, "empty"),
        (lambda index: index.search("نهر", 0), InputError, "from 1"),
        (lambda index: index.search("نهر", 10_001), LimitError, "10,000"),
        (lambda index: index.search("نهر " * 300), LimitError, "1,000"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call(Index())


def test_awkward_texts():
    index = index_of("", "ب", "ب" * 1_000_000, "\ud800 نهر \x00", "😀", "!" * 5000 + " جبل")
    assert len(index) == 6
    assert found(index, "\udc00نهر") == ["? نهر \x00"]
    assert len(found(index, "ب" * 900)[0]) < 1100
    assert found(index, f'"{"ب" * 400} {"𠀀" * 400}"') == []
    assert found(index, "جبل")[0].endswith("جبل")


@given(st.text(st.sampled_from('النهرمسةىأَّـ "«».,|\\(*_~#٣3aﷺ\u200f'), min_size=1, max_size=30))
def test_a_text_as_its_own_query_finds_itself_if_it_has_a_word(text):
    has_word = any(token.kind in ("arabic", "letter", "number") for token in tokenize(text))
    if text.strip():
        assert len(index_of(text).search(text)) == has_word
