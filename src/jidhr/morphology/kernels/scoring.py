"""Looks a cut's stem up, scores each of its entries, and keeps the best readings."""

from typing import Any

import numpy as np

from jidhr._native import keys
from jidhr._native.kernel import as_int, inner_kernel
from jidhr.lexicon import format as layout
from jidhr.lexicon.format import Slip, Takes
from jidhr.morphology.kernels.records import (
    FIRST_RADICAL,
    Lexicon,
    Table,
)
from jidhr.morphology.kernels.repairs import is_worth_repair
from jidhr.morphology.kernels.vowels import vowel_slip

_HEH_CODE = layout.CODES["ه"]


@inner_kernel
def home(key: int, lexicon: Lexicon) -> int:
    """Return the slot at which to start looking for a key, or -1 if it is surely not there."""
    mixed = np.uint64(key) * np.uint64(layout.KEY_MIXER)
    bit = as_int(mixed >> np.uint64(64 - layout.SIEVE_BITS))
    if not lexicon.sieve[bit >> 3] >> (bit & 7) & 1:
        return -1
    return as_int((mixed >> 32) * np.uint64(len(lexicon.slots) - layout.SPARE_SLOTS) >> 32)


@inner_kernel
def find(key: int, slot: int, slots: Table) -> int:
    """Return a key's slot, looking from its home, or -1 if it has none."""
    mixed = np.uint64(key) * np.uint64(layout.KEY_MIXER)
    while slot >= 0 and slots[slot].mixed_key < mixed:
        slot += 1
    return slot if slot >= 0 and slots[slot].mixed_key == mixed else -1


@inner_kernel
def _slips(cut: Any, spelling: int, form: Any, needs: int, model: Any) -> int:
    """Return a bit for each slip that the writer made, if this spelling and form were meant."""
    slips = 0
    written, right = as_int(cut.spelling >> 1), spelling >> 1
    while written != right:
        slips |= 1 << model.hamza_slips[keys.last_seat(written), keys.last_seat(right)]
        written, right = keys.without_last_seat(written), keys.without_last_seat(right)
    if (cut.spelling ^ spelling) & 1:
        last = keys.last_letter(cut.key)
        last = keys.last_letter(as_int(cut.radicals)) if last >= FIRST_RADICAL else last
        if needs & (Takes.PRONOUN.value | Takes.NISBA.value):
            slips |= 1 << Slip.FORBIDDEN.value
        elif last == _HEH_CODE:
            slips |= 1 << (Slip.HEH_FOR_TEH.value if spelling & 1 else Slip.TEH_FOR_HEH.value)
        else:
            slips |= 1 << (
                Slip.YEH_FOR_MAQSURA.value if spelling & 1 else Slip.MAQSURA_FOR_YEH.value
            )
    return slips | 1 << vowel_slip(cut.vowels, form.vowels, form, needs) if cut.vowels else slips


@inner_kernel
def keep(
    cut: Any, entry: int, word_class: int, score: float, slips: int, best: Table, model: Any
) -> None:
    """Put a reading in its place among the best so far, if it is good enough."""
    slips |= cut.slips
    for slip in range(len(model.slip_scores) if slips > 1 else 0):
        score += model.slip_scores[slip] if slips >> slip & 1 else 0
    at, score = len(best) - 1, float(np.float32(score))  # as it is kept, so that ties are ties
    if score > best[at].score:
        while at > 0 and score > best[at - 1].score:
            best[at] = best[at - 1]
            at -= 1
        best[at] = cut
        kept = best[at]
        kept.entry, kept.word_class, kept.score, kept.slips = entry, word_class, score, slips


@inner_kernel
def keep_entries(cut: Any, best: Table, lexicon: Lexicon) -> None:
    """Keep each entry in a cut's slot that takes the cut's affixes."""
    slots, model = lexicon.slots, lexicon.model
    proclitic, ending = lexicon.affixes[cut.proclitic], lexicon.affixes[cut.ending]
    needs, offers = proclitic.needs | ending.needs, proclitic.offers | ending.offers
    for number in range(as_int(slots[cut.slot].first), as_int(slots[cut.slot + 1].first)):
        entry = lexicon.entries[number]
        score = entry.score / layout.SCORE_STEPS
        if score + proclitic.top_score + ending.top_score <= best[-1].score:
            break
        form = lexicon.forms[entry.form]
        if (needs & ~form.takes) | (form.requires & ~offers) == 0:
            score = score + proclitic.scores[form.word_class] + ending.scores[form.word_class]
            if not is_worth_repair(cut.slips, as_int(form.word_class), score):
                continue
            slips = _slips(cut, as_int(entry.spelling), form, needs, model)
            keep(cut, number, as_int(form.word_class), score, slips, best, model)
