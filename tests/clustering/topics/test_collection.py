import random
from collections import Counter

import pytest
from sklearn.metrics import normalized_mutual_info_score

import jidhr
from jidhr import Document, sample
from jidhr.clustering import MAX_TEXTS, MAX_TOPICS, topic_columns
from jidhr.clustering.topics import collection
from jidhr.errors import InputError, LimitError


@pytest.fixture(scope="module")
def documents():
    return list(sample.documents())


def agreement(documents, found):
    made = topic_columns(found, len(documents))["topic"]
    return normalized_mutual_info_score([each.label for each in documents], list(map(str, made)))


def test_each_subject_is_a_topic_under_its_phrase(hilal, senses):
    assert {each.label: sorted(each.members) for each in jidhr.topics(hilal, 3)} == senses


def test_topics_divide_the_collection_largest_first_under_distinct_labels(documents):
    found = jidhr.topics(documents)
    assert 3 < len(found) <= 25
    assert sorted(member for each in found for member in each.members) == list(range(240))
    assert [each.score for each in found] == sorted(len(e.members) / 240 for e in found)[::-1]
    children = [child for each in found for child in each.children]
    assert len({each.label for each in found + children}) == len(found + children) > len(found)
    assert all(set(c.members) < set(each.members) for each in found for c in each.children)


def test_the_order_of_the_texts_does_not_matter(documents):
    def by_text(given):
        return [(t.phrases, [given[m].text for m in t.members]) for t in jidhr.topics(given, 6)]

    assert by_text(random.Random(0).sample(documents, 240)) == by_text(documents)


def test_texts_beyond_the_sample_are_sorted_as_well(documents, monkeypatch):
    count = len({each.label for each in documents})
    whole = agreement(documents, jidhr.topics(documents, count))
    monkeypatch.setattr(collection, "_SAMPLE", 160)
    shares = []
    found = jidhr.topics(documents, count, on_progress=shares.append)
    assert sum(len(each.members) for each in found) == 240
    assert agreement(documents, found) > 0.8 * whole > 0.25
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


def test_the_most_typical_come_first_and_copies_last(hilal):
    stray = "مدرب يتناول كعكا محشوا بالتمر والجوز والسمسم قبل المباراة"
    texts = [stray, *hilal, hilal[0]]
    club = next(each for each in jidhr.topics(texts, 3) if 1 in each.members)
    assert club.members[-2:] == [0, 13]


def test_an_answer_that_many_give_is_a_topic_of_its_size(hilal):
    found = jidhr.topics([*hilal, *["الأسعار مرتفعة"] * 30], 4)
    assert (found[0].label, found[0].members) == ("الأسعار مرتفعة", list(range(12, 42)))


def test_a_footer_neither_groups_nor_labels(hilal, senses):
    footer = "\nتابعونا على تويتر وفيسبوك. الآراء الواردة تعبر عن أصحابها ولا تمثل موقف الصحيفة"
    texts = [text + footer * (at % 2) for at, text in enumerate(hilal)]
    assert {each.label: sorted(each.members) for each in jidhr.topics(texts, 3)} == senses


def test_a_topic_that_no_phrase_describes_says_so(documents):
    words = sorted({word for each in documents for word in each.text.split() if len(word) > 5})
    assert [each.label for each in jidhr.topics(words[::100], 1)] == ["متفرقات"]


def test_ignored_phrases_are_no_labels(hilal):
    found = jidhr.topics(hilal, 3, ignore=["الهلال"])
    assert not any("الهلال" in phrase for each in found for phrase in each.phrases)


@pytest.mark.parametrize("texts", [[], [""], [None, float("nan"), "في من", "؟ 12"]])
def test_nothing_to_go_by_gives_no_topics(texts):
    assert jidhr.topics(texts) == []


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_a_few_texts_are_all_placed(hilal, size):
    for count in (None, 1, size):
        found = jidhr.topics(hilal[::2][:size], count)
        assert sum(len(each.members) for each in found) == size
        assert len({each.label for each in found}) == len(found) == (count or len(found))


def test_odd_texts_are_left_over_or_placed(hilal):
    texts = [*hilal, "", None, "\ud800 😀", "https://example.org", Document("ك" * 1_000_000)]
    columns = topic_columns(jidhr.topics(iter(texts), 3), len(texts))
    assert sorted(Counter(columns["topic"][:12]).values()) == [4, 4, 4]
    assert columns["topic"][12:16] == [None] * 4


@pytest.mark.parametrize(
    ("texts", "count", "error", "cause"),
    [
        ("نادي الهلال", None, InputError, "a list"),
        ({"text": "نادي"}, None, InputError, "one dict"),
        (["نادي"], 0, InputError, "1 or more"),
        (["نادي"], 2.5, InputError, "whole number"),
        (["نادي", "نادي", "نفط"], 3, InputError, "there are 2"),
        (["نادي"], MAX_TOPICS + 1, LimitError, "at most 500"),
        ([""] * (MAX_TEXTS + 1), None, LimitError, "1,000,000"),
        (iter(str, None), None, LimitError, "1,000,000"),
    ],
    ids=range(8),
)
def test_a_mistake_is_named(texts, count, error, cause):
    with pytest.raises(error, match=cause):
        jidhr.topics(texts, count)


@pytest.mark.parametrize(
    ("name", "floor"), [("ant_cnn_bbc.train", 0.39), ("banking_intents.test", 0.67)]
)
def test_quality_on_public_data(data_folder, name, floor):
    documents = list(jidhr.read(data_folder / "classify" / f"{name}.jsonl.gz"))
    found = jidhr.topics(documents, len({each.label for each in documents}))
    assert agreement(documents, found) >= floor
