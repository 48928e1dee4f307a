"""The analyser's loops: cut a word every way, look each stem up, and keep the best readings.

A typed letter is held as its distance from BEFORE_LETTERS.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import as_int, inner_kernel, lean_kernel, prefetch
from jidhr.lexicon import format as layout
from jidhr.lexicon.format import BEFORE_LETTERS, IMPOSSIBLE, Slip, Takes, WordClass
from jidhr.text.characters import DAGGER_ALIF, FATHATAN, SUKUN

Table = NDArray[Any]
Lexicon = Any  # the one record whose fields are the tables


# A cut of a word, which becomes a reading once it has an entry (-1 if unknown) and a score. `key`,
# `spelling` and `vowels` are its stem's, as typed, and `radicals` are those of a new derivation.
READING = np.dtype(
    [
        ("key", "i8"),
        ("vowels", "i8"),
        ("score", "f4"),
        ("word", "i4"),
        ("slot", "i4"),
        ("entry", "i4"),
        ("slips", "i4"),
        ("spelling", "i4"),
        ("radicals", "i4"),
        ("proclitic", "u2"),
        ("ending", "u2"),
        ("start", "u1"),
        ("stop", "u1"),
        ("word_class", "u1"),
    ],
    align=True,
)

ROOT, LEMMA, STEM = range(3)

_NEWLINE = ord("\n")
_LAST_ARABIC = 0x8FF
_LONGEST_WORD = 24  # Anything longer is unknown.
MOST_CUTS, SPARE_BYTES = 96, 2 * _LONGEST_WORD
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
        if previous == letter == _TEH_MARBUTA:  # جميلةة
            continue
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
        elif previous == _MADDA and letter in (_HAMZA, _HAMZA_ON_YEH):  # جآء is جاء.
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
    """Return the marks of a stem that tell its readings apart, packed as a form's are."""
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
def _slips(cut: Any, spelling: int, form: Any, needs: int, model: Any) -> int:
    """Return a bit for each slip that the writer made, if this spelling and form were meant."""
    slips = 0
    typed, right = cut.spelling >> 1, spelling >> 1
    while typed != right:
        slips |= 1 << model.hamza_slips[typed & 7, right & 7]
        typed, right = typed >> 3, right >> 3
    if (cut.spelling ^ spelling) & 1:
        if needs & (Takes.PRONOUN.value | Takes.NISBA.value):
            slips |= 1 << Slip.FORBIDDEN.value
        elif cut.key & 31 == _HEH_CODE:
            slips |= 1 << (Slip.HEH_FOR_TEH.value if spelling & 1 else Slip.TEH_FOR_HEH.value)
        else:
            slips |= 1 << (
                Slip.YEH_FOR_MAQSURA.value if spelling & 1 else Slip.MAQSURA_FOR_YEH.value
            )
    is_verb = WordClass.PERFECT.value <= form.word_class <= WordClass.IMPERATIVE.value
    may_end_in_tanwin = not is_verb and not needs & Takes.PRONOUN.value
    clashes = cut.vowels & ~(form.vowels | (_HAS_TANWIN if may_end_in_tanwin else 0))
    if clashes:
        slips |= 1 << (
            Slip.OTHER_VOWEL.value if clashes & ~_EVERY_NO_SHADDA else Slip.SHADDA_OMITTED.value
        )
    return slips


@inner_kernel
def _keep(
    cut: Any, entry: int, word_class: int, score: float, slips: int, best: Table, model: Any
) -> None:
    """Put a reading in its place among the best so far, if it is good enough."""
    slips |= cut.slips
    for slip in range(len(model.slip_scores) if slips > 1 else 0):
        score += model.slip_scores[slip] if slips >> slip & 1 else 0
    at = len(best) - 1
    if score > best[at].score:
        while at > 0 and score > best[at - 1].score:
            best[at] = best[at - 1]
            at -= 1
        best[at] = cut
        kept = best[at]
        kept.entry, kept.word_class, kept.score, kept.slips = entry, word_class, score, slips


