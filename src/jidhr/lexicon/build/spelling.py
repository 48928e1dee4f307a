"""Spelling rules for vowelled words, in which digits may stand for radicals."""

import re
import unicodedata
from functools import cache

from jidhr.lexicon import format as layout
from jidhr.text import characters

FATHATAN, DAMMATAN, KASRATAN, FATHA, DAMMA, KASRA, SHADDA, SUKUN = map(
    chr, range(characters.FATHATAN, characters.SUKUN + 1)
)
MARKS = FATHATAN + DAMMATAN + KASRATAN + FATHA + DAMMA + KASRA + SHADDA + SUKUN
UNSEATED = "\N{ARABIC LETTER HIGH HAMZA}"  # a radical hamza, until its seat is chosen

_NO_MARKS = dict.fromkeys(map(ord, MARKS))
_LETTER = re.compile(f"([^{MARKS}])([{MARKS}]*)")
_SHORT_VOWELS = str.maketrans(FATHATAN + DAMMATAN + KASRATAN, FATHA + DAMMA + KASRA, SHADDA + SUKUN)
_VOWEL_BITS = {FATHA: layout.FATHA_BIT, DAMMA: layout.DAMMA_BIT, KASRA: layout.KASRA_BIT}
_ANY_VOWEL = layout.FATHA_BIT | layout.DAMMA_BIT | layout.KASRA_BIT | layout.SUKUN_BIT
_VOWEL_THEN_SHADDA = re.compile(f"([{FATHATAN}-{KASRA}]){SHADDA}")
# What one dictionary writes and another leaves out.
_OPTIONAL_MARKS = re.compile(
    f"[{SUKUN}{FATHATAN}-{KASRATAN}]|{FATHA}(?=[اىة])|{KASRA}(?=ي)|{DAMMA}(?=و)"
    f"|(?<=^[اإ]){KASRA}|(?<=^أ){FATHA}|[{FATHA}-{KASRA}]$"
)
_FATHA_ON_ALIF = re.compile(f"(?<=.)ا{FATHA}")  # as Arramooz writes صَلاَة
_LONG_VOWELS = dict.fromkeys("اىة", FATHA)
_ROOT_LETTERS = str.maketrans("أإآؤئى", "ءءءءءي")


def unvowelled(word: str) -> str:
    """Return `word` without its marks."""
    return word.translate(_NO_MARKS)


@cache
def skeleton(word: str) -> str:
    """Return a spelling of a vowelled lemma on which the dictionaries agree."""
    return _OPTIONAL_MARKS.sub("", _VOWEL_THEN_SHADDA.sub(SHADDA + r"\1", word))


@cache
def citation_form(lemma: str, *, is_verb: bool) -> str:
    """Return a vowelled lemma in one style, whichever dictionary it came from: كِتَاب, كَتَبَ."""
    if lemma.isalpha() or not unvowelled(lemma):
        return lemma
    letters = [list(pair) for pair in _LETTER.findall(_FATHA_ON_ALIF.sub("ا", lemma))]
    for at, (letter, marks) in enumerate(letters[1:]):
        is_unmarked = not letters[at][1].strip(SHADDA) and letters[at][0] not in "اآ"
        if is_unmarked and not marks.strip(SUKUN) and letter in _LONG_VOWELS:
            letters[at][1] += _LONG_VOWELS[letter]
    if letters[0] == ["ا", ""] and not lemma.startswith("الل"):
        letters[0][1] = KASRA
    elif letters[0] in (["أ", ""], ["إ", ""]):
        letters[0][1] = FATHA if lemma[0] == "أ" else KASRA
    last = letters[-1]
    last[1] = SHADDA * (SHADDA in last[1]) + FATHA * (is_verb and last[0] not in "اى")
    spelled = "".join(map("".join, letters)).replace(FATHATAN + "ى", FATHA + "ى")
    return unicodedata.normalize("NFC", spelled)


def lemma_marks(lemma: str) -> int:
    """Return the marks of a vowelled lemma, packed as `jidhr.lexicon.format` describes."""
    return sum(_mark_code(marks) << 4 * at for at, (_, marks) in enumerate(_LETTER.findall(lemma)))


