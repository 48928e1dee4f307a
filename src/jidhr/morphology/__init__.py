"""The default analyser, which reads words with the lexicon."""

from jidhr.morphology.analyser import Analysis, analyze, analyze_words, lemma, root, stem
from jidhr.morphology.readings import PartOfSpeech, Readings, best_readings, likely_lemmas
from jidhr.morphology.tagging import Word, tag, tag_texts

__all__ = [
    "Analysis",
    "PartOfSpeech",
    "Readings",
    "Word",
    "analyze",
    "analyze_words",
    "best_readings",
    "lemma",
    "likely_lemmas",
    "root",
    "stem",
    "tag",
    "tag_texts",
]
