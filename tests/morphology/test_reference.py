"""A slow, plain reading of an unvowelled word, with strings, which the kernels must agree with."""

import re
from functools import cache
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import jidhr
from jidhr import sample
from jidhr.lexicon import format as layout
from jidhr.lexicon.build.affixes import affixes
from jidhr.lexicon.format import CODES, HAMZAS, IMPOSSIBLE, Slip, Takes, WordClass
from jidhr.lexicon.loading import load_lexicon
from jidhr.morphology import best_readings
from jidhr.text import Words

LEXICON = load_lexicon()[0]
MODEL = LEXICON["model"]
LETTERS = layout.LETTERS + HAMZAS + "ى"
RESPELLED = re.compile(r"(.)\1\1|اا|ءا|آ[ءئ]|ؤا$")  # which the kernels also read in other ways
REPAIRS = 1 << Slip.YEH_FOR_HAMZA | 1 << Slip.BARE_SEAT | 1 << Slip.LIGATURE_SWAPPED


@cache
def slots():
    """Return the keys in order, and where the entries of each begin and end."""
    keys, firsts = LEXICON["slots"]["mixed_key"], LEXICON["slots"]["first"]
    used = np.flatnonzero(keys != np.iinfo(np.uint64).max)
    return keys[used], firsts[used], firsts[used + 1]


def entries_of(stem):
    keys, firsts, stops = slots()
    mixed = np.uint64(layout.pack(stem)[0] * layout.KEY_MIXER % 2**64)
    at = min(keys.searchsorted(mixed), len(keys) - 1)
    return range(firsts[at], stops[at]) if keys[at] == mixed else []


def cuts_of(word):
    """Yield each proclitic and ending that the word has, with the stem that they leave."""
    listed, first_ending = affixes()
    before = [n for n in range(first_ending) if word[:-1].startswith(listed[n].typed)]
    after = [n for n in range(first_ending, len(listed)) if word.endswith(listed[n].typed)]
    for proclitic, ending in product(before, after):
        start = len(listed[proclitic].typed) - listed[proclitic].shared
        stop = len(word) - len(listed[ending].typed)
        first, offers = LEXICON["affixes"][proclitic], int(LEXICON["affixes"][ending]["offers"])
        if start < stop and not offers & first["excludes"] and not int(first["requires"]) & ~offers:
            yield proclitic, ending, word[start:stop] + listed[ending].restored


def slips_of(stem, spelling, needs):
    """Return what the writer did wrong, if a stem with this spelling was meant."""
    seats = [HAMZAS.index(letter) for letter in reversed(stem) if letter in HAMZAS]
    slips = {MODEL["hamza_slips"][seat, spelling >> 1 + 3 * n & 7] for n, seat in enumerate(seats)}
    if (stem[-1] in "ةى") != spelling & 1:
        last_letter_slips = {
            "ه": Slip.HEH_FOR_TEH,
            "ة": Slip.TEH_FOR_HEH,
            "ي": Slip.YEH_FOR_MAQSURA,
            "ى": Slip.MAQSURA_FOR_YEH,
        }
        is_inside = needs & (Takes.PRONOUN | Takes.NISBA)
        slips.add(Slip.FORBIDDEN if is_inside else last_letter_slips[stem[-1]])
    return slips


def listed_readings(proclitic, ending, stem, pattern=None):
    first, last = LEXICON["affixes"][[proclitic, ending]]
    needs, offers = (int(first[name] | last[name]) for name in ("needs", "offers"))
    for number in entries_of(pattern or stem) if len(stem) <= layout.LONGEST_STEM else []:
        entry = LEXICON["entries"][number]
        form = LEXICON["forms"][entry["form"]]
        if not needs & ~int(form["takes"]) and not int(form["requires"]) & ~offers:
            score = entry["score"] / layout.SCORE_STEPS
            score += first["scores"][form["word_class"]] + last["scores"][form["word_class"]]
            slips = slips_of(stem, int(entry["spelling"]), needs)
            score += sum(MODEL["slip_scores"][slip] for slip in slips)
            yield score, form["word_class"], (proclitic, ending, number)


def foreign_reading(proclitic, ending, stem):
    score = LEXICON["affixes"][proclitic]["scores"][WordClass.UNKNOWN]
    pairs = pairwise([0, *(CODES[letter] for letter in stem), 0])
    score += sum(MODEL["letter_pair_scores"][pair] for pair in pairs)
    return score, WordClass.UNKNOWN, (proclitic, ending, -1)


def new_derivations(proclitic, ending, stem):
    for places in combinations(range(len(stem)), 3):
        root = "".join(stem[at] for at in places)
        others = [CODES[letter] for at, letter in enumerate(stem) if at not in places]
        is_regular = set(others) <= {CODES[letter] for letter in "استمنويه"}
        if is_regular and MODEL["is_root"][layout.pack(root)[0]]:
            pattern = list(stem)
            for at, radical in zip(places, layout.RADICALS, strict=True):
                pattern[at] = radical
            yield from listed_readings(proclitic, ending, stem, "".join(pattern))


def plain_readings(word):
    """Return the score of each reading, by its proclitic, its ending and its entry."""
    cuts, listed = list(cuts_of(word)), affixes()[0]
    readings = [reading for cut in cuts for reading in listed_readings(*cut)]
    readings += [
        foreign_reading(*cut)
        for cut in cuts
        if not listed[cut[1]].typed and (cut[2] == word or len(cut[2]) > 2)
    ]
    if max(readings)[1] >= WordClass.WEB:
        readings += [reading for cut in cuts for reading in new_derivations(*cut)]
    return {name: score for score, _, name in sorted(readings) if score > IMPOSSIBLE / 2}


def check(word):
    if RESPELLED.search(word):
        return
    records = best_readings(Words.of([word]), 500).records
    as_typed = records[records["slips"] & REPAIRS == 0][::-1]
    names = as_typed[["proclitic", "ending", "entry"]].tolist()
    expected = plain_readings(word)
    assert dict(zip(names, as_typed["score"], strict=True)) == pytest.approx(expected, abs=1e-3)
    assert records["score"].tolist() == sorted(records["score"], reverse=True)
    assert best_readings(Words.of([word])).records["score"][0] == records["score"][0]


def test_real_words_are_read_as_the_plain_code_reads_them():
    text = " ".join(document.text for document in sample.documents()[::20])
    for word in sorted(set(re.findall("[ء-غف-ي]+", jidhr.normalize(text)))):
        check(word)


@example("", "الاي", "ة")
@given(
    st.sampled_from(["", "و", "ال", "وبال", "لل", "س", "أف"]),
    st.text(LETTERS.replace("ى", ""), min_size=1, max_size=7),
    st.sampled_from(["", "ة", "ى", "ها", "ته", "ات", "وهم", "ية"]),
)
def test_any_word_is_read_as_the_plain_code_reads_it(before, stem, after):
    check(before + stem + after)
