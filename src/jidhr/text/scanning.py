"""Texts to arrays of tokens: the fast path under every job."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.errors import InputError, LimitError
from jidhr.text.alphabets import VOWELLED, Alphabet
from jidhr.text.characters import Kind
from jidhr.text.kernels import Ints
from jidhr.text.kernels.splitting import TOKEN_RULES, share_out, split
from jidhr.text.words import Words, to_units

_ARABIC, _NUMBER = Kind.ARABIC.value, Kind.NUMBER.value
LONGEST_TEXT = 100_000_000
_BATCH_CHARACTERS = 1 << 17  # small enough for a batch's arrays to stay in the processor's cache


@dataclass(slots=True)
class Tokens:
    """The tokens of some texts. Text `t` has those from `bounds[t]` to `bounds[t + 1]`."""

    words: Words  # normalised
    kinds: Ints
    starts: Ints  # offsets into the token's own text, as the caller wrote it
    ends: Ints
    bounds: NDArray[np.intp]

    @property
    def is_word(self) -> NDArray[np.bool_]:
        """Which tokens are words or numbers, rather than punctuation, symbols or links."""
        return self.kinds <= _NUMBER


def not_a_text(value: object) -> InputError:
    """Return the error for a value that was given where a string is needed."""
    return InputError(f"Expected a string, but got {type(value).__name__}: {value!r:.60}.")


def check_text(text: object) -> str:
    """Return `text` if it is a string within the limit."""
    if not isinstance(text, str):
        raise not_a_text(text)
    if len(text) > LONGEST_TEXT:
        raise LimitError(f"A text has {len(text):,} characters; the limit is {LONGEST_TEXT:,}.")
    return text


def is_missing(value: object) -> bool:
    """Return whether `value` is how a table marks an empty cell: None, NaN or pandas' NA."""
    if isinstance(value, float | np.floating):
        return bool(np.isnan(value))
    return value is None or type(value).__name__ == "NAType"


def listed(texts: Iterable[Any], what: str = "texts") -> list[Any]:
    """Return any collection or column as a list, refusing one string and a whole table."""
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InputError(f"Expected a list of {what}, but got one {type(texts).__name__}.")
    if getattr(texts, "ndim", 1) != 1 or hasattr(type(texts), "columns"):
        raise InputError(f"Expected a list of {what}, but got a table: pass one of its columns.")
    return texts.tolist() if hasattr(texts, "tolist") else list(texts)


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """Check texts, and group them in order into batches of the size that scans fastest."""
    batch: list[str] = []
    size = 0
    for text in texts:
        size += len(check_text(text)) + 1
        batch.append(text)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def scan(
    texts: Sequence[str],
    alphabet: Alphabet = VOWELLED,
    *,
    longest_run: int = 0,
    rules: int = TOKEN_RULES,
) -> Tokens:
    """Normalise and tokenise texts. `longest_run` cuts runs of one Arabic letter to that many.

    `rules` is the version of the token rules, for a saved model that was trained with older ones.
    """
    units, rows, count = split(to_units("\n".join(texts)), alphabet, longest_run, rules)
    starts, ends = rows[3, :count], rows[4, :count]
    if len(texts) == 1:
        bounds = np.array((0, count))
    else:
        bounds = share_out(starts, ends, np.fromiter(map(len, texts), np.intp, len(texts)))
    words = Words(units, rows[0, :count], rows[1, :count])
    return Tokens(words, rows[2, :count], starts, ends, bounds)


def scan_words(words: Sequence[str]) -> tuple[Words, NDArray[np.intp]]:
    """Return the VOWELLED words of strings that each hold one, and which strings those are.

    Punctuation around a word is ignored, and a string such as COVID-19 is passed over.
    """
    tokens = scan(words)
    found = np.flatnonzero(tokens.is_word)
    bounds = found.searchsorted(tokens.bounds)
    counts = bounds[1:] - bounds[:-1]
    for several in np.flatnonzero(counts > 1).tolist():
        first, last = found[bounds[several]], found[bounds[several + 1] - 1]
        if any(map(str.isspace, words[several][tokens.starts[first] : tokens.ends[last]])):
            raise InputError(
                f"Expected one word, but got {words[several]!r:.60}: for running text, "
                "use Stemmer.terms or jidhr stem."
            )
    single = np.flatnonzero(counts == 1)
    return tokens.words[found[bounds[single]]], single


def scan_word(word: str) -> Words:
    """Return the VOWELLED Arabic word in a string, or no word."""
    units, rows, count = split(to_units(check_text(word)), VOWELLED, 0, TOKEN_RULES)
    if count == 1 and rows[2, 0] == _ARABIC:
        return Words(units, rows[0, :1], rows[1, :1])
    words, _ = scan_words([word])
    return words[words.is_arabic]
