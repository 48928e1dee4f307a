"""The lexicon, and the default analyser that reads words with it."""

from jidhr.morphology.analyser import Analysis, analyze, analyze_words, lemma, root, stem
from jidhr.morphology.lexicon import fingerprint, lexicon_roots, word_frequencies
from jidhr.morphology.readings import PartOfSpeech, Readings, best_readings, likely_lemmas

__all__ = [
    "Analysis",
    "PartOfSpeech",
    "Readings",
    "analyze",
    "analyze_words",
    "best_readings",
    "fingerprint",
    "lemma",
    "lexicon_roots",
    "likely_lemmas",
    "root",
    "stem",
    "word_frequencies",
]
