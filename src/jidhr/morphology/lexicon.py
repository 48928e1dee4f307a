"""Opens the compiled lexicon, and the lists of roots and words that come with it."""

from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from jidhr.morphology.kernels import Table
from jidhr.tables import load_table, table_path
from jidhr.text import Words


@cache
def load_lexicon() -> Table:
    """Return the array of one record that the analyser's kernels read."""
    # It is read whole, which lets the system use large pages: look-ups are a fifth quicker so.
    return np.load(table_path("lexicon"))  # type: ignore[no-any-return]


def fingerprint() -> str:
    """Return a string that changes whenever the analyser's answers may have changed."""
    return str(load_table("fingerprint")[0])


@cache
def lexicon_roots() -> tuple[str, ...]:
    """Return every root that the lexicon knows, commonest first."""
    return tuple(load_table("roots").tolist())


@cache
def word_frequencies(language: Literal["ar", "en"]) -> tuple[Words, NDArray[np.float32]]:
    """Return a language's commonest written words, in order, and their shares of running text."""
    words = Words.from_lines(load_table(f"words_{language}").tobytes().decode("cp1256"))
    return words, load_table(f"frequencies_{language}")
