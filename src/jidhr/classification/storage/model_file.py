"""The model file: safetensors arrays, and a JSON description in the header's entry "jidhr".

Every release must open every earlier version's files and give the same answers, so a change here
is a new VERSION beside the old. Kernels do not check bounds, so what they index is checked here.
"""

import json
import os
import zlib
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from jidhr.classification.labels import Label, number_labels
from jidhr.classification.learners.linear import Linear
from jidhr.classification.learners.tree import LEAF, Tree
from jidhr.errors import InputError, LimitError, StorageError
from jidhr.features.counting import WordCounter
from jidhr.features.table import FeatureTable
from jidhr.formats import atomic_write
from jidhr.text import Alphabet, Words, WordTable
from jidhr.text.characters import CODE_POINTS, KIND_SHIFT, LONGEST_LIGATURE, VALUE_MASK, Kind

VERSION = 1
LARGEST_FILE = 1 << 30
_LONGEST_LIST = 64  # of one word's features
_LARGEST_NUMBER = 1e9

Arrays = dict[str, NDArray[Any]]
Parts = tuple[list[Label], FeatureTable, Linear | Tree, list[list[str]], dict[str, Any]]


def write_model(
    target: str | os.PathLike[str] | IO[bytes],
    labels: list[Label],
    table: object,
    scorer: object,
    typical_words: list[list[str]],
    settings: dict[str, Any],
) -> None:
    """Write a model's parts to a path or to an open file."""
    if not isinstance(table, FeatureTable) or not isinstance(scorer, Linear | Tree):
        part = "learner" if isinstance(table, FeatureTable) else "stemmer"
        raise StorageError(
            f"Cannot save a model with a {part} of your own, since a model file holds no code: "
            f"use one of jidhr's {part}s, or pickle the classifier."
        )
    about: dict[str, Any] = {"labels": labels, "typical_words": typical_words, "settings": settings}
    arrays: Arrays = {
        "alphabet": table.counter.alphabet,
        "lead": table.counter.lead,
        "words": np.frombuffer(table.words.words.lines().encode(), np.uint8),
        "word_bounds": table.word_bounds,
        "word_features": table.word_features,
        "idf": table.idf,
        "blocks": table.blocks,
        "block_lengths": table.block_lengths,
    }
    about["longest_run"] = table.counter.longest_run
    if isinstance(scorer, Linear):
        about |= {"learner": "linear", "doubt": scorer.doubt}
        arrays |= {"weights": scorer.weights, "bias": scorer.bias, "sharpness": scorer.sharpness}
    else:
        about |= {"learner": "tree", "terms": scorer.terms}
        arrays |= {"features": scorer.features, "thresholds": scorer.thresholds}
        arrays |= {"children": scorer.children, "counts": scorer.counts}
    content = pack(about, arrays)
    _check_size("The model", len(content))
    is_path = isinstance(target, str | os.PathLike)
    opened: Any = atomic_write(target) if is_path else nullcontext(target)  # type: ignore[arg-type]
    with opened as stream:
        stream.write(content)


def pack(about: dict[str, Any], arrays: Arrays) -> bytes:
    """Return the bytes of a file with this description and these arrays."""
    about = {"version": VERSION} | about
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    header = json.dumps(about | {"checksum": _checksum(about, arrays)})
    return safetensors.numpy.save(arrays, {"jidhr": header})


def unpack(path: str | os.PathLike[str]) -> tuple[dict[str, Any], Arrays]:
    """Return a file's description and arrays, if its version is known and its checksum holds."""
    file = Path(path).expanduser()
    if not file.is_file():
        raise StorageError(f"There is no model file {path}.")
    _check_size(str(path), file.stat().st_size)
    with safe_open(file, "numpy") as content:
        about = json.loads((content.metadata() or {})["jidhr"])
        if about["version"] > VERSION:
            raise StorageError(f"{path} was saved by a later release of jidhr: upgrade to open it.")
        arrays = {name: content.get_tensor(name) for name in content.keys()}  # noqa: SIM118
    _require(about.pop("checksum") == _checksum(about, arrays))
    return about, arrays


def read_model(path: str | os.PathLike[str]) -> Parts:
    """Return the parts of a saved model."""
    try:
        about, arrays = unpack(path)
        labels, words = about["labels"], about["typical_words"]
        _require(number_labels(labels)[0] == labels and len(words) == len(labels))
        _require(all(map(_are_strings, words)))
        table = _read_table(about, arrays)
        _require(about["learner"] in ("linear", "tree"))
        read_scorer = _read_linear if about["learner"] == "linear" else _read_tree
        scorer = read_scorer(about, arrays, len(table.idf), len(labels))
        return labels, table, scorer, words, dict(about["settings"])
    except LimitError:
        raise
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (
        SafetensorError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        RecursionError,
    ) as error:
        raise StorageError(f"{path} is not a jidhr model, or is damaged or cut short.") from error


