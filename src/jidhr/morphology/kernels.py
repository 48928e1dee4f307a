"""The analyser's loops: cut a word every way, look each stem up, and keep the best readings.

`jidhr.layout` describes the tables. A typed letter is held as its distance from BEFORE_LETTERS.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr import layout
from jidhr.characters import DAGGER_ALIF, FATHATAN, SUKUN
from jidhr.kernel import inner_kernel, kernel
from jidhr.layout import BEFORE_LETTERS, IMPOSSIBLE, Slip, Takes, WordClass

Table = NDArray[Any]


class Lexicon(NamedTuple):
    """The tables that the kernels read."""

    slots: Table
    entries: Table
    lexemes: Table
    forms: Table
    affixes: Table
    affix_nodes: Table
    model: Table


# `key` and `spelling` are the stem's, and `radicals` are those of a new derivation.
READING = np.dtype(
    [
        ("key", "i8"),
        ("vowels", "i8"),
        ("score", "f4"),
        ("word", "i4"),
        ("entry", "i4"),
        ("slips", "i4"),
        ("spelling", "i4"),
        ("radicals", "i4"),
        ("proclitic", "u2"),
        ("ending", "u2"),
        ("start", "u1"),
        ("word_class", "u1"),
    ],
    align=True,
)

ROOT, LEMMA, STEM = range(3)

_NEWLINE = ord("\n")
_LONGEST_WORD = 24  # Anything longer is unknown.
_ALIF, _MADDA, _HAMZA, _WAW, _MAQSURA, _TEH_MARBUTA = (ord(x) - BEFORE_LETTERS for x in "اآءوىة")
_HAMZA_ON_YEH, _YEH_UNIT, _TEH_MARBUTA_UNIT = ord("ئ") - BEFORE_LETTERS, ord("ي"), ord("ة")
_TYPED = [chr(BEFORE_LETTERS + letter) for letter in range(layout.TYPED_LETTERS)]
_CODES = np.array([layout.CODES.get(letter, 0) for letter in _TYPED], np.int8)
_HAMZA_NUMBERS = np.array([layout.HAMZAS.find(letter) for letter in _TYPED], np.int8)
_LETTER_UNITS = np.array([ord(letter) for letter in " " + layout.LETTERS], np.int32)
_HAMZA_UNITS = np.array([ord(letter) for letter in layout.HAMZAS], np.int32)
_HEH_CODE, _FIRST_RADICAL = layout.CODES["ه"], layout.CODES[layout.RADICALS[0]]
_ROOT_SPELLING = layout.pack("ءءءء")[1]
_ADDED_LETTERS = sum(1 << layout.CODES[letter] for letter in "استمنويه")  # by regular patterns

_TANWIN = 1 << 6
_SHORT = [layout.FATHA_BIT, layout.DAMMA_BIT, layout.KASRA_BIT]
_MARK_BITS = np.array(
    [*(bit | _TANWIN for bit in _SHORT), *_SHORT, layout.SHADDA_BIT, layout.SUKUN_BIT], np.int8
)
_DOUBLING = layout.SHADDA_BIT | layout.NO_SHADDA_BIT
_EVERY_NO_SHADDA = sum(layout.NO_SHADDA_BIT << 6 * at for at in range(layout.VOWELLED_LETTERS))
_HAS_TANWIN = 1 << 6 * layout.VOWELLED_LETTERS

# The ways to respell a word before reading it, and then what else can be seen in one.
_AS_TYPED, _QURANIC, _RUNS_TO_ONE, _RUNS_TO_TWO, _DAGGER, _VOWELS, _FOREIGN = (
    1 << n for n in range(7)
)


@inner_kernel
def _respell(units: Table, way: int, letters: Table, marks: Table) -> tuple[int, int]:
    """Write a word's letters and their marks. Return how many, and what was seen in the word."""
    length = run = previous = 0
    seen = _AS_TYPED
    for at in range(len(units)):
        letter, is_last = units[at] - BEFORE_LETTERS, at == len(units) - 1
        if FATHATAN <= units[at] <= SUKUN:
            marks[length - 1] |= _MARK_BITS[units[at] - FATHATAN]
            seen |= _VOWELS
            continue
        if previous == _TEH_MARBUTA:  # Another word has been run into this one.
            break
        if units[at] == DAGGER_ALIF:
            seen |= 0 if is_last else _QURANIC | _DAGGER
            if way != _QURANIC or is_last:
                continue
            length -= previous == _MAQSURA or (previous == _WAW and marks[length - 1] == 0)
            letter = _ALIF
        elif not 0 < letter < len(_CODES) or _CODES[letter] == 0:
            letter, seen = 0, seen | _FOREIGN
        elif previous == _HAMZA and letter == _ALIF and not is_last:  # ءامن is آمن.
            seen |= _QURANIC
            length, letter = (length - 1, _MADDA) if way == _QURANIC else (length, letter)
        elif previous == _MADDA and (letter == _HAMZA or letter == _HAMZA_ON_YEH):  # جآء is جاء.
            seen |= _QURANIC
            letters[length - 1] = _ALIF if way == _QURANIC else _MADDA
        run, previous = (run + 1 if letter == previous else 1), letter
        if run > 2 or (run == 2 and letter == _ALIF):
            seen |= _RUNS_TO_ONE | _RUNS_TO_TWO
            if way >= _RUNS_TO_ONE:
                length -= way == _RUNS_TO_ONE and run == 3 and letter != _ALIF
                continue
        if length < _LONGEST_WORD:
            letters[length], marks[length] = letter, 0
            length += 1
    return length, seen | (_FOREIGN if length == _LONGEST_WORD else 0)


