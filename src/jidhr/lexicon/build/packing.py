"""Scores the stems of a draft, and lays them out as `jidhr.lexicon.format` describes."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon import format as layout
from jidhr.lexicon.build.affixes import compile_affixes
from jidhr.lexicon.build.drafting import Draft
from jidhr.lexicon.build.paradigms import Features, Indexes, Sense, numbered, run_starts
from jidhr.lexicon.build.scoring import compile_model
from jidhr.lexicon.build.sources import Weights
from jidhr.lexicon.build.spelling import unvowelled
from jidhr.lexicon.format import pack

Tables = dict[str, NDArray[Any]]

_LOAD = 0.85  # how full the hash table is


class Packed(NamedTuple):
    """The lexicon's tables, and how its entries stand to the rows of the draft."""

    tables: Tables
    best_rows: Indexes  # the row that gave each entry its score
    entry_of_row: Indexes


def _sieve(mixed_keys: NDArray[np.uint64]) -> NDArray[np.uint8]:
    bits = np.zeros(1 << layout.SIEVE_BITS, bool)
    bits[mixed_keys >> 64 - layout.SIEVE_BITS] = True
    return np.packbits(bits, bitorder="little")


def _slots(mixed_keys: NDArray[np.uint64]) -> NDArray[Any]:
    """Lay sorted keys out so that each is at its home slot, or as soon after it as it can be."""
    firsts = run_starts(mixed_keys)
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


def pack_lexicon(draft: Draft, weights: Weights) -> Packed:
    """Return the tables that the analyser needs for a root, a lemma or a stem."""
    paradigms, stems, scores = draft.paradigms, draft.stems, draft.scores(weights)
    lexemes, lexeme_of_sense = numbered((s.root, unvowelled(s.lemma)) for s in paradigms.senses)
    lexeme = lexeme_of_sense[paradigms.sense_of_row]
    _, grammar = numbered((s.word_class, s.takes, s.requires) for s in paradigms.shapes)
    reading = (lexeme << 8 | grammar[paradigms.shape_of_row]) << 16 | stems.spellings.astype(int)

    # Rows that differ only in their vowels make one entry, with the score of the best of them.
    order = np.argsort(stems.keys * np.uint64(layout.KEY_MIXER) + reading.astype(np.uint64))
    starts = run_starts(stems.keys[order], reading[order])
    steps = np.round(scores[order] * layout.SCORE_STEPS).astype(int)
    best = np.maximum.reduceat(steps << 32 | order, starts)
    rows, steps = best & 0xFFFFFFFF, best >> 32
    vowels = np.bitwise_or.reduceat(draft.vowels[order], starts)

    mixed_keys = stems.keys[rows] * np.uint64(layout.KEY_MIXER)
    ranking = np.lexsort((rows, -steps, mixed_keys))
    rows, steps, vowels = rows[ranking], steps[ranking], vowels[ranking]
    mixed_keys = mixed_keys[ranking]
    entry_of_row = np.empty_like(order)
    entry_of_row[order] = np.repeat(np.argsort(ranking), np.diff(starts, append=len(order)))

    outlines, outline_of_shape = numbered(
        (shape.word_class, shape.takes, shape.requires, shape.stem_length)
        for shape in paradigms.shapes
    )
    masks, mask_of_entry = np.unique(vowels, return_inverse=True)
    forms, form_of_entry = np.unique(
        mask_of_entry * len(outlines) + outline_of_shape[paradigms.shape_of_row[rows]],
        return_inverse=True,
    )
    assert len(forms) <= np.iinfo(layout.ENTRY["form"]).max
    columns = lexeme[rows], form_of_entry, stems.spellings[rows], steps
    form_rows = [(masks[form // len(outlines)], *outlines[form % len(outlines)]) for form in forms]
    packed = [(pack(root)[0], *pack(lemma)) for root, lemma in lexemes]
    affixes, affix_nodes, affix_labels = compile_affixes(weights)
    lexicon = as_one_record(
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
    tables = {"lexicon": lexicon, "affix_labels": affix_labels, "roots": roots}
    return Packed(tables, rows, entry_of_row)


def as_one_record(**tables: NDArray[Any]) -> NDArray[Any]:
    """Kernels pass a record as one pointer, which is quicker to compile and to run than arrays."""
    record = np.zeros(1, [(name, table.dtype, table.shape) for name, table in tables.items()])
    for name, table in tables.items():
        record[name] = table
    return record