@inner_kernel
def _home(key: int, lexicon: Lexicon) -> int:
    """Return the slot at which to start looking for a key, or -1 if it is surely not there."""
    mixed = np.uint64(key) * np.uint64(layout.KEY_MIXER)
    bit = as_int(mixed >> np.uint64(64 - layout.SIEVE_BITS))
    if not lexicon.sieve[bit >> 3] >> (bit & 7) & 1:
        return -1
    return as_int((mixed >> 32) * np.uint64(len(lexicon.slots) - layout.SPARE_SLOTS) >> 32)


@inner_kernel
def _find(key: int, slot: int, slots: Table) -> int:
    """Return a key's slot, looking from its home, or -1 if it has none."""
    mixed = np.uint64(key) * np.uint64(layout.KEY_MIXER)
    while slot >= 0 and slots[slot].mixed_key < mixed:
        slot += 1
    return slot if slot >= 0 and slots[slot].mixed_key == mixed else -1


@inner_kernel
def _keep_entries(cut: Any, best: Table, lexicon: Lexicon) -> None:
    """Keep each entry in a cut's slot that takes the cut's affixes."""
    slots, model = lexicon.slots, lexicon.model
    proclitic, ending = lexicon.affixes[cut.proclitic], lexicon.affixes[cut.ending]
    needs = proclitic.needs | ending.needs
    for number in range(as_int(slots[cut.slot].first), as_int(slots[cut.slot + 1].first)):
        entry = lexicon.entries[number]
        score = entry.score / layout.SCORE_STEPS
        if score + proclitic.top_score + ending.top_score <= best[-1].score:
            break
        form = lexicon.forms[entry.form]
        if needs & ~form.takes == 0:
            score += proclitic.scores[form.word_class] + ending.scores[form.word_class]
            slips = _slips(cut, as_int(entry.spelling), form, needs, model)
            _keep(cut, number, as_int(form.word_class), score, slips, best, model)


@inner_kernel
def _keep_unknown(cut: Any, letters: Table, best: Table, lexicon: Lexicon) -> None:
    """Read all that follows a cut's proclitic as an unknown word, by how foreign it looks."""
    model, before = lexicon.model, 0
    score = np.float64(lexicon.affixes[cut.proclitic].scores[WordClass.UNKNOWN.value])
    for at in range(cut.start, len(letters) + 1):
        code = _CODES[letters[at]] if at < len(letters) else 0
        score, before = score + model.letter_pair_scores[before, code], code
        if score <= best[-1].score:  # It only falls from here.
            return
    # Vowels must not count against the listed readings alone.
    slips = (1 << Slip.OTHER_VOWEL.value) * (cut.vowels != 0)
    _keep(cut, as_int(-1), as_int(WordClass.UNKNOWN.value), score, slips, best, model)


@inner_kernel
def _keep_guesses(cut: Any, best: Table, lexicon: Lexicon) -> None:
    """Read a stem as a new derivation: put stand-ins for any three letters that make a root."""
    key, size, radical = cut.key, 0, 0
    while key >> size:
        radical |= (~_ADDED_LETTERS >> (key >> size & 31) & 1) << size
        size += 5
    for first in range(size - 5, 5, -5):
        for second in range(first - 5, 0, -5):
            for third in range(second - 5, -5, -5):
                places = 31 << first | 31 << second | 31 << third
                if radical & ~places:
                    continue
                cut.radicals = (
                    (key >> first & 31) << 10 | (key >> second & 31) << 5 | key >> third & 31
                )
                if lexicon.model.is_root[cut.radicals]:
                    cut.key = key & ~places | _FIRST_RADICAL << first
                    cut.key |= _FIRST_RADICAL + 1 << second | _FIRST_RADICAL + 2 << third
                    cut.slot = _find(cut.key, _home(cut.key, lexicon), lexicon.slots)
                    if cut.slot >= 0:
                        _keep_entries(cut, best, lexicon)
        if radical >> first & 1:  # No root can start later than this letter.
            break