@inner_kernel
def _pack_vowels(marks: Table, start: int, stop: int, length: int) -> int:
    """Return the marks of a stem that tell its readings apart, as `jidhr.layout` packs them."""
    vowels = 0
    for at in range(start, min(stop, start + layout.VOWELLED_LETTERS)):
        bits = marks[at] & ~_TANWIN
        if bits and not bits & layout.SHADDA_BIT:
            bits |= layout.NO_SHADDA_BIT
        if at == start:  # The word before it may double the first letter,
            bits &= ~_DOUBLING
        if at == stop - 1:  # and the sentence decides the last vowel.
            bits &= _DOUBLING
        vowels |= bits << 6 * (at - start)
    return vowels | (
        _HAS_TANWIN if (marks[length - 1] | marks[max(length - 2, 0)]) & _TANWIN else 0
    )


@inner_kernel
def _slips(trial: Any, spelling: int, form: Any, needs: int, model: Any) -> int:
    """Return a bit for each slip that the writer made, if this spelling and form were meant."""
    slips = 0
    typed, right = trial.spelling >> 1, spelling >> 1
    while typed != right:
        slips |= 1 << model.hamza_slips[typed & 7, right & 7]
        typed, right = typed >> 3, right >> 3
    if (trial.spelling ^ spelling) & 1:
        if needs & (Takes.PRONOUN.value | Takes.NISBA.value):
            slips |= 1 << Slip.FORBIDDEN.value
        elif trial.key & 31 == _HEH_CODE:
            slips |= 1 << (Slip.HEH_FOR_TEH.value if spelling & 1 else Slip.TEH_FOR_HEH.value)
        else:
            slips |= 1 << (
                Slip.YEH_FOR_MAQSURA.value if spelling & 1 else Slip.MAQSURA_FOR_YEH.value
            )
    is_verb = WordClass.PERFECT.value <= form.word_class <= WordClass.IMPERATIVE.value
    may_end_in_tanwin = not is_verb and not needs & Takes.PRONOUN.value
    clashes = trial.vowels & ~(form.vowels | (_HAS_TANWIN if may_end_in_tanwin else 0))
    if clashes:
        slips |= 1 << (
            Slip.OTHER_VOWEL.value if clashes & ~_EVERY_NO_SHADDA else Slip.SHADDA_OMITTED.value
        )
    return slips


@inner_kernel
def _keep(
    trial: Any, entry: int, word_class: int, score: float, slips: int, best: Table, model: Any
) -> None:
    """Put a reading in its place among the best so far, if it is good enough."""
    slips |= trial.slips
    for slip in range(len(model.slip_scores) if slips else 0):
        score += model.slip_scores[slip] if slips >> slip & 1 else 0
    at = len(best) - 1
    if score > best[at].score:
        while at > 0 and score > best[at - 1].score:
            best[at] = best[at - 1]
            at -= 1
        best[at] = trial
        kept = best[at]
        kept.entry, kept.word_class, kept.score, kept.slips = entry, word_class, score, slips


@inner_kernel
def _look_up(trial: Any, best: Table, lexicon: Lexicon) -> None:
    """Keep each entry of the trial's key that takes the trial's affixes."""
    slots, model = lexicon.slots, lexicon.model[0]
    mixed = np.uint64(trial.key) * np.uint64(layout.KEY_MIXER)
    slot = np.int64((mixed >> 32) * np.uint64(len(slots) - layout.SPARE_SLOTS) >> 32)
    while slots[slot].mixed_key < mixed:
        slot += 1
    if slots[slot].mixed_key != mixed:
        return
    proclitic, ending = lexicon.affixes[trial.proclitic], lexicon.affixes[trial.ending]
    needs = proclitic.needs | ending.needs
    for number in range(np.int64(slots[slot].first), np.int64(slots[slot + 1].first)):
        entry = lexicon.entries[number]
        score = entry.score / layout.SCORE_STEPS
        if score + proclitic.top_score + ending.top_score <= best[-1].score:
            break
        form = lexicon.forms[entry.form]
        if needs & ~form.takes == 0:
            score += proclitic.scores[form.word_class] + ending.scores[form.word_class]
            slips = _slips(trial, np.int64(entry.spelling), form, needs, model)
            _keep(trial, number, np.int64(form.word_class), score, slips, best, model)


