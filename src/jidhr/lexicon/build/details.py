"""Lays out what only whole readings need: vowelled lemmas, tags, features and patterns."""

from collections import Counter
from itertools import product
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon import format as layout
from jidhr.lexicon.build.dictionary import Dictionary, Headword
from jidhr.lexicon.build.drafting import Draft
from jidhr.lexicon.build.formulas import PERSONS
from jidhr.lexicon.build.packing import Tables, as_one_record
from jidhr.lexicon.build.paradigms import Indexes, Sense, numbered, run_starts
from jidhr.lexicon.build.sources import Weights, supplement
from jidhr.lexicon.build.spelling import SHADDA, citation_form, lemma_marks, skeleton
from jidhr.lexicon.format import KEY_MIXER, WordClass
from jidhr.lexicon.grammar import UPOS, feature_code, feature_mask

_ADJECTIVES = {"adjective", "active_participle", "passive_participle", "elative", "intensive"}
_GENDER, _FEMININE = feature_mask("Gender"), feature_code(Gender="Fem")
_OTHER_TAG_SHARE = 0.1  # of a word whose tag is guessed, or is given by the supplement
_ADJECTIVE_AS_NOUN = 0.02
# The fit sees no vowels, so it cannot tell apart the persons that are written alike: كتبت, تكتب.
_PERSON_SCORES = {"3ms": 0, "3fs": 0, "3mp": 0, "1p": -1, "1s": -1.5, "2ms": -2.5, "2mp": -2.5}
_RARE_PERSON_SCORE = -4
# Nor can it tell lemmas with the same letters apart, so their own frequency counts for more here.
_EXTRA_WEIGHTS = {"news share": 0.6, "rootless share": 0.3}


class Grammar:
    """Gives each sense its vowelled lemma, its universal tags and its gender."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._tags = {
            Headword(skeleton(word), WordClass.PERFECT if tag == "AUX" else WordClass.NOUN): tag
            for tag in ("ADP", "ADV", "AUX", "NUM")
            for word in supplement(tag)
        }
        self._feminine, self._masculine = (
            set(map(skeleton, supplement(gender))) for gender in ("feminine", "masculine")
        )

    def vowelled(self, sense: Sense) -> str:
        """Return a sense's lemma as the readings show it."""
        if sense.word_class == WordClass.PARTICLE:
            return sense.lemma
        if sense.template or sense.kind == "dialect":
            return citation_form(sense.lemma, is_verb=sense.word_class == WordClass.PERFECT)
        word = Headword.of(sense)
        spellings = self._dictionary.spellings
        return spellings.get(word) or citation_form(sense.lemma, is_verb=sense.kind == "verb")

    def tags(self, sense: Sense) -> dict[str, float]:
        """Return a sense's one or two universal tags, each with its share against the first's."""
        if sense.upos or sense.word_class in (WordClass.NAME, WordClass.WEB):
            return {sense.upos or "PROPN": 1}
        word = Headword.of(sense)
        counts = self._dictionary.tag_shares.get(word.lemma, Counter[str]()).most_common()
        if sense.word_class == WordClass.PERFECT:
            tags = {"VERB": 1.0}
        elif counts:
            tags = {tag: (count + 1) / (counts[0][1] + 1) for tag, count in counts}
        elif sense.kind in _ADJECTIVES or word.lemma.endswith("ي" + SHADDA):
            tags = {"ADJ": 1, "NOUN": _OTHER_TAG_SHARE}
        else:
            tags = {"NOUN": 1}
        if "ADJ" in tags:  # Any adjective may stand for its noun.
            tags["NOUN"] = max(tags.get("NOUN", 0), _ADJECTIVE_AS_NOUN)
        return (
            {self._tags[word]: 1, next(iter(tags)): _OTHER_TAG_SHARE}
            if word in self._tags
            else tags
        )

    def is_feminine(self, sense: Sense) -> bool:
        """Return whether a noun is feminine in all its forms."""
        lemma = skeleton(sense.lemma)
        is_marked = lemma.endswith("ة") and lemma not in self._masculine
        is_noun = sense.word_class in (WordClass.NOUN, WordClass.FOREIGN)
        return is_noun and (is_marked or lemma in self._feminine)


def _variant_weights(weights: Weights) -> Weights:
    persons = {
        f"{tense} {person}": _PERSON_SCORES.get(person, _RARE_PERSON_SCORE)
        for tense, person in product(["perfect", "imperfect"], PERSONS)
    }
    extras = {name: weights.get(name, 0) + extra for name, extra in _EXTRA_WEIGHTS.items()}
    return weights | persons | extras


