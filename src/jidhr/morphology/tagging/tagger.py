"""`tag` and `tag_texts`: texts to Words."""

from collections.abc import Iterable
from itertools import islice, repeat
from operator import add
from weakref import WeakKeyDictionary

import numpy as np

from jidhr._native.kernel import kernel
from jidhr._native.untracked import untracked
from jidhr.morphology.cache import WordCache, remembered
from jidhr.morphology.kernels.records import Table
from jidhr.morphology.tagging.decoding import decode
from jidhr.morphology.tagging.lattice import UNREADABLE, Lattice
from jidhr.morphology.tagging.spelling import Speller
from jidhr.morphology.tagging.words import Word
from jidhr.text import VOWELLED, Kind, Words, batches, check_text, is_missing, listed
from jidhr.text.kernels.splitting import TOKEN_RULES, share_out, split
from jidhr.text.words import to_units

_LINE_BREAKS = tuple(map(ord, "\n\r\v\f\x85\u2028\u2029"))
_derived: WeakKeyDictionary[WordCache, tuple[Lattice, Speller]] = WeakKeyDictionary()


@kernel
def _tokens(
    source: Table, alphabet: Table
) -> tuple[Table, Table, Table, Table, Table, Table, Table]:
    """Return the tokens of `tokenize`: normalised, as written, and which open a line.

    One character, such as ﷺ, may spell many words. The last array lists the tokens that do.
    """
    units, rows, found = split(source, alphabet, 0, TOKEN_RULES)
    opens_line, several = np.zeros(found, np.bool_), np.zeros(found, np.bool_)
    count = end = 0
    for token in range(found):
        if rows[3, token] < end:
            several[count - 1] = rows[2, count - 1] == Kind.ARABIC
            end = rows[4, count - 1] = rows[4, token]
            rows[1, count - 1] = rows[1, token]
            continue
        for at in range(end, rows[3, token]):
            opens_line[count] |= source[at] in _LINE_BREAKS
        for row in range(len(rows)):
            rows[row, count] = rows[row, token]
        end, count = rows[4, token], count + 1
    normal_starts, normal_ends = rows[0, :count], rows[1, :count]
    starts, ends = rows[3, :count], rows[4, :count]
    return units, normal_starts, normal_ends, starts, ends, opens_line, np.flatnonzero(several)


def _tag(texts: list[str]) -> tuple[Iterable[Word], Table | None]:
    """Return the words of all the texts and, if those are several, where each text's begin."""
    source = to_units("\n".join(texts))
    units, firsts, stops, starts, ends, opens_line, several = _tokens(source, VOWELLED)
    cache, ids = remembered(Words(units, firsts, stops))
    with cache.lock:
        if cache not in _derived:
            _derived[cache] = Lattice.of(cache), Speller()
        lattice, speller = _derived[cache]
        lattice.cover(ids, cache.written)
        chosen = decode(ids, opens_line, lattice.spans, lattice.nodes, lattice.weights)
        if len(several):
            chosen[several] = UNREADABLE
        as_written, spelled = (source, starts, ends), (units, firsts, stops)
        numbers = speller.spell(lattice, as_written, spelled, opens_line, chosen).tolist()
        written, fields = speller.texts.__getitem__, speller.fields.__getitem__
    bounds = None
    if len(texts) > 1:
        bounds = share_out(starts, ends, np.fromiter(map(len, texts), np.intp, len(texts)))
    heads = zip(map(written, numbers), starts.tolist(), ends.tolist(), strict=True)
    # This is Word(*head, *fields), with no Python frame for each word.
    return map(tuple.__new__, repeat(Word), map(add, heads, map(fields, numbers))), bounds


def tag(text: str) -> list[Word]:
    """Return a Word for each token of `text`, with the reading that best fits its sentence."""
    return untracked(_tag([check_text(text)])[0])


def tag_texts(texts: Iterable[str]) -> list[list[Word]]:
    """Return the words of each text, which for short ones is quicker than a call to `tag` each.

    A missing value, such as None or NaN, has no words.
    """
    tagged: list[list[Word]] = []
    given = listed(texts)
    for batch in batches(x if isinstance(x, str) or not is_missing(x) else "" for x in given):
        words, bounds = _tag(batch)
        counts = [None] if bounds is None else np.diff(bounds).tolist()
        tagged += [untracked(islice(words, count)) for count in counts]
    return tagged