@inner_kernel
def _cut_endings(
    letters: Table, number: int, start: int, cuts: Table, count: int, lexicon: Lexicon
) -> int:
    """Add a cut for each ending that may follow the proclitic `number`. Return the new count."""
    nodes, node, excluded = lexicon.affix_nodes, 1, lexicon.affixes[number].excludes
    key = hamzas = 0
    for at in range(start, min(len(letters), start + layout.LONGEST_STEM)):
        code = _CODES[letters[at]]
        key = key << 5 | code
        hamzas = hamzas << 3 | _HAMZA_NUMBERS[letters[at]] if code == 1 else hamzas
    for stop in range(len(letters), start, -1):
        last = letters[stop - 1]
        for at in range(nodes[node].first, nodes[node].stop):
            ending = lexicon.affixes[at]
            if ending.needs & excluded or count == len(cuts):
                continue
            cut = cuts[count]
            cut.proclitic, cut.ending, cut.start, cut.stop = number, at, start, stop
            cut.key = key << 5 * ending.restored_length | ending.restored_key
            cut.spelling = hamzas << 3 * ending.restored_hamzas + 1 | ending.restored_spelling
            if ending.restored_length == 0:
                cut.spelling |= last in (_TEH_MARBUTA, _MAQSURA)
            if stop - start + ending.restored_length > layout.LONGEST_STEM:
                cut.key = 0  # which no stem has
            count += 1
        node = nodes[node].next[last]
        if node == 0:
            break
        if stop - start <= layout.LONGEST_STEM:
            key, hamzas = key >> 5, hamzas >> 3 * (key & 31 == 1)
    return count


@inner_kernel
def _cut(letters: Table, cuts: Table, lexicon: Lexicon) -> int:
    """Fill `cuts` with each way to cut a word into proclitic, stem and ending. Return how many."""
    nodes, node, count = lexicon.affix_nodes, 0, as_int(0)
    for at in range(len(letters)):
        for number in range(as_int(nodes[node].first), as_int(nodes[node].stop)):
            start = at - lexicon.affixes[number].shared
            count = _cut_endings(letters, number, start, cuts, count, lexicon)
        node = nodes[node].next[letters[at]]
        if node == 0:
            break
    return count


@inner_kernel
def _keep_cuts(letters: Table, cuts: Table, best: Table, lexicon: Lexicon) -> None:
    """Keep the readings of all the cuts. Each step asks for memory that only the next one reads."""
    for at in range(len(cuts)):
        cuts[at].slot = _home(cuts[at].key, lexicon)
        prefetch(lexicon.slots, cuts[at].slot)
    for at in range(len(cuts)):
        cuts[at].slot = _find(cuts[at].key, cuts[at].slot, lexicon.slots)
        prefetch(lexicon.entries, lexicon.slots[cuts[at].slot].first)
    for at in range(len(cuts)):
        if cuts[at].slot >= 0:
            _keep_entries(cuts[at], best, lexicon)
    for at in range(len(cuts)):
        start, has_ending = cuts[at].start, cuts[at].stop < len(letters)
        if not has_ending and (start == 0 or len(letters) - start > 2):
            _keep_unknown(cuts[at], letters, best, lexicon)
    for at in range(len(cuts) if best[0].word_class >= WordClass.WEB.value else 0):
        _keep_guesses(cuts[at], best, lexicon)


