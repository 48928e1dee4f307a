"""The model file: safetensors arrays, and a JSON description in the header's entry "jidhr".

Every release must open every earlier version's files and give the same answers, so a change here
is a new version beside the old. Version 2 added the default's own features, the version of the
token rules, the labels' shares, several labels a text and the title.
"""

import os
from contextlib import nullcontext
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from safetensors import SafetensorError

from jidhr.classification.storage.arrays import (
    About,
    Arrays,
    are_strings,
    checked,
    pack,
    require,
    unpack,
)
from jidhr.classification.storage.predictors import read_predictor, stored_predictor
from jidhr.classification.targets import Label, check_labels
from jidhr.errors import LimitError, StorageError
from jidhr.formats import atomic_write

if TYPE_CHECKING:
    from jidhr.classification.model import Model

_FLAGS = "needs_label", "uses_title"
_LABEL_ARRAYS = {"shares": "shares", "thresholds": "label_thresholds"}  # A tree has thresholds too.


def write_model(target: str | os.PathLike[str] | IO[bytes], model: "Model") -> None:
    """Write a model to a path or to an open file."""
    about, arrays = stored_predictor(model.predictor)
    about |= {
        name: getattr(model, name) for name in ("labels", "typical_words", "settings", *_FLAGS)
    }
    for name, stored in _LABEL_ARRAYS.items():
        if getattr(model, name) is not None:
            arrays[stored] = getattr(model, name)
    content = pack(about, arrays)
    is_path = isinstance(target, str | os.PathLike)
    opened: Any = atomic_write(target) if is_path else nullcontext(target)  # type: ignore[arg-type]
    with opened as stream:
        stream.write(content)


def read_model(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Return the fields of a saved model."""
    try:
        return _fields(*unpack(path))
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


def _fields(about: About, arrays: Arrays) -> dict[str, Any]:
    labels, words = about["labels"], about["typical_words"]
    require(all(isinstance(label, Label) for label in labels) and check_labels(labels) == labels)
    require(len(words) == len(labels) and all(map(are_strings, words)))
    fields = {"labels": labels, "typical_words": words, "settings": dict(about["settings"])}
    fields |= {name: bool(about[name]) for name in _FLAGS if about["version"] > 1}
    for name, stored in _LABEL_ARRAYS.items():
        if stored in arrays:
            fields[name] = checked(arrays[stored], np.float64, (len(labels),), low=0, high=1)
    require(("thresholds" in fields) == (about.get("doubt") == 0))
    return fields | {"predictor": read_predictor(about, arrays, len(labels))}
