"""Spelling rules for vowelled words, in which digits may stand for radicals."""

import re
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
_ROOT_LETTERS = str.maketrans("أإآؤئى", "ءءءءءي")


def unvowelled(word: str) -> str:
    """Return `word` without its marks."""
    return word.translate(_NO_MARKS)


@cache
def skeleton(word: str) -> str:
    """Return a spelling of a vowelled lemma on which the dictionaries agree."""
    return _OPTIONAL_MARKS.sub("", _VOWEL_THEN_SHADDA.sub(SHADDA + r"\1", word))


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