@inner_kernel
def _guess(trial: Any, best: Table, lexicon: Lexicon) -> None:
    """Read a stem as a new derivation: put stand-ins for any three letters that make a root."""
    key, size, radical = trial.key, 0, 0
    while key >> size:
        radical |= (~_ADDED_LETTERS >> (key >> size & 31) & 1) << size
        size += 5
    for first in range(10, size, 5):
        for second in range(5, first, 5):
            for third in range(0, second, 5):
                places = 31 << first | 31 << second | 31 << third
                root = (key >> first & 31) << 10 | (key >> second & 31) << 5 | key >> third & 31
                if radical & ~places == 0 and lexicon.model[0].is_root[root]:
                    trial.radicals = root
                    trial.key = key & ~places | _FIRST_RADICAL << first
                    trial.key |= _FIRST_RADICAL + 1 << second | _FIRST_RADICAL + 2 << third
                    _look_up(trial, best, lexicon)


@inner_kernel
def _cut_endings(
    letters: Table,
    marks: Table,
    length: int,
    seen: int,
    guesses: bool,
    trial: Any,
    best: Table,
    lexicon: Lexicon,
) -> None:
    """Try each ending that the word may have, with the stem that it leaves."""
    nodes, start, node = lexicon.affix_nodes, trial.start, 1
    proclitic = lexicon.affixes[trial.proclitic]
    for stop in range(length, start, -1):
        for number in range(nodes[node].first, nodes[node].stop):
            ending = lexicon.affixes[number]
            size = stop - start + ending.restored_length
            if size > layout.LONGEST_STEM or proclitic.excludes & ending.needs:
                continue
            key = spelling = letter = 0
            for at in range(start, start + size):
                letter = letters[at] if at < stop else ending.restored[at - stop]
                key = key << 5 | _CODES[letter]
                if _CODES[letter] == 1:
                    spelling = spelling << 3 | _HAMZA_NUMBERS[letter]
            trial.key, trial.ending, trial.radicals = key, number, 0
            trial.spelling = spelling << 1 | (letter == _TEH_MARBUTA or letter == _MAQSURA)
            trial.vowels = _pack_vowels(marks, start, stop, length) if seen & _VOWELS else 0
            if guesses:
                _guess(trial, best, lexicon)
            else:
                _look_up(trial, best, lexicon)
        node = nodes[node].next[letters[stop - 1]]
        if node == 0:
            break


@inner_kernel
def _cut_proclitics(
    letters: Table,
    marks: Table,
    length: int,
    seen: int,
    guesses: bool,
    trial: Any,
    best: Table,
    lexicon: Lexicon,
) -> None:
    """Try each proclitic that the word may have, before a listed stem and before an unknown one."""
    nodes, model, node = lexicon.affix_nodes, lexicon.model[0], 0
    for cut in range(length):
        for number in range(nodes[node].first, nodes[node].stop):
            proclitic = lexicon.affixes[number]
            trial.proclitic, trial.start = number, cut - proclitic.shared
            if not seen & _FOREIGN:
                _cut_endings(letters, marks, length, seen, guesses, trial, best, lexicon)
            score = np.float64(proclitic.scores[WordClass.UNKNOWN.value])
            if score > IMPOSSIBLE and not guesses and (cut == 0 or length - cut > 2):
                before = 0
                for at in range(cut, length + 1):
                    code = _CODES[letters[at]] if at < length else 0
                    score, before = score + model.letter_pair_scores[before, code], code
                # Vowels must not count against the listed readings alone.
                slips = (1 << Slip.OTHER_VOWEL.value) * (seen & _VOWELS > 0)
                trial.ending = nodes[1].first
                _keep(
                    trial,
                    np.int64(-1),
                    np.int64(WordClass.UNKNOWN.value),
                    score,
                    slips,
                    best,
                    model,
                )
        node = nodes[node].next[letters[cut]]
        if node == 0:
            break


