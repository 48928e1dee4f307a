"""Sorting documents into categories: estimators, learners, the model file and evaluation."""

from typing import TYPE_CHECKING

from jidhr._native.lazy import lazy_names
from jidhr.classification.model import Model, Prediction
from jidhr.classification.predictors.evidence import Evidence

if TYPE_CHECKING:
    from jidhr.classification.estimators import Classifier, Vectorizer
    from jidhr.classification.evaluation.mislabelled import Suspect, suspect_documents, suspects
    from jidhr.classification.evaluation.sweep import evaluate_classifier
    from jidhr.classification.storage.arff import export_arff

__all__ = [
    "Classifier",
    "Evidence",
    "Model",
    "Prediction",
    "Suspect",
    "Vectorizer",
    "evaluate_classifier",
    "export_arff",
    "suspect_documents",
    "suspects",
]

# These load on first use: a saved model predicts without scikit-learn, which is slow to import.
__getattr__ = lazy_names(
    __name__,
    {
        "estimators": "Classifier Vectorizer",
        "evaluation.sweep": "evaluate_classifier",
        "evaluation.mislabelled": "Suspect suspect_documents suspects",
        "storage.arff": "export_arff",
    },
)
