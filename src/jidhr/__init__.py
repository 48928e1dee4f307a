"""Arabic roots, document classification and search-result clustering."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from jidhr.errors import JidhrError
from jidhr.records import Cluster, Document, Result

if TYPE_CHECKING:
    from jidhr.classification import Classifier, Vectorizer
    from jidhr.clustering import cluster
    from jidhr.formats import read
    from jidhr.morphology import Analysis, analyze, lemma, root, stem
    from jidhr.sources import Index, search
    from jidhr.stemmers import Stemmer
    from jidhr.text import Token, normalize, tokenize

__version__ = "0.1.0"

__all__ = [
    "Analysis",
    "Classifier",
    "Cluster",
    "Document",
    "Index",
    "JidhrError",
    "Result",
    "Stemmer",
    "Token",
    "Vectorizer",
    "analyze",
    "cluster",
    "lemma",
    "normalize",
    "read",
    "root",
    "search",
    "stem",
    "tokenize",
]

# Each package loads on first use, so that `import jidhr` loads neither numba nor scikit-learn.
_PACKAGES = {
    "classification": ("Classifier", "Vectorizer"),
    "clustering": ("cluster",),
    "formats": ("read",),
    "morphology": ("Analysis", "analyze", "lemma", "root", "stem"),
    "sources": ("Index", "search"),
    "stemmers": ("Stemmer",),
    "text": ("Token", "normalize", "tokenize"),
}


def __getattr__(name: str) -> Any:
    for package, names in _PACKAGES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"jidhr.{package}"), name)
            return globals()[name]
    raise AttributeError(f"module 'jidhr' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