@cache
def _mark_code(marks: str) -> int:
    return layout.MARKS.find(marks.replace(SHADDA, "")[:1]) | layout.SHADDA_MARK * (SHADDA in marks)


def fill(template: str, root: str) -> str:
    """Return `template` with the radicals of `root` in place of its digits."""
    for digit, radical in zip("1234", root, strict=False):
        template = template.replace(digit, radical)
    return template


def as_root(letters: str) -> str:
    """Return a dictionary's root in jidhr's spelling."""
    root = unvowelled(letters).strip().translate(_ROOT_LETTERS)
    return root + root[1] if len(root) == 2 else root


@cache
def _vowel(marks: str) -> str:
    return marks.translate(_SHORT_VOWELS)[:1]


@cache
def _mark_bits(marks: str) -> int:
    doubling = layout.SHADDA_BIT if SHADDA in marks else layout.NO_SHADDA_BIT
    unmarked = layout.SUKUN_BIT if SUKUN in marks else _ANY_VOWEL
    return doubling | _VOWEL_BITS.get(_vowel(marks), unmarked)


def vowel_bits(word: str) -> int:
    """Return what each letter of a vowelled stem may carry, as `jidhr.lexicon.format` describes."""
    letters = _LETTER.findall(word)[: layout.VOWELLED_LETTERS]
    if word.isalpha():  # Nothing is known of its vowels.
        return (1 << 6 * layout.VOWELLED_LETTERS) - 1
    return sum(_mark_bits(marks) << 6 * at for at, (_, marks) in enumerate(letters))


def last_vowel_bits(word: str, *, is_verb: bool) -> int:
    """Return what the end of a stem may carry in a sentence, besides its `vowel_bits`."""
    letters = _LETTER.findall(word)
    is_fixed = is_verb and _vowel(letters[-1][1])
    bits = (layout.SUKUN_BIT if is_fixed else _ANY_VOWEL) << 6 * (len(letters) - 1)
    if not is_verb and len(letters) > 1 and letters[-1][0] in "ةا":  # A nisba replaces these.
        bits |= layout.KASRA_BIT << 6 * (len(letters) - 2)
    return bits & (1 << 6 * layout.VOWELLED_LETTERS) - 1


def _seat(before: tuple[str, str], vowel: str, is_last: bool) -> str:
    """Choose by the stronger of the vowels on each side: kasra, then damma, then fatha."""
    letter, previous = before[0], _vowel(before[1])
    if is_last:
        return {FATHA: "أ", DAMMA: "ؤ", KASRA: "ئ"}.get(previous, "ء")
    if KASRA in (vowel, previous) or (letter == "ي" and not previous):
        return "ئ"
    if not previous and (letter == "و" or (letter == "ا" and vowel == FATHA)):
        return "ء"
    return "ؤ" if DAMMA in (vowel, previous) else "أ"


def seat_hamzas(word: str) -> str:
    """Give each UNSEATED hamza its seat, and write أ before an alif or a still hamza as آ."""
    letters: list[tuple[str, str]] = _LETTER.findall(word)
    for at, (letter, marks) in enumerate(letters):
        if letter != UNSEATED:
            continue
        vowel, before, rest = _vowel(marks), letters[at - 1], [x for x, _ in letters[at + 1 :]]
        if at == 0:
            seat = "إ" if vowel == KASRA else "أ"
        elif at == 1 and before[0] == "ا":  # ائتمان
            seat = "ؤ" if DAMMA in before[1] else "ئ"
        elif rest == ["ا"] and not _vowel(before[1]):  # جزءا, شيئا
            seat = "ء" if before[0] in "ادذرزو" else "ئ"
        else:
            seat = _seat(before, vowel, not rest)
        letters[at] = seat, marks
    seated = "".join(letter + marks for letter, marks in letters)
    return re.sub(f"أ{SHADDA}?{FATHA}{SHADDA}?(?:ا|أ{SUKUN})", "آ", seated)
