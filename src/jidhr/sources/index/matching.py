"""Finds a query's words in any text, in any inflection."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from jidhr.morphology import analyze_texts
from jidhr.sources.index.kernels.layout import INFLECTION, SAME_ROOT
from jidhr.sources.index.kernels.words import are_like_any
from jidhr.sources.index.keys import keys_of
from jidhr.sources.index.wanted import Wanted
from jidhr.text import batches, check_text, listed


def match_spans(
    texts: Iterable[str], words: str, *, roots: bool = False
) -> list[list[tuple[int, int]]]:
    """Return, for each text, the (start, end) of every inflection of any word in `words`.

    `words` may be a query: what it excludes is not marked. Stop words count only when there are
    no others. `roots` adds all words of the same roots.
    """
    wanted = Wanted(check_text(words))
    asked, ways = wanted.keys[wanted.scored], INFLECTION | SAME_ROOT * roots
    spans = []
    for batch in batches(listed(texts)):
        analysis = analyze_texts(batch)
        is_like, tokens = are_like_any(keys_of(analysis.words)[0], asked, ways), analysis.tokens
        hits = np.flatnonzero(is_like[analysis.word_of_token] & tokens.is_word)
        found = list(zip(tokens.starts[hits].tolist(), tokens.ends[hits].tolist(), strict=True))
        bounds = hits.searchsorted(tokens.bounds).tolist()
        # The parts of a glued word, or of a character such as ﷺ, have one span.
        spans += [list(dict.fromkeys(found[start:end])) for start, end in pairwise(bounds)]
    return spans