def _check_size(name: str, size: int) -> None:
    if size > LARGEST_FILE:
        raise LimitError(f"{name} has {size:,} bytes; the limit for a model is {LARGEST_FILE:,}.")


def _checksum(about: dict[str, Any], arrays: Arrays) -> int:
    checksum = zlib.crc32(json.dumps(about, sort_keys=True).encode())
    for name in sorted(arrays):
        checksum = zlib.crc32(arrays[name].ravel().data, checksum)
    return checksum


def _require(condition: object) -> None:
    if not np.all(condition):  # type: ignore[call-overload]
        raise InputError("A part of the model is out of range.")


def _are_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _checked(
    array: NDArray[Any],
    dtype: type,
    shape: tuple[int, ...] | None = None,
    low: float = -_LARGEST_NUMBER,
    high: float = _LARGEST_NUMBER,
) -> NDArray[Any]:
    """Return an array if it has this type and shape, by default any length, and is in range."""
    _require(array.dtype == dtype and array.shape == (shape or (array.size,)))
    _require(array.size == 0 or low <= array.min() <= array.max() <= high)
    return array


def _read_table(about: dict[str, Any], arrays: Arrays) -> FeatureTable:
    run = about["longest_run"]
    _require(type(run) is int and 0 <= run <= _LONGEST_LIST)
    lead = _checked(arrays["lead"], np.float32, low=1, high=1e3)
    counter = WordCounter(_read_alphabet(arrays["alphabet"]), run, lead)
    idf = _checked(arrays["idf"], np.float32, low=1e-3, high=1e3)
    block_lengths = _checked(arrays["block_lengths"], np.float32, low=1e-3, high=1e3)
    _require(len(block_lengths) <= 256)
    blocks = _checked(arrays["blocks"], np.uint8, idf.shape, high=len(block_lengths) - 1)
    features = _checked(arrays["word_features"], np.int32, low=0, high=len(idf) - 1)
    lines = _checked(arrays["words"], np.uint8).tobytes()
    shape = (lines.count(b"\n") + 1,)
    bounds = _checked(arrays["word_bounds"], np.int32, shape, low=0, high=len(features))
    _checked(np.diff(bounds), np.int32, low=1, high=_LONGEST_LIST)
    words = WordTable(Words.from_lines(lines.decode()))
    _require(len(words) == len(bounds) - 1)
    return FeatureTable(counter, words, bounds, features, idf, blocks, block_lengths)


def _read_alphabet(alphabet: Alphabet) -> Alphabet:
    """Check that every list which an entry points to is in the array, well formed and short."""
    _checked(alphabet, np.uint32, high=(Kind.LIGATURE + 1 << KIND_SHIFT) - 1)
    _require(len(alphabet) > CODE_POINTS and alphabet[-1] == 0)
    kinds, values = alphabet >> KIND_SHIFT, alphabet & VALUE_MASK
    _require(kinds[CODE_POINTS:] != Kind.LIGATURE)
    _require(values[kinds < Kind.ACCENT] <= 0x10FFFF)
    zeros = CODE_POINTS + np.flatnonzero(alphabet[CODE_POINTS:] == 0)
    for kind, longest in ((Kind.LIGATURE, LONGEST_LIGATURE), (Kind.ACCENT, 1024)):
        starts = values[kinds == kind]
        lengths = zeros[zeros.searchsorted(starts)] - starts
        _require((starts >= CODE_POINTS) & (lengths > 0) & (lengths <= longest))
        if kind == Kind.ACCENT:  # its entry when alone, then pairs of plain code points
            _require((lengths % 2 == 1) & (kinds[starts] < Kind.ACCENT))
    return alphabet


def _read_linear(about: dict[str, Any], arrays: Arrays, width: int, labels: int) -> Linear:
    _require(0 < about["doubt"] < _LARGEST_NUMBER)
    weights = _checked(arrays["weights"], np.float32, (width, labels))
    bias = _checked(arrays["bias"], np.float32, (labels,))
    sharpness = _checked(arrays["sharpness"], np.float32, (labels,), low=0)
    return Linear(weights, bias, sharpness, float(about["doubt"]))


def _read_tree(about: dict[str, Any], arrays: Arrays, width: int, labels: int) -> Tree:
    nodes = len(about["terms"])
    _require(nodes > 0 and _are_strings(about["terms"]))
    features = _checked(arrays["features"], np.int32, (nodes,), low=LEAF, high=width - 1)
    thresholds = _checked(arrays["thresholds"], np.float32, (nodes,))
    children = _checked(arrays["children"], np.int32, (nodes, 2), low=0, high=nodes - 1)
    counts = _checked(arrays["counts"], np.int32, (nodes, labels), low=0)
    parents = np.flatnonzero(features != LEAF)
    _require(children[parents] > parents[:, None])  # so there is no loop
    _require(np.bincount(children[parents].ravel()) <= 1)
    return Tree(features, thresholds, children, counts, about["terms"])