@lean_kernel
def read_words(
    units: Table,
    starts: Table,
    ends: Table,
    most: int,
    tables: Table,
    readings: Table,
    spare: Table,
) -> tuple[int, int]:
    """Fill `readings` with up to `most` for each word, best first.

    Return their number, and how many units one part of them all may need. `readings` ends in
    MOST_CUTS records to work in, and `spare` has SPARE_BYTES.
    """
    lexicon, cuts = tables[0], readings[-MOST_CUTS:]
    letters, marks = spare[:_LONGEST_WORD], spare[_LONGEST_WORD:]
    count = room = 0
    for word in range(len(starts)):
        best = readings[count : count + most]
        for at in range(most):
            best[at].score = IMPOSSIBLE / 2
        way = ways = as_int(_AS_TYPED)
        while way <= ways & (2 * _RUNS_TO_TWO - 1):
            if way & ways:
                length, seen = _respell(units[starts[word] : ends[word]], way, letters, marks)
                slip = Slip.QURANIC.value if way == _QURANIC else Slip.STRETCHED.value
                if way == _AS_TYPED:
                    ways, slip = seen, Slip.DAGGER_IGNORED.value * (seen & _DAGGER > 0)
                cut_count = _cut(letters[:length], cuts, lexicon)
                for at in range(cut_count):
                    cut = cuts[at]
                    cut.word, cut.slips, cut.radicals, cut.vowels = word, 1 << slip, 0, 0
                    cut.key *= not seen & _FOREIGN
                    if seen & _VOWELS:
                        cut.vowels = _pack_vowels(marks, cut.start, cut.stop, length)
                _keep_cuts(letters[:length], cuts[:cut_count], best, lexicon)
            way <<= 1
        for at in range(most):
            if best[at].score > IMPOSSIBLE / 2:
                count, room = count + 1, room + layout.LONGEST_STEM + 2 + ends[word] - starts[word]
                prefetch(lexicon.lexemes, lexicon.entries[best[at].entry].lexeme)
    return count, room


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
    if reading.entry < 0:  # An unknown word is its own lemma and stem, less its proclitic.
        letters, is_arabic = 0, BEFORE_LETTERS <= units[0] <= _LAST_ARABIC
        for unit in units[: len(units) if part != ROOT and is_arabic else 0]:
            if not (FATHATAN <= unit <= SUKUN or unit == DAGGER_ALIF):
                out[size] = unit
                size, letters = size + (letters >= reading.start), letters + 1
        return size
    entry, ending = lexicon.entries[reading.entry], lexicon.affixes[reading.ending]
    lexeme, stem_length = lexicon.lexemes[entry.lexeme], lexicon.forms[entry.form].stem_length
    is_nisba = ending.needs == Takes.NISBA.value
    if part == ROOT:
        key, spelling = as_int(lexeme.root), as_int(_ROOT_SPELLING)
    elif is_nisba or (part == STEM and stem_length > 0):
        key, spelling = reading.key, as_int(entry.spelling)
    else:
        key, spelling = as_int(lexeme.lemma), as_int(lexeme.spelling)
    end = _write_packed(key, spelling, as_int(reading.radicals), out, size)
    if part != ROOT and is_nisba:
        end -= ending.restored_length - 1
        out[end - 1] = _YEH_UNIT
    elif part == STEM and stem_length > 0:
        end = min(end, size + stem_length)
    elif part == STEM and end - size > 3 and reading.word_class != WordClass.NAME.value:
        end -= out[end - 1] == _TEH_MARBUTA_UNIT
    return end


@lean_kernel
def write_part(
    units: Table,
    starts: Table,
    ends: Table,
    part: int,
    tables: Table,
    readings: Table,
    out: Table,
    bounds: Table,
) -> int:
    """Write the ROOT, LEMMA or STEM of each reading as a line of `out`, and return its size."""
    size = bounds[0] = as_int(0)
    for number in range(len(readings)):
        reading = readings[number]
        word = units[starts[reading.word] : ends[reading.word]]
        size = _write(part, reading, word, tables[0], out, size) + 1
        out[size - 1], bounds[number + 1] = _NEWLINE, size
    return size
