"""Gathers every stem with its features for the ranker."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.build.analogy import with_analogies
from jidhr.lexicon.build.derived_words import derived_paradigms
from jidhr.lexicon.build.dialect_forms import DialectForms, colloquial_shapes
from jidhr.lexicon.build.dialect_words import dialect_paradigms
from jidhr.lexicon.build.dictionary import Dictionary, Headword, Labelled
from jidhr.lexicon.build.etymology import Etymology
from jidhr.lexicon.build.evidence import Column, SenseEvidence, stem_evidence
from jidhr.lexicon.build.listed_words import listed_paradigms
from jidhr.lexicon.build.paradigms import Features, Paradigms
from jidhr.lexicon.build.relabelling import relabelled
from jidhr.lexicon.build.scoring import foreign_letter_odds, unknown_features
from jidhr.lexicon.build.sources import Weights, supplement
from jidhr.lexicon.build.spelling import fill, last_vowel_bits, unvowelled
from jidhr.lexicon.build.stem_keys import Keys, Stems, stems_of
from jidhr.lexicon.build.variants import names_like_adjectives, with_usual_spellings
from jidhr.lexicon.build.web_words import web_paradigms
from jidhr.lexicon.format import pack

_FARFETCHED = frozenset({"emphatic", "perfect passive", "imperative", "noun dual_construct"})
_UNSPOKEN = frozenset({"emphatic", "perfect passive", "imperfect passive", "jussive"})
_RAREST_SPOKEN = 1e-6  # A word that is rarer in the news gets no forms of the dialects.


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


def _farfetched_rows(paradigms: Paradigms) -> NDArray[np.bool_]:
    is_farfetched = [not _FARFETCHED.isdisjoint(shape.tags) for shape in paradigms.shapes]
    return np.array(is_farfetched)[paradigms.shape_of_row]


def _false_rows(paradigms: Paradigms) -> NDArray[np.bool_]:
    """Return the rows that the supplement says are no form of their lemma."""
    pairs = [pair.split(":") for pair in supplement("false_forms")]
    lemmas = np.array([unvowelled(sense.lemma) for sense in paradigms.senses])
    is_false = np.zeros(len(paradigms.sense_of_row), bool)
    for form, lemma in pairs:
        for row in np.flatnonzero((lemmas == lemma)[paradigms.sense_of_row]):
            spelled = paradigms.shapes[paradigms.shape_of_row[row]].spelled
            root = paradigms.senses[paradigms.sense_of_row[row]].root
            is_false[row] |= unvowelled(fill(spelled, root)).startswith(form)
    return is_false


def standard_paradigms(dictionary: Dictionary, corpus: Labelled) -> tuple[Paradigms, SenseEvidence]:
    """Return the words of Standard Arabic, and what gives each sense its features."""
    derived = with_analogies(derived_paradigms(), dictionary)
    etymology = Etymology(derived, dictionary)
    evidence = SenseEvidence(dictionary, etymology, derived)
    known = derived + listed_paradigms(derived, dictionary, etymology, corpus)
    known += names_like_adjectives(known.senses)
    known.senses = [dictionary.refiled(sense) for sense in known.senses]

    # The rarest inflections of words that nobody has written would take a third of the space.
    is_attested = np.array([evidence.is_attested(s) or not s.root for s in known.senses])
    is_mistaken = np.array([evidence.is_mistaken(sense) for sense in known.senses])
    kept = is_attested[known.sense_of_row] | ~_farfetched_rows(known)
    kept &= ~is_mistaken[known.sense_of_row] & ~_false_rows(known)
    known.sense_of_row, known.shape_of_row = known.sense_of_row[kept], known.shape_of_row[kept]
    return known, evidence


def _with_dialect_forms(draft: Draft, dictionary: Dictionary) -> Draft:
    paradigms, other = draft.paradigms, DialectForms(draft.paradigms)
    shares = np.array([dictionary.news_shares.get(Headword.of(s), 0) for s in paradigms.senses])
    is_common = (shares >= _RAREST_SPOKEN)[paradigms.sense_of_row]
    is_spoken = np.array([_UNSPOKEN.isdisjoint(shape.tags) for shape in paradigms.shapes])
    other.add(is_common & is_spoken[paradigms.shape_of_row], colloquial_shapes)
    other.add_sounds(is_common & is_spoken[paradigms.shape_of_row])
    grown = Paradigms(
        paradigms.senses,
        paradigms.shapes + other.shapes,
        np.append(paradigms.sense_of_row, paradigms.sense_of_row[other.sources]),
        np.append(paradigms.shape_of_row, other.shape_of_row + len(paradigms.shapes)),
    )
    columns = {name: np.append(x, x[other.sources]) for name, x in draft.stem_features.items()}
    return Draft(grown, draft.stems + other.stems, draft.sense_features, columns)


def draft_lexicon(dictionary: Dictionary, corpus: Labelled) -> Draft:
    """Return all the stems. The counts in `corpus` become features."""
    known, evidence = standard_paradigms(dictionary, corpus)
    stems = stems_of(known)
    corpus = relabelled(corpus, dictionary, known, stems)
    dialect = dialect_paradigms()
    known, stems = known + dialect, stems + stems_of(dialect)

    features = [evidence.features(sense, {}) for sense in known.senses]
    is_common = np.array([not f.get("in no corpus") for f in features])
    common = is_common[known.sense_of_row] & ~_farfetched_rows(known)
    common_keys = set(np.unique(stems.keys[common]).tolist())
    web, shares = web_paradigms(lambda stem: pack(stem)[0] in common_keys)
    features += [evidence.features(sense, shares) for sense in web.senses]
    paradigms, stems = known + web, stems + stems_of(web)
    odds = foreign_letter_odds(paradigms.senses)
    for sense, its in zip(web.senses, features[len(known.senses) :], strict=True):
        its |= unknown_features(sense.lemma, odds)

    columns = stem_evidence(paradigms, stems, dictionary, corpus)
    draft = _with_dialect_forms(Draft(paradigms, stems, features, columns), dictionary)
    draft.paradigms.senses = with_usual_spellings([*map(dictionary.corrected, paradigms.senses)])
    return draft
