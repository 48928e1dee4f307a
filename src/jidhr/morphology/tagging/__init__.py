"""Picks each word's reading in its sentence."""

from jidhr.morphology.tagging.conllu import to_conllu
from jidhr.morphology.tagging.rows import word_rows
from jidhr.morphology.tagging.sentences import sentences
from jidhr.morphology.tagging.tagger import tag, tag_texts
from jidhr.morphology.tagging.words import Word

__all__ = ["Word", "sentences", "tag", "tag_texts", "to_conllu", "word_rows"]
