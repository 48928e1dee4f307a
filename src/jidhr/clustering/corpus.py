"""A list of results as one run of tokens, which is what every algorithm starts from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from jidhr.clustering.arrays import Indexes, Mask, distinct_pairs
from jidhr.clustering.boilerplate import BOILERPLATE, without_site_names
from jidhr.clustering.communities import dot_products
from jidhr.clustering.vocabulary import Vocabulary, study
from jidhr.records import Result
from jidhr.text import Kind, StopWords, WordTable, scan

LONGEST_TEXT = 2000
_DUPLICATE_COSINE = 0.85
_BREAK = " | "


@dataclass(frozen=True, slots=True)
class Corpus:
    """The tokens of some results, which are numbered in the order of their content.

    The arrays from `starts` on have an item a token. Each title and snippet ends in a break.
    """

    text: str
    query: str
    vocabulary: Vocabulary
    is_query_term: Mask
    places: list[list[int]]  # each result's indexes in the caller's list, its duplicates' included
    starts: Indexes
    ends: Indexes
    owners: Indexes
    words: Indexes
    terms: Indexes
    is_break: Mask  # punctuation, a symbol, a link or an ignored phrase
    is_content: Mask  # neither a break nor a stop word
    is_number: Mask
    is_title: Mask
    is_hyphenated: Mask  # to the token before it

    def __len__(self) -> int:
        return len(self.places)

    def members(self, owners: Iterable[int]) -> list[int]:
        """Return where these results and their duplicates are in the caller's list."""
        return sorted([place for owner in owners for place in self.places[owner]])

    def written(self, first: int, last: int) -> str:
        """Return the tokens from `first` to `last` as they were written."""
        return " ".join(self.text[self.starts[first] : self.ends[last]].translate(_SPACES).split())


_SPACES = str.maketrans("#_", "  ")


def build_corpus(
    results: Sequence[Result], query: str, ignore: Sequence[str], stop_words: StopWords
) -> Corpus:
    """Tokenise and analyse results, blank the phrases to ignore, and set duplicates aside."""
    titles = without_site_names(results, query)
    pairs = [
        (title[:LONGEST_TEXT], result.snippet[:LONGEST_TEXT])
        for title, result in zip(titles, results, strict=True)
    ]
    order = sorted(range(len(pairs)), key=pairs.__getitem__)
    parts = [part for place in order for part in pairs[place]] + [query, *ignore, *BOILERPLATE]
    text = _BREAK.join([*parts, ""]).replace("\n", "|")
    tokens = scan([text])
    starts, ends = tokens.starts.astype(np.int64), tokens.ends.astype(np.int64)
    table = WordTable()
    words = table.add(tokens.words).astype(np.int64)
    vocabulary = study(table.words, stop_words)
    terms, is_word = vocabulary.terms[words], tokens.is_word

    is_hyphen = np.zeros(len(words), np.bool_)
    touches = ends[:-1] == starts[1:]
    is_hyphen[1:-1] = touches[:-1] & touches[1:] & is_word[:-2] & is_word[2:]
    is_hyphen &= tokens.words.units[tokens.words.starts] == ord("-")

    bounds = starts.searchsorted(np.cumsum([0] + [len(part) + len(_BREAK) for part in parts]))
    part_numbers = np.arange(len(parts)).repeat(bounds[1:] - bounds[:-1])
    query_start, query_end = bounds[2 * len(order) : 2 * len(order) + 2].tolist()
    is_query_term = np.zeros(len(vocabulary.term_words), np.bool_)
    is_query_term[terms[query_start:query_end][is_word[query_start:query_end]]] = True
    is_word &= ~_is_ignored(terms, is_word, part_numbers, query_start, query_end)
    is_content = is_word & ~vocabulary.is_stop[words]

    owners = part_numbers[:query_start] // 2
    telling = np.flatnonzero(is_content[:query_start])
    originals = _originals(terms[telling], owners[telling], len(order))
    is_original = originals == np.arange(len(order))
    numbers = is_original.cumsum() - 1
    places: list[list[int]] = [[] for _ in range(is_original.sum())]
    for place, number in zip(order, numbers[originals].tolist(), strict=True):
        places[number].append(place)

    kept = np.flatnonzero(is_original[owners] & ~is_hyphen[:query_start])
    return Corpus(
        text=text,
        query=query,
        vocabulary=vocabulary,
        is_query_term=is_query_term,
        places=places,
        starts=starts[kept],
        ends=ends[kept],
        owners=numbers[owners[kept]],
        words=words[kept],
        terms=terms[kept],
        is_break=~is_word[kept],
        is_content=is_content[kept],
        is_number=tokens.kinds[kept] == Kind.NUMBER.value,
        is_title=part_numbers[kept] & 1 == 0,
        is_hyphenated=is_hyphen[kept - 1],
    )


def _is_ignored(
    terms: Indexes, is_word: Mask, parts: Indexes, results_end: int, start: int
) -> Mask:
    """Find, among the results' tokens, the phrases that are listed from the token `start` on."""
    found = np.flatnonzero(is_word[:results_end])
    said = terms[found]
    listed = start + np.flatnonzero(is_word[start:])
    is_unsaid = np.bincount(said, minlength=len(terms))[terms[listed]] == 0
    is_ignored = np.zeros(len(terms), np.bool_)
    for part in set(parts[listed].tolist()).difference(parts[listed[is_unsaid]].tolist()):
        phrase = terms[listed[parts[listed] == part]].tolist()
        matches = np.flatnonzero(said[: max(len(said) - len(phrase) + 1, 0)] == phrase[0])
        for offset, term in enumerate(phrase[1:], 1):
            matches = matches[said[matches + offset] == term]
        for offset in range(len(phrase)):
            is_ignored[found[matches + offset]] = True
    return is_ignored


def _originals(terms: Indexes, owners: Indexes, size: int) -> Indexes:
    """Return, for each result, the first one that has nearly the same terms: itself, as a rule."""
    terms, owners, _ = distinct_pairs(terms, owners)
    weights = 1 / np.sqrt(np.bincount(owners)[owners])
    is_alike = dot_products(terms, owners, weights, size) >= _DUPLICATE_COSINE
    originals = np.arange(size)
    for result in np.flatnonzero(is_alike.any(axis=1)).tolist():
        originals[result] = originals[min(result, is_alike[result].argmax())]
    return originals
