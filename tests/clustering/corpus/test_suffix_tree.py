from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jidhr.clustering.corpus.suffix_tree import build_tree


def nodes_of(texts):
    """Return each inner node's phrase, with the texts (from 1) that hold it."""
    words = [word for text in texts for word in [*text, None]]
    symbols = np.array([-1 if word is None else words.index(word) for word in words], np.int64)
    owners = np.array([at for at, text in enumerate(texts) for _ in [*text, None]], np.int64)
    tree = build_tree(symbols, owners)
    nodes = {}
    for first, last, depth, support in zip(
        tree.firsts, tree.lasts, tree.depths, tree.supports, strict=True
    ):
        starts = tree.suffixes[first:last]
        (phrase,) = {" ".join(words[start : start + depth]) for start in starts}
        nodes[phrase] = set((owners[starts] + 1).tolist())
        assert support == len(nodes[phrase])
    return nodes


@pytest.mark.parametrize("words", ["cat ate cheese mouse too", "القط أكل الجبن الفأر أيضا"])
def test_the_papers_example(words):
    cat, ate, cheese, mouse, too = words.split()
    assert nodes_of([[cat, ate, cheese], [mouse, ate, cheese, too], [cat, ate, mouse, too]]) == {
        f"{cat} {ate}": {1, 3},
        ate: {1, 2, 3},
        f"{ate} {cheese}": {1, 2},
        cheese: {1, 2},
        mouse: {2, 3},
        too: {2, 3},
    }


@settings(max_examples=300)
@given(st.lists(st.text("abc", max_size=14), max_size=5))
def test_the_nodes_are_the_phrases_that_go_on_in_two_ways(texts):
    followers, holders = defaultdict(set), defaultdict(set)
    for number, text in enumerate(texts, 1):
        for end in range(1, len(text) + 1):
            for start in range(end):
                followers[" ".join(text[start:end])].add(text[end : end + 1] or number)
                holders[" ".join(text[start:end])].add(number)
    assert nodes_of(texts) == {p: holders[p] for p in holders if len(followers[p]) > 1}


def test_one_word_repeated_is_no_harder_than_any_other_text():
    size = 200_000
    tree = build_tree(np.append(np.zeros(size, np.int64), -1), np.zeros(size + 1, np.int64))
    assert sorted(tree.depths.tolist()) == list(range(1, size))
    assert set(tree.supports.tolist()) == {1}
