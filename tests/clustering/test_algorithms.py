import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr import Document, Result, cluster
from jidhr.clustering import ALGORITHMS, MAX_RESULTS, cluster_record, leftovers
from jidhr.errors import InputError, LimitError

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)


def groups(results, query="الهلال", **settings):
    return {each.label: each.members for each in cluster(results, query, **settings)}


@every_algorithm
def test_the_senses_of_a_word_come_first(hilal, senses, algorithm):
    assert groups(hilal, algorithm=algorithm, max_clusters=3) == senses


@pytest.mark.parametrize(
    "make",
    [
        lambda text: Result(title=text),
        lambda text: Document(text),
        lambda text: {"id": 7, "title": None, "snippet": text, "url": float("nan")},
    ],
)
def test_results_may_be_records_or_dicts_from_any_iterable(hilal, senses, make):
    assert groups(map(make, hilal)) == senses


@every_algorithm
def test_order_does_not_matter(hilal, algorithm):
    def by_text(texts):
        found = cluster(texts, "الهلال", algorithm=algorithm)
        return [(c.phrases, c.score, sorted(texts[m] for m in c.members)) for c in found]

    texts = [*hilal, hilal[0], hilal[5] + " اليوم"]
    for seed in range(5):
        assert by_text(random.Random(seed).sample(texts, len(texts))) == by_text(texts)


@every_algorithm
@pytest.mark.parametrize(
    "results",
    [[], ["نادي الهلال"], ["نادي الهلال يفوز"] * 9, [""] * 5, ["ب", None, "!"], ["في من"] * 3],
)
def test_nothing_to_tell_apart_gives_no_clusters(results, algorithm):
    assert cluster(results, algorithm=algorithm) == []


@every_algorithm
def test_duplicates_follow_their_original_and_make_no_cluster(hilal, senses, algorithm):
    recipe = "طريقة تحضير كعك محشو بالتمر والجوز والسمسم والقرفة في الفرن المنزلي"
    results = [*hilal, hilal[0], recipe, recipe, recipe + " بسهولة"]
    found = groups(results, algorithm=algorithm)
    assert found["نادي الهلال"] == [*senses["نادي الهلال"], 12]
    assert not any({13, 14, 15} & set(members) for members in found.values())


@every_algorithm
def test_odd_texts_beside_real_ones_are_left_over(hilal, algorithm):
    results = [*hilal, "", "ك" * 1_000_000, "\ud800 😀", "لا " * 5000, "https://example.org/a"]
    found = cluster(results, "الهلال", algorithm=algorithm)
    assert leftovers(results, found) == [12, 13, 14, 15, 16]


WORDS = "نادي الهلال والهلال للغة في و ، . - 3,5 a B-52 cats # _ ـ \n \u200f \ud800 ﷺ".split(" ")


@every_algorithm
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), max_size=30))
def test_any_results_give_well_formed_clusters(algorithm, results):
    found = cluster(results, "الهلال", algorithm=algorithm)
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    for each in found:
        assert each.label == each.phrases[0] != ""
        assert len(each.members) > 1
        assert each.members == sorted(set(each.members) & set(range(len(results))))
        assert all(set(child.members) < set(each.members) for child in each.children)


def test_threads_agree_and_clusters_pickle(hilal):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(cluster, [hilal] * 16))
    assert answers == [pickle.loads(pickle.dumps(cluster(hilal)))] * 16


def test_a_cluster_as_plain_data_holds_its_results(hilal):
    results = [{"id": at, "snippet": text, "year": 2020} for at, text in enumerate(hilal)]
    found = next(each for each in cluster(results, "الهلال") if 4 in each.members)
    record = cluster_record(found, results)
    assert (record["label"], record["members"]) == ("الهلال الأحمر", [4, 5, 6, 7])
    first = {"id": "4", "url": "", "title": "", "snippet": hilal[4], "fields": {"year": 2020}}
    assert record["results"][0] == first


@pytest.mark.parametrize(
    ("results", "settings", "cause"),
    [
        ("نادي الهلال", {}, "list of results"),
        ({"title": "نادي"}, {}, "one dict"),
        ([{"body": "نادي"}], {}, "title or a snippet.*body"),
        ([3], {}, "not int"),
        ([], {"algorithm": "lingo"}, "graph, stc, awsrc"),
        ([], {"query": ["عين"]}, "string"),
        ([], {"ignore": "ويكيبيديا"}, "list of phrases"),
        ([], {"max_clusters": 0}, "1 or more"),
        ([], {"top": 5}, "for stc and awsrc"),
        ([], {"algorithm": "stc", "top": 2.5}, "whole number"),
        ([], {"algorithm": "stc", "overlap": 60}, "at most 1"),
        ([], {"algorithm": "awsrc", "stemmer": "porter"}, "no stemmer"),
    ],
)
def test_a_mistake_is_named(results, settings, cause):
    with pytest.raises(InputError, match=cause):
        cluster(results, **settings)


def test_limits():
    assert cluster([""] * MAX_RESULTS) == []
    with pytest.raises(LimitError, match="5,000"):
        cluster([""] * (MAX_RESULTS + 1))
    with pytest.raises(LimitError, match="2,000"):
        cluster([], algorithm="stc", top=2001)
