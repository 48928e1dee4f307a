"""Sorting documents into categories: features, learners, the model file and evaluation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from jidhr.classification.model import Evidence, Model, Prediction

if TYPE_CHECKING:
    from jidhr.classification.estimators import Classifier, Vectorizer

__all__ = ["Classifier", "Evidence", "Model", "Prediction", "Vectorizer"]


def __getattr__(name: str) -> Any:
    # A saved model predicts without scikit-learn, which takes a second to import.
    if name in ("Classifier", "Vectorizer"):
        return getattr(import_module("jidhr.classification.estimators"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
