"""A list of results as one run of tokens, which is what every algorithm starts from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from jidhr.clustering.arrays import Indexes, Mask
from jidhr.clustering.corpus.boilerplate import BOILERPLATE, blank_listed, without_site_names
from jidhr.clustering.corpus.footers import find_footers
from jidhr.clustering.corpus.products import dot_products
from jidhr.clustering.corpus.traits import Traits, study
from jidhr.clustering.results import Passage
from jidhr.features.rows import Rows
from jidhr.features.terms import add_up
from jidhr.morphology import analyze_texts
from jidhr.text import Kind, StopWords, Tokens, Words, normalize
from jidhr.text.words import to_units

_LONGEST_TEXT = 1000  # characters of a title or a snippet that are read
_DUPLICATE_COSINE = 0.85
_TATWEEL = "\u0640"
_BREAK = " | "


@dataclass(frozen=True, slots=True)
class Corpus:
    """The tokens of some distinct results, which are numbered in the order of their content.

    The arrays have an item a token. Each title and each snippet ends in a break.
    """

    text: str
    query: str
    places: list[list[int]]  # each result's indexes in the caller's list, its duplicates' included
    starts: Indexes
    ends: Indexes
    owners: Indexes
    words: Words
    forms: Indexes  # the same for words that are written the same
    traits: Traits
    is_break: Mask  # punctuation, a symbol, a link or an ignored phrase
    is_content: Mask  # neither a break nor a stop word
    is_query: Mask  # a content word of one of the query's families
    is_number: Mask
    is_title: Mask
    is_hyphenated: Mask  # to the token before it

    def __len__(self) -> int:
        return len(self.places)

    def members(self, owners: Iterable[int]) -> list[int]:
        """Return where these results and their duplicates are in the caller's list."""
        return sorted([place for owner in owners for place in self.places[owner]])

    def written(self, first: int, last: int) -> str:
        """Return the tokens from `first` to `last` as written, less a particle on the first."""
        text = self.text[self.starts[first] : self.ends[last]]
        if length := self.traits.particle_lengths[first]:
            plain = normalize(text)
            text = plain[length:]
            if plain[length - 1 : length + 1] == "لل":  # ل swallows the article: للكتاب, للغة
                text = ("ا" if self.traits.is_definite[first] else "ال") + text
        return " ".join(text.replace(_TATWEEL, "").replace("#", " ").replace("_", " ").split())


def build_corpus(
    results: Sequence[Passage], query: str, ignore: Sequence[str], stop_words: StopWords | None
) -> Corpus:
    """Tokenise and analyse results, blank the phrases to ignore, and set duplicates aside.

    `stop_words` is None for the built-in ones.
    """
    titles = without_site_names(results, query)
    contents = [
        (title[:_LONGEST_TEXT], snippet[:_LONGEST_TEXT], url)
        for title, (_, snippet, url) in zip(titles, results, strict=True)
    ]
    order = sorted(range(len(contents)), key=contents.__getitem__)
    # The query and the phrases to ignore go last, so that one pass reads them all alike.
    texts = [text for place in order for text in contents[place][:2]]
    texts += [query, *ignore, *BOILERPLATE]
    text = _BREAK.join([*texts, ""]).replace("\n", "|")
    analysis = analyze_texts([text], split=False)  # A label is whole words, as written.
    tokens, traits, which = analysis.tokens, study(analysis.words), analysis.word_of_token
    offsets = np.cumsum([0] + [len(each) + len(_BREAK) for each in texts], dtype=np.int32)
    bounds = tokens.starts.searchsorted(offsets)
    parts = np.arange(len(texts)).repeat(bounds[1:] - bounds[:-1])
    query_start, query_end = bounds[2 * len(order) : 2 * len(order) + 2].tolist()

    terms, families = traits.terms.take(which), traits.families.take(which)
    is_word = tokens.is_word
    blank_listed(terms, is_word, bounds[2 * len(order) + 1 :], query_start, np.zeros_like(is_word))
    stops = stop_words.among(analysis.words.written) if stop_words else traits.is_function
    is_stop = stops.take(which)
    is_content = is_word & ~is_stop
    is_query = np.zeros_like(is_word)
    for family in set(families[query_start:query_end][is_content[query_start:query_end]].tolist()):
        is_query |= families == family

    snippets = bounds[1 : 2 * len(order) : 2], bounds[2 : 2 * len(order) + 1 : 2]
    is_word &= ~find_footers(tokens, *snippets, which, is_stop, is_query)
    is_content &= is_word

    owners = parts[:query_start] // 2
    content = np.flatnonzero(is_content[:query_start])
    originals = _originals(terms[content], owners[content], len(order))
    is_original = originals == np.arange(len(order))
    numbers = is_original.cumsum() - 1
    places: list[list[int]] = [[] for _ in range(is_original.sum())]
    for place, number in zip(order, numbers[originals].tolist(), strict=True):
        places[number].append(place)

    is_hyphen = _inner_hyphens(tokens)
    kept = np.flatnonzero(is_original[owners] & ~is_hyphen[:query_start])
    words, starts = which[kept].astype(np.int64), tokens.starts[kept].astype(np.int64)
    is_capital = to_units(text).take(starts) <= ord("Z")
    return Corpus(
        text=text,
        query=query,
        places=places,
        starts=starts,
        ends=tokens.ends[kept].astype(np.int64),
        owners=numbers[owners[kept]],
        words=tokens.words[kept],
        forms=2 * words + is_capital,
        traits=traits.take(words),
        is_break=~is_word[kept],
        is_content=is_content[kept],
        is_query=(is_content & is_query)[kept],
        is_number=tokens.kinds[kept] == Kind.NUMBER.value,
        is_title=parts[kept] & 1 == 0,
        is_hyphenated=is_hyphen[kept - 1],
    )


def _inner_hyphens(tokens: Tokens) -> Mask:
    """Find the hyphens that join two words into one, as in B-52."""
    is_word, touches = tokens.is_word, tokens.ends[:-1] == tokens.starts[1:]
    is_inner = np.zeros(len(is_word), np.bool_)
    is_inner[1:-1] = touches[:-1] & touches[1:] & is_word[:-2] & is_word[2:]
    is_inner &= tokens.words.units[tokens.words.starts] == ord("-")
    return is_inner


def _originals(terms: Indexes, owners: Indexes, size: int) -> Indexes:
    """Return, for each result, the first one that has nearly the same terms: itself, as a rule."""
    width, bounds = int(terms.max(initial=0)) + 1, owners.searchsorted(np.arange(size + 1))
    rows = add_up(Rows(bounds, terms.astype(np.int32), np.ones(len(terms), np.float32)), width)
    weights = rows.lengths.astype(np.float32).repeat(rows.lengths) ** -0.5
    is_alike = dot_products(rows._replace(values=weights), width) >= _DUPLICATE_COSINE
    originals = np.arange(size)
    for result in np.flatnonzero(is_alike.any(axis=1)).tolist():
        originals[result] = originals[min(result, is_alike[result].argmax())]
    return originals
