"""Gathers every stem with its features, and packs the lexicon."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon import format as layout
from jidhr.lexicon.build.affixes import compile_affixes
from jidhr.lexicon.build.analogy import with_analogies
from jidhr.lexicon.build.data import Corpus, Weights
from jidhr.lexicon.build.derived import derived_paradigms
from jidhr.lexicon.build.dictionary import Dictionary
from jidhr.lexicon.build.etymology import Etymology
from jidhr.lexicon.build.evidence import Column, SenseEvidence, stem_evidence
from jidhr.lexicon.build.listed import listed_paradigms
from jidhr.lexicon.build.model import compile_model, foreign_letter_odds, unknown_features
from jidhr.lexicon.build.records import Features, Indexes, Paradigms, Sense
from jidhr.lexicon.build.spelling import unvowelled
from jidhr.lexicon.build.stems import Stems, stems_of
from jidhr.lexicon.build.web_words import web_paradigms
from jidhr.lexicon.format import pack

Tables = dict[str, NDArray[Any]]
Item = TypeVar("Item", bound=Hashable)

_LOAD = 0.85  # how full the hash table is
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
    return Draft(
        paradigms, stems, features, stem_evidence(paradigms, stems, dictionary.trusted(corpus))
    )


def _number(items: Iterable[Item]) -> tuple[list[Item], Indexes]:
    """Return the distinct items, and each item's place among them."""
    places: dict[Item, int] = {}
    numbers = [places.setdefault(item, len(places)) for item in items]
    return list(places), np.array(numbers)


def _run_starts(*columns: NDArray[Any]) -> Indexes:
    """Return where each run of equal rows starts in sorted columns."""
    changes = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return np.flatnonzero(np.append(True, changes))


def _sieve(mixed_keys: NDArray[np.uint64]) -> NDArray[np.uint8]:
    bits = np.zeros(1 << layout.SIEVE_BITS, bool)
    bits[mixed_keys >> 64 - layout.SIEVE_BITS] = True
    return np.packbits(bits, bitorder="little")


def _slots(mixed_keys: NDArray[np.uint64]) -> NDArray[Any]:
    """Lay sorted keys out so that each is at its home slot, or as soon after it as it can be."""
    firsts = _run_starts(mixed_keys)
    size, ranks = int(len(firsts) / _LOAD), np.arange(len(firsts))
    homes = ((mixed_keys[firsts] >> 32) * size >> 32).astype(np.intp)
    places = np.maximum.accumulate(homes - ranks) + ranks
    slots = np.empty(size + layout.SPARE_SLOTS, layout.SLOT)
    slots["mixed_key"] = np.iinfo(np.uint64).max
    slots["mixed_key"][places] = mixed_keys[firsts]
    slots["first"] = np.append(firsts, len(mixed_keys))[places.searchsorted(np.arange(len(slots)))]
    return slots


def _roots_by_use(senses: list[Sense], features: list[Features]) -> NDArray[np.str_]:
    uses: dict[str, float] = defaultdict(float)
    for sense, its in zip(senses, features, strict=True):
        if sense.root.isalpha():
            uses[sense.root] += its.get("modern share", 0) * its.get("listed under this root", 0)
            uses[sense.root] += its.get("root's classical count", 0) / 1000
    return np.array(sorted(uses, key=lambda root: (-uses[root], root)))


def pack_lexicon(draft: Draft, weights: Weights) -> tuple[Tables, Indexes]:
    """Return the lexicon's tables, and the draft's row that gave each entry its score."""
    paradigms, stems, scores = draft.paradigms, draft.stems, draft.scores(weights)
    lexemes, lexeme_of_sense = _number((s.root, unvowelled(s.lemma)) for s in paradigms.senses)
    lexeme = lexeme_of_sense[paradigms.sense_of_row]
    grammar = np.array([s.word_class << 4 | s.takes for s in paradigms.shapes])
    reading = (lexeme << 8 | grammar[paradigms.shape_of_row]) << 16 | stems.spellings.astype(int)

    # Rows that differ only in their vowels make one entry, with the score of the best of them.
    order = np.argsort(stems.keys * np.uint64(layout.KEY_MIXER) + reading.astype(np.uint64))
    starts = _run_starts(stems.keys[order], reading[order])
    steps = np.round(scores[order] * layout.SCORE_STEPS).astype(int)
    best = np.maximum.reduceat(steps << 32 | order, starts)
    rows, steps = best & 0xFFFFFFFF, best >> 32
    vowels = np.bitwise_or.reduceat(stems.vowels[order], starts)

    mixed_keys = stems.keys[rows] * np.uint64(layout.KEY_MIXER)
    order = np.lexsort((rows, -steps, mixed_keys))
    rows, steps, vowels, mixed_keys = rows[order], steps[order], vowels[order], mixed_keys[order]

    patterns, pattern_of_shape = _number(["", *(shape.pattern for shape in paradigms.shapes)])
    outlines, outline_of_shape = _number(
        (pattern, shape.word_class, shape.takes, shape.stem_length)
        for pattern, shape in zip(pattern_of_shape[1:].tolist(), paradigms.shapes, strict=True)
    )
    masks, mask_of_entry = np.unique(vowels, return_inverse=True)
    forms, form_of_entry = np.unique(
        mask_of_entry * len(outlines) + outline_of_shape[paradigms.shape_of_row[rows]],
        return_inverse=True,
    )
    columns = lexeme[rows], form_of_entry, stems.spellings[rows], steps
    form_rows = [(masks[form // len(outlines)], *outlines[form % len(outlines)]) for form in forms]
    packed = [(pack(root)[0], *pack(lemma)) for root, lemma in lexemes]
    affixes, affix_nodes, affix_labels = compile_affixes(weights)
    lexicon = _as_one_record(
        sieve=_sieve(mixed_keys),
        slots=_slots(mixed_keys),
        entries=np.rec.fromarrays(columns, layout.ENTRY).view(np.ndarray).astype(layout.ENTRY),
        lexemes=np.array(packed, layout.LEXEME),
        forms=np.array(form_rows, layout.FORM),
        affixes=affixes,
        affix_nodes=affix_nodes,
        model=compile_model(paradigms.senses, weights).squeeze(),
    )
    roots = _roots_by_use(paradigms.senses, draft.sense_features)
    names = {"patterns": np.array(patterns), "affix_labels": affix_labels, "roots": roots}
    return {"lexicon": lexicon, **names}, rows


def _as_one_record(**tables: NDArray[Any]) -> NDArray[Any]:
    """Kernels pass a record as one pointer, which is quicker to compile and to run than arrays."""
    record = np.zeros(1, [(name, table.dtype, table.shape) for name, table in tables.items()])
    for name, table in tables.items():
        record[name] = table
    return record