def _mixed(*columns: NDArray[Any]) -> NDArray[np.uint64]:
    """Return a 64-bit hash of each row, which is quicker to sort by than its columns are."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed = (mixed + column.astype(np.uint64) + np.uint64(1)) * np.uint64(KEY_MIXER)
        mixed ^= mixed >> np.uint64(29)
    return mixed


def _share_lists(entries: Indexes, variants: NDArray[Any]) -> Tables:
    """Keep one copy of each list of variants, since words of one pattern mostly have the same."""
    starts = run_starts(entries)
    lengths = np.diff(starts, append=len(entries))
    variants["is_last"][starts + lengths - 1] = True
    hashes = np.add.reduceat(_mixed(variants["description"], variants["penalty"]), starts)
    _, kept, list_of_entry = np.unique(hashes, return_index=True, return_inverse=True)
    firsts = np.cumsum(lengths[kept]) - lengths[kept]
    taken = np.repeat(starts[kept] - firsts, lengths[kept]) + np.arange(lengths[kept].sum())
    return {"first_variants": firsts[list_of_entry].astype(np.uint32), "variants": variants[taken]}


def pack_details(
    draft: Draft, dictionary: Dictionary, weights: Weights, entry_of_row: Indexes
) -> Tables:
    """Return the table of details, and the patterns that it numbers."""
    grammar, paradigms = Grammar(dictionary), draft.paradigms
    senses, shapes = paradigms.sense_of_row, paradigms.shape_of_row
    marks = np.array([lemma_marks(grammar.vowelled(sense)) for sense in paradigms.senses])
    features = np.array([shape.features for shape in paradigms.shapes], np.uint16)[shapes]
    is_feminine = np.array([grammar.is_feminine(sense) for sense in paradigms.senses])[senses]
    features[is_feminine] = features[is_feminine] & ~np.uint16(_GENDER) | _FEMININE

    # A row is taken once for each tag of its sense.
    options = [[*grammar.tags(sense).items()] for sense in paradigms.senses]
    tags = np.array([[UPOS.index(its[at][0]) for at in (0, -1)] for its in options], np.uint8)
    second_scores = np.array([log(its[-1][1]) for its in options], np.float32)
    twice = np.flatnonzero((tags[:, 0] != tags[:, 1])[senses])
    rows, scores = np.append(np.arange(len(senses)), twice), draft.scores(_variant_weights(weights))
    upos = np.append(tags[senses, 0], tags[senses[twice], 1])
    scores = np.append(scores, scores[twice] + second_scores[senses[twice]])
    is_inflected = np.array([shape.tags[:1] == ("noun feminine",) for shape in paradigms.shapes])
    has_noun = np.array([dictionary.has_feminine_noun(sense) for sense in paradigms.senses])
    is_other_word = (
        has_noun[senses[rows]] & is_inflected[shapes[rows]] & (upos == UPOS.index("NOUN"))
    )
    scores[is_other_word] += log(_ADJECTIVE_AS_NOUN)

    # Rows that differ only in case or mood make one variant, with the score of the best of them.
    looks = _mixed(marks[senses[rows]], features[rows], upos) >> np.uint64(24)
    looks |= entry_of_row[rows].astype(np.uint64) << np.uint64(40)
    order = np.argsort(looks)
    starts = run_starts(looks[order])
    vowels = np.bitwise_or.reduceat(draft.vowels[rows[order]], starts)
    steps = np.round(scores[order] * layout.PENALTY_STEPS).astype(int)
    best = np.maximum.reduceat(steps << 32 | order, starts)
    steps, upos, rows = best >> 32, upos[best & 0xFFFFFFFF], rows[best & 0xFFFFFFFF]

    patterns, pattern_of_shape = numbered(["", *(shape.pattern for shape in paradigms.shapes)])
    is_dialect = np.array([sense.kind == "dialect" for sense in paradigms.senses])[senses[rows]]
    is_dialect |= np.array(["dialect" in " ".join(x.tags) for x in paradigms.shapes])[shapes[rows]]
    pattern = pattern_of_shape[1:][shapes[rows]]
    columns = vowels, marks[senses[rows]], pattern, features[rows], upos, is_dialect
    _, firsts, numbers = np.unique(_mixed(*columns), return_index=True, return_inverse=True)
    descriptions = np.rec.fromarrays([column[firsts] for column in columns], layout.DESCRIPTION)
    entries, variants = entry_of_row[rows], np.zeros(len(rows), layout.VARIANT)
    variants["description"] = numbers
    penalties = np.maximum.reduceat(steps, run_starts(entries))[entries] - steps
    variants["penalty"] = penalties.clip(max=255)
    details = as_one_record(
        descriptions=descriptions.view(np.ndarray).astype(layout.DESCRIPTION),
        **_share_lists(entries, variants),
    )
    return {"details": details, "patterns": np.array(patterns)}
