"""Arabic roots, document classification and search-result clustering."""

from typing import TYPE_CHECKING

from jidhr._native.lazy import lazy_names
from jidhr.errors import JidhrError
from jidhr.records import Cluster, Document, Result

if TYPE_CHECKING:
    from jidhr.classification import Classifier, Vectorizer
    from jidhr.clustering import cluster
    from jidhr.clustering.topics import topics
    from jidhr.formats import read
    from jidhr.morphology import Analysis, Word, analyze, lemma, root, stem, tag
    from jidhr.sources import Index, search
    from jidhr.stemmers import Stemmer
    from jidhr.text import Token, normalize, tokenize

__version__ = "0.2.0"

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
    "Word",
    "analyze",
    "cluster",
    "lemma",
    "normalize",
    "read",
    "root",
    "search",
    "stem",
    "tag",
    "tokenize",
    "topics",
]

# Each package loads on first use, so that `import jidhr` loads neither numba nor scikit-learn.
__getattr__ = lazy_names(
    __name__,
    {
        "classification": "Classifier Vectorizer",
        "clustering": "cluster",
        "clustering.topics": "topics",
        "formats": "read",
        "morphology": "Analysis Word analyze lemma root stem tag",
        "sources": "Index search",
        "stemmers": "Stemmer",
        "text": "Token normalize tokenize",
    },
)


def __dir__() -> list[str]:
    return __all__