@inner_kernel
def _read(
    units: Table, letters: Table, marks: Table, trial: Any, best: Table, lexicon: Lexicon
) -> None:
    """Fill `best` with the readings of one word, in each way of spelling it that may be meant."""
    for kept in range(len(best)):
        best[kept].score = IMPOSSIBLE / 2
    for guesses in (False, True):
        way = seen = np.int64(_AS_TYPED)
        while way <= _RUNS_TO_TWO:
            if way & seen:
                length, seen_now = _respell(units, way, letters, marks)
                seen = seen_now if way == _AS_TYPED else seen
                if way == _AS_TYPED:
                    trial.slips = (1 << Slip.DAGGER_IGNORED.value) * (seen & _DAGGER > 0)
                else:
                    trial.slips = 1 << (
                        Slip.QURANIC.value if way == _QURANIC else Slip.STRETCHED.value
                    )
                _cut_proclitics(letters, marks, length, seen_now, guesses, trial, best, lexicon)
            way <<= 1
        if best[0].word_class < WordClass.WEB.value:
            break


@inner_kernel
def _write_packed(key: int, spelling: int, radicals: int, out: Table, size: int) -> int:
    """Append the letters of a packed stem to `out`, and return its new size."""
    length = 0
    while key >> 5 * length:
        length += 1
    hamzas = spelling >> 1
    for at in range(size + length - 1, size - 1, -1):
        code, key = key & 31, key >> 5
        if code >= _FIRST_RADICAL:
            code = radicals >> 5 * (_FIRST_RADICAL + 2 - code) & 31
        out[at] = _HAMZA_UNITS[hamzas & 7] if code == 1 else _LETTER_UNITS[code]
        hamzas >>= 3 * (code == 1)
    if spelling & 1:
        last = size + length - 1
        out[last] = BEFORE_LETTERS + (_MAQSURA if out[last] == _YEH_UNIT else _TEH_MARBUTA)
    return size + length


@inner_kernel
def _write(part: int, reading: Any, units: Table, lexicon: Lexicon, out: Table, size: int) -> int:
    """Append a reading's ROOT, LEMMA or STEM to `out`, and return its new size."""
    if reading.entry < 0:
        skipped = 0
        for unit in units[: len(units) * (part != ROOT and BEFORE_LETTERS < units[0] < 0x700)]:
            if not (FATHATAN <= unit <= SUKUN or unit == DAGGER_ALIF):
                out[size] = unit
                size, skipped = size + (skipped >= reading.start), skipped + 1
        return size
    entry, ending = lexicon.entries[reading.entry], lexicon.affixes[reading.ending]
    lexeme, stem_length = lexicon.lexemes[entry.lexeme], lexicon.forms[entry.form].stem_length
    is_nisba = ending.needs == Takes.NISBA.value
    if part == ROOT:
        key, spelling = np.int64(lexeme.root), np.int64(_ROOT_SPELLING)
    elif is_nisba or (part == STEM and stem_length > 0):
        key, spelling = reading.key, np.int64(entry.spelling)
    else:
        key, spelling = np.int64(lexeme.lemma), np.int64(lexeme.spelling)
    end = _write_packed(key, spelling, np.int64(reading.radicals), out, size)
    if part != ROOT and is_nisba:
        end -= ending.restored_length - 1
        out[end - 1] = _YEH_UNIT
    elif part == STEM and stem_length > 0:
        end = min(end, size + stem_length)
    elif part == STEM and end - size > 3 and reading.word_class != WordClass.NAME.value:
        end -= out[end - 1] == _TEH_MARBUTA_UNIT
    return end


@kernel
def analyze(
    units: Table, starts: Table, ends: Table, most: int, lexicon: Lexicon
) -> tuple[Table, Table, Table]:
    """Return up to `most` readings of each word, best first, and the text of their three parts.

    Each part is a line. That of part `p` of reading `r` runs from `bounds[p, r]` to the next bound.
    """
    readings = np.empty(len(starts) * most + 1, READING)
    letters, marks = np.empty(_LONGEST_WORD, np.uint8), np.empty(_LONGEST_WORD, np.uint8)
    count = room = 0
    for word in range(len(starts)):
        trial, best = readings[-1], readings[count : count + most]
        trial.word = word
        _read(units[starts[word] : ends[word]], letters, marks, trial, best, lexicon)
        for kept in range(most):
            if best[kept].score > IMPOSSIBLE / 2:
                length = layout.LONGEST_STEM if best[kept].entry >= 0 else ends[word] - starts[word]
                count, room = count + 1, room + 3 * (length + 2)
    out, bounds, size = np.empty(room, np.uint32), np.empty((3, count + 1), np.int32), np.int64(0)
    for part in range(3):
        for number in range(count):
            reading = readings[number]
            bounds[part, number] = size
            word_units = units[starts[reading.word] : ends[reading.word]]
            size = _write(part, reading, word_units, lexicon, out, size) + 1
            out[size - 1] = _NEWLINE
        bounds[part, count] = size
    return readings[:count], out[:size], bounds
