"""Sorting documents into categories: features, learners, the model file and evaluation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from jidhr.classification.model import Evidence, Model, Prediction

if TYPE_CHECKING:
    from jidhr.classification.estimators import Classifier, Vectorizer
    from jidhr.classification.evaluation import evaluate_classifier
    from jidhr.classification.export import export_arff

__all__ = [
    "Classifier",
    "Evidence",
    "Model",
    "Prediction",
    "Vectorizer",
    "evaluate_classifier",
    "export_arff",
]

# These load on first use: a saved model predicts without scikit-learn, which is slow to import.
_MODULES = {
    "Classifier": "estimators",
    "Vectorizer": "estimators",
    "evaluate_classifier": "evaluation",
    "export_arff": "export",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
