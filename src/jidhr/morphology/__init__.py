"""The default analyser, which reads words with the lexicon."""

from jidhr.morphology.analyser import Analysis, analyze, analyze_words, lemma, root, stem
from jidhr.morphology.readings import PartOfSpeech, Readings, best_readings, likely_lemmas

__all__ = [
    "Analysis",
    "PartOfSpeech",
    "Readings",
    "analyze",
    "analyze_words",
    "best_readings",
    "lemma",
    "likely_lemmas",
    "root",
    "stem",
]
