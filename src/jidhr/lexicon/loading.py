"""Opens the compiled lexicon, and the lists of roots and words that come with it."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from jidhr._native.tables import load_table, table_path
from jidhr.text import Words

# Beside the tables, all that decides which terms a text gets.
_READERS = [
    "_native/keys.py",
    "lexicon/*.py",
    "text/*.*",
    "text/kernels/*.py",
    "morphology/*.py",
    "morphology/kernels/*.py",
    "morphology/cache/*.py",
]


@cache
def load_lexicon() -> NDArray[Any]:
    """Return the array of one record that the analyser's kernels read."""
    # It is read whole, which lets the system use large pages: look-ups are a fifth quicker so.
    return np.load(table_path("lexicon"))  # type: ignore[no-any-return]


@cache
def fingerprint() -> str:
    """Return a string that changes whenever the analyser's answers may have changed."""
    package = Path(__file__).parents[1]
    files = [file for pattern in _READERS for file in sorted(package.glob(pattern))]
    tables = str(load_table("fingerprint")[0]).encode()
    return hashlib.sha256(b"".join([tables, *map(Path.read_bytes, files)])).hexdigest()[:16]


@cache
def lexicon_roots() -> tuple[str, ...]:
    """Return every root that the lexicon knows, commonest first."""
    return tuple(load_table("roots").tolist())


@cache
def word_frequencies(language: Literal["ar", "en"]) -> tuple[Words, NDArray[np.float32]]:
    """Return a language's commonest written words, in order, and their shares of running text."""
    words = Words.from_lines(load_table(f"words_{language}").tobytes().decode("cp1256"))
    return words, load_table(f"frequencies_{language}")
