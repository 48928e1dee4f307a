"""The default analyser, which reads words with the lexicon."""

from jidhr.morphology.analyser import Analysis, analyze, analyze_words, lemma, root, roots_of, stem
from jidhr.morphology.batch import (
    AnalyzedTexts,
    AnalyzedWords,
    analyze_texts,
    analyzed,
    split_glued,
)
from jidhr.morphology.readings import PartOfSpeech, Readings, best_readings, likely_lemmas
from jidhr.morphology.tagging import Word, tag, tag_texts

__all__ = [
    "Analysis",
    "AnalyzedTexts",
    "AnalyzedWords",
    "PartOfSpeech",
    "Readings",
    "Word",
    "analyze",
    "analyze_texts",
    "analyze_words",
    "analyzed",
    "best_readings",
    "lemma",
    "likely_lemmas",
    "root",
    "roots_of",
    "split_glued",
    "stem",
    "tag",
    "tag_texts",
]
