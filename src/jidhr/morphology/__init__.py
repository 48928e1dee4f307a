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
from jidhr.morphology.whole import WholeReadings, affix_clitics, whole_readings

__all__ = [
    "Analysis",
    "AnalyzedTexts",
    "AnalyzedWords",
    "PartOfSpeech",
    "Readings",
    "WholeReadings",
    "Word",
    "affix_clitics",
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
    "whole_readings",
]
