"""Gathers every stem with its features for the ranker."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jidhr.lexicon.build.analogy import with_analogies
from jidhr.lexicon.build.derived_words import derived_paradigms
from jidhr.lexicon.build.dictionary import Dictionary
from jidhr.lexicon.build.etymology import Etymology
from jidhr.lexicon.build.evidence import Column, SenseEvidence, stem_evidence
from jidhr.lexicon.build.listed_words import listed_paradigms
from jidhr.lexicon.build.paradigms import Features, Paradigms
from jidhr.lexicon.build.scoring import foreign_letter_odds, unknown_features
from jidhr.lexicon.build.sources import Corpus, Weights
from jidhr.lexicon.build.spelling import last_vowel_bits
from jidhr.lexicon.build.stem_keys import Keys, Stems, stems_of
from jidhr.lexicon.build.variants import names_like_adjectives, with_usual_spellings
from jidhr.lexicon.build.web_words import web_paradigms
from jidhr.lexicon.format import pack

_FARFETCHED = frozenset({"emphatic", "perfect passive", "imperative", "noun dual_construct"})


@dataclass
class Draft:
    """Every row of every paradigm, with its stem and its features."""

    paradigms: Paradigms
    stems: Stems
    sense_features: list[Features]
    stem_features: dict[str, Column]

    def features(self, row: int) -> Features:
        """Return the features of one row, for fitting the weights."""
        shape = self.paradigms.shapes[self.paradigms.shape_of_row[row]]
        return (
            self.sense_features[int(self.paradigms.sense_of_row[row])]
            | dict.fromkeys(shape.tags, 1)
            | {name: float(column[row]) for name, column in self.stem_features.items()}
        )

    @cached_property
    def vowels(self) -> Keys:
        """What each letter of each row's stem may carry in a sentence."""
        ends = [last_vowel_bits(s.spelled, is_verb=s.is_verb) for s in self.paradigms.shapes]
        return self.stems.vowels | np.array(ends, np.uint64)[self.paradigms.shape_of_row]

    def scores(self, weights: Weights) -> Column:
        """Return the weighted sum of the features of every row."""
        senses = [sum(weights.get(n, 0) * x for n, x in f.items()) for f in self.sense_features]
        shapes = [sum(weights.get(tag, 0) for tag in shape.tags) for shape in self.paradigms.shapes]
        scores = np.array(senses, np.float32)[self.paradigms.sense_of_row]
        scores += np.array(shapes, np.float32)[self.paradigms.shape_of_row]
        for name, column in self.stem_features.items():
            scores += weights.get(name, 0) * column
        return scores


def draft_lexicon(dictionary: Dictionary, corpus: Corpus) -> Draft:
    """Return all the stems. The counts in `corpus` become features."""
    derived = with_analogies(derived_paradigms(), dictionary)
    etymology = Etymology(derived, dictionary)
    evidence = SenseEvidence(dictionary, etymology)
    known = derived + listed_paradigms(derived, dictionary, etymology)
    known += names_like_adjectives(known.senses)

    # The rarest inflections of words that nobody has written would take a third of the space.
    is_attested = np.array([evidence.is_attested(s) or not s.root for s in known.senses])
    is_farfetched = np.array([not _FARFETCHED.isdisjoint(shape.tags) for shape in known.shapes])
    attested_rows = is_attested[known.sense_of_row]
    is_mistaken = np.array([evidence.is_mistaken(sense) for sense in known.senses])
    kept = (attested_rows | ~is_farfetched[known.shape_of_row]) & ~is_mistaken[known.sense_of_row]
    known.sense_of_row, known.shape_of_row = known.sense_of_row[kept], known.shape_of_row[kept]

    stems = stems_of(known)
    features = [evidence.features(sense, {}) for sense in known.senses]
    is_common = np.array([not f.get("in no corpus") for f in features])
    common = is_common[known.sense_of_row] & ~is_farfetched[known.shape_of_row]
    common_keys = set(np.unique(stems.keys[common]).tolist())
    web, shares = web_paradigms(lambda stem: pack(stem)[0] in common_keys)
    features += [evidence.features(sense, shares) for sense in web.senses]
    paradigms, stems = known + web, stems + stems_of(web)
    paradigms.senses = [dictionary.corrected(sense) for sense in paradigms.senses]
    odds = foreign_letter_odds(paradigms.senses)
    for sense, its in zip(web.senses, features[len(known.senses) :], strict=True):
        its |= unknown_features(sense.lemma, odds)
    columns = stem_evidence(paradigms, stems, dictionary.trusted(corpus))
    paradigms.senses = with_usual_spellings(paradigms.senses)
    return Draft(paradigms, stems, features, columns)
