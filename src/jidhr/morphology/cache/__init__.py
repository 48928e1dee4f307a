"""The one cache of analysed words, which the stemmers, the tagger, the index and clustering share.

It starts with the commonest written words, and starts again from them when it is full.
"""

from jidhr.morphology.cache.words import WordCache, line_of, remembered

__all__ = ["WordCache", "line_of", "remembered"]
