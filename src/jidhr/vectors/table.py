"""A vector for each common lemma, and a text's vector from its words'."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from jidhr.text import Words, WordTable

Matrix = NDArray[np.float32]

# Both are written by scripts/fit_vectors.py.
FILE = Path(__file__).with_name("vectors.safetensors")
AXES_FILE = FILE.with_name("subject_axes.npy")

_HALF_WEIGHT_FREQUENCY = 1e-3
_SCALE = 1 / 160  # No component of these unit vectors is over 127 / 160.


class WordVectors:
    """The vectors of lemmas, commonest first. Row `i` is `codes[i] * scale`, of unit length.

    `frequencies` are shares of running text, and `weights` fall from 1 as those rise.
    """

    scale = _SCALE

    def __init__(self, lemmas: Words, codes: NDArray[np.int8], frequencies: Matrix) -> None:
        self.lemmas, self.codes, self.frequencies = lemmas, codes, frequencies
        self.dimensions: int = codes.shape[1]
        self.weights: Matrix = _HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + frequencies)
        self._table = WordTable(lemmas)

    def __len__(self) -> int:
        return len(self.codes)

    @classmethod
    def quantised(cls, lemmas: Words, vectors: Matrix, frequencies: Matrix) -> "WordVectors":
        """Return vectors of any length as a table of unit vectors, with a byte a component."""
        codes = np.rint(unit_length(vectors) / _SCALE).clip(-127, 127).astype(np.int8)
        return cls(lemmas, codes, frequencies)

    @classmethod
    def load(cls, file: Path) -> "WordVectors":
        """Read what `save` wrote."""
        arrays: dict[str, Any] = load_file(file)
        arrays["codes"].flags.writeable = False
        lemmas = Words.from_lines(arrays["lemmas"].tobytes().decode())
        return cls(lemmas, arrays["codes"], arrays["frequencies"])

    def save(self, file: Path) -> None:
        """Write the table as safetensors."""
        lemmas = np.frombuffer(self.lemmas.lines().encode(), np.uint8)
        codes = np.ascontiguousarray(self.codes)
        save_file({"lemmas": lemmas, "codes": codes, "frequencies": self.frequencies}, file)

    def find(self, lemmas: Words) -> NDArray[np.int32]:
        """Return the row of each lemma, spelled as the analyser gives it, or -1."""
        return self._table.find(lemmas)

    def weighted(self, rows: NDArray[Any]) -> Matrix:
        """Return the vectors of these rows, each times its weight. Row -1 gives zeros."""
        weights = self.weights[rows] * (rows >= 0) * np.float32(_SCALE)
        vectors: Matrix = self.codes[rows] * weights[:, None]
        return vectors

    def text_vectors(self, counts: Any, rows: NDArray[Any]) -> Matrix:
        """Return the weighted mean of each text's word vectors: zeros, if it has none.

        `counts` is a SciPy matrix of texts by lemmas, and `rows` is what `find` gave for those.
        """
        totals = counts @ (self.weights[rows] * (rows >= 0))
        means = counts @ self.weighted(rows) / np.maximum(totals, 1e-9)[:, None]
        return np.asarray(means, np.float32)


@cache
def word_vectors() -> WordVectors:
    """Return the vectors that come with jidhr."""
    return WordVectors.load(FILE)


@cache
def subject_axes() -> Matrix:
    """Return the matrix that stresses what texts' vectors are about, over how they are worded."""
    return np.load(AXES_FILE)  # type: ignore[no-any-return]


@cache
def subject_codes() -> NDArray[np.int8]:
    """Return the codes of `word_vectors` on the `subject_axes`."""
    blocks = np.array_split(word_vectors().codes, 64)  # Each fits in the processor's cache.
    projected = (block.astype(np.float32) @ subject_axes() for block in blocks)
    return np.vstack([np.rint(block).clip(-127, 127).astype(np.int8) for block in projected])


def unit_length(vectors: Matrix) -> Matrix:
    """Return vectors scaled to length 1. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    scaled: Matrix = vectors / np.maximum(lengths, 1e-9)[:, None]
    return scaled


def centred(vectors: Matrix, mean: Matrix | None = None) -> Matrix:
    """Return texts' vectors less their mean, or one given, at unit length.

    That leaves what sets each text apart in its collection. A zero vector stays zero.
    """
    is_known = np.asarray(vectors.any(axis=1))
    if mean is None:
        mean = vectors.sum(axis=0) / max(int(is_known.sum()), 1)
    return unit_length((vectors - mean) * is_known[:, None])
