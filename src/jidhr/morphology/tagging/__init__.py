"""Picks each word's reading in its sentence."""

from jidhr.morphology.tagging.tagger import tag, tag_texts
from jidhr.morphology.tagging.words import Features, Word

__all__ = ["Features", "Word", "tag", "tag_texts"]
