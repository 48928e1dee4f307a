"""Groups the words of a text into sentences."""

import re
from bisect import bisect_left
from itertools import pairwise
from operator import attrgetter

from jidhr.morphology.tagging.words import Word

_CLOSERS = "»”’)\\]}"
# A full stop after a lone letter, as in د. سمير, or inside example.com or 3.5, ends no sentence.
_END = re.compile(
    rf"(?:[!?؟…۔]|(?<!\b[^\W\d])\.(?![A-Za-z\d]))[.!?؟…{_CLOSERS}]*+(?:\"(?!\w))?+(?![،,؛;])"
    r"|[\n\r\v\f\x85\u2028\u2029]"
)


def sentences(text: str, words: list[Word]) -> list[list[Word]]:
    """Return the `words` of `text` in sentences, which end at a full stop, ! ؟ or a line's end."""
    start_of, cuts = attrgetter("start"), {0, len(words)}
    for end in _END.finditer(text):
        cut = bisect_left(words, end.end(), key=start_of)
        if cut and (words[cut - 1].upos == "PUNCT" or end[0].isspace()):  # not inside a link
            cuts.add(cut)
    return [words[first:stop] for first, stop in pairwise(sorted(cuts))]
