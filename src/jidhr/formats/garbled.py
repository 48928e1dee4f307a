"""Tells when text that was meant to be Arabic is plainly garbled, and what did it.

Text is never refused for being unlike Arabic, so dialects, Persian and English pass. It is refused
when it has the marks of a known accident, or when undoing one turns it into ordinary Arabic.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import filterfalse, pairwise, product, repeat
from pathlib import Path
from typing import NamedTuple

from jidhr.errors import InputError

# What each pair of letters costs in Arabic, in bits. scripts/fit_letter_pairs.py writes it.
PAIRS_FILE = Path(__file__).with_name("letter_pairs.txt")
LETTERS = " ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي"

_SAMPLE_ROWS = 32
_SAMPLE_LENGTH = 1200
_PLACES = [step * (5**0.5 - 1) / 2 % 1 for step in range(_SAMPLE_ROWS)]
_STRANGE_BITS = 10  # for a pair with a character that Arabic lacks
# Arabic text costs about 4 bits a letter, and letters at random cost 8.
_ORDINARY_BITS, _REPAIRED_BITS, _RANDOM_BITS = 4.5, 5.0, 6.0
# What a repair must save on each letter, and on the whole sample.
_LEAST_SAVING, _PROOF_BITS = 0.6, 40

_ARABIC = re.compile("[ء-يﭐ-ﻼ]")
_WORD = re.compile("[ء-ي]{3,}")
_BETWEEN_WORDS = re.compile("[\0-\x7f،؛؟٠-٩«»“”…\u200b-\u200f\u202a-\u202e]+")
_FOLDED = str.maketrans("یک", "يك", "ـ" + "".join(map(chr, range(0x64B, 0x653))))
_LOST = re.compile(r"[?\ufffd]{2,}+(?:[\s,.:]++[?\ufffd]{2,}+)++|\ufffd{4}")
_NOT_TEXT = re.compile(r"(?:[\0-\x08]++[^\0-\x08]{1,3}){2}[\0-\x08]|\0[\x01-\x08]|[\x01-\x08]\0")
# In UTF-8, an Arabic letter is the byte D8 or D9 and then one more.
_MISREAD_UTF8 = re.compile(
    "|".join(
        [
            r"(?:[ØÙ][^\0-\x7fØÙ]?){4}|(?:[ØÙ][^\0-\x7f]){2}",  # as Windows-1252 or Latin-1
            f"(?:[طظ][{bytes(range(0x80, 0xC0)).decode('cp1256')}]){{3}}",
            r"(?:[ÿŸ][^\0-\x7f]){3}|(?:[╪┘][^\0-\x7f]){3}",  # on a Mac, or in a console
            r"(?:Ã[˜™\x98\x99][^\0-\x7f]{2,5}){2}|(?:ط[·¸][^\0-\x7f]{2,4}){3}",  # and once more
        ]
    )
)
# The second byte of alef, and of lam, as Windows' code pages show it.
_MISREAD_MARKS = ("§", "„")


class _Mistake(NamedTuple):
    """Text in one code page that was read as another."""

    written: str
    read: str
    name: str


_MISTAKES = (
    _Mistake("iso-8859-6", "cp1256", "ISO 8859-6"),
    _Mistake("cp720", "cp1256", "the DOS code page 720"),
    _Mistake("cp864", "cp1256", "the DOS code page 864"),
    *(
        _Mistake(written, read, name)
        for written, name in (("cp1256", "Windows-1256"), ("iso-8859-6", "ISO 8859-6"))
        for read in ("cp1252", "cp1250", "cp1251", "mac_roman", "cp437", "iso-8859-6")
    ),
)


@cache
def _pair_bits() -> dict[tuple[str, str], int]:
    digits = "".join(PAIRS_FILE.read_text("ascii").split())
    return {
        pair: int(digit, 16) for pair, digit in zip(product(LETTERS, LETTERS), digits, strict=True)
    }


@cache
def _repair(mistake: _Mistake) -> dict[int, str]:
    high = bytes(range(0x80, 0x100))
    read, written = (high.decode(name, "replace") for name in (mistake.read, mistake.written))
    return {ord(wrong): right for wrong, right in zip(read, written, strict=True)}


def words_of(text: str) -> str:
    """Return what is not ASCII in a text, without vowels and with a space around each word."""
    letters = unicodedata.normalize("NFKC", text).translate(_FOLDED)
    return _BETWEEN_WORDS.sub(" ", f" {letters} ")


def _cost(text: str) -> tuple[float, int]:
    """Return how many bits a text's pairs take as Arabic on average, and their number."""
    words, bits = words_of(text), _pair_bits()
    pairs = len(words) - 1
    return sum(map(bits.get, pairwise(words), repeat(_STRANGE_BITS))) / max(pairs, 1), pairs


def _refusal(name: str, code: str, cause: str, **arguments: str) -> InputError:
    message = f"The text of {name} is garbled: {cause}. To read it as it is, give --allow-garbled."
    return InputError(message, code=code, name=name, **arguments)


def _likeliest_mistake(text: str, bits: float, pairs: int) -> _Mistake | None:
    """Return the mistake of code pages whose undoing makes a text into ordinary Arabic."""
    costs, is_arabic = {}, 4 * len(_ARABIC.findall(text)) > pairs
    for mistake in _MISTAKES:
        if is_arabic and mistake.read not in ("cp1256", "iso-8859-6"):
            continue
        repaired = text.translate(_repair(mistake))
        cost, count = _cost(repaired)
        # Any dash or accented letter is some Arabic letter, but makes no words.
        has_words = len(set(_WORD.findall(repaired))) > 1
        if has_words and count > 0.9 * pairs and cost < _REPAIRED_BITS:
            costs[mistake] = cost
    best = min(costs, key=costs.__getitem__, default=None)
    return best if best and _is_proof(bits - costs[best], pairs) else None


def _is_proof(saving: float, pairs: int) -> bool:
    return saving > _LEAST_SAVING and saving * pairs > _PROOF_BITS


def _check_letters(text: str, name: str, is_prose: bool) -> None:
    """Refuse a text that a repair makes into far more ordinary Arabic."""
    bits, pairs = _cost(text)
    if bits <= _ORDINARY_BITS:
        return
    backwards = _cost(text[::-1])[0]
    if is_prose and backwards < _RANDOM_BITS and _is_proof(bits - backwards, pairs):
        cause = "its letters are in reverse order, as when text is copied from a PDF"
        raise _refusal(name, "garbled_reversed", f"{cause}. Export it again in logical order")
    if bits > _REPAIRED_BITS and (mistake := _likeliest_mistake(text, bits, pairs)):
        cause = f"its encoding seems to be {mistake.name}"
        if mistake.read == "cp1256":
            remedy = f"Give --encoding {mistake.written}"
        else:
            remedy = "It was once read in another code page, so go back to the original file"
        raise _refusal(name, "garbled_code_page", f"{cause}. {remedy}", encoding=mistake.written)


def _sample(texts: list[str]) -> list[str]:
    """Return the starts of some texts, from all through the list."""
    # Rows at even steps could all be of one kind, in a file whose rows take turns.
    rows = texts if len(texts) <= _SAMPLE_ROWS else [texts[int(at * len(texts))] for at in _PLACES]
    return [text[: _SAMPLE_LENGTH // min(len(rows), 8)] for text in rows]


def _check_marks(rows: list[str], foreign: list[str], name: str) -> None:
    """Refuse texts with the marks of an accident. `foreign` is a sample of those beyond ASCII."""
    if _NOT_TEXT.search("\n".join(rows[:4])) and 2 * sum(min(t) < "\t" for t in rows) > len(rows):
        cause = "it is not text, or is UTF-16 without a byte-order mark"
        raise _refusal(name, "not_text", f"{cause}. If so, use --encoding utf-16-le")
    sound = [text for text in foreign if not _MISREAD_UTF8.search(text)]
    if 4 * (len(foreign) - len(sound)) >= max(sum(map(_has_arabic, sound)), 1):
        cause = (
            "UTF-8 was decoded with another encoding (mojibake). The file was decoded twice, "
            "or it mixes encodings: export it again, or find the line with --encoding utf-8"
        )
        raise _refusal(name, "garbled_twice", cause)
    # One row of question marks alone may be an answer, but a column of them is not.
    lost = sum(_is_lost(text) or (len(rows) > 2 and not text.strip("? ")) for text in rows)
    if 2 * lost >= len(rows) and lost > sum(map(_has_arabic, rows)):
        cause = (
            "its letters have become question marks, as when Arabic is saved in an encoding that "
            "lacks them. Save the original again as UTF-8"
        )
        raise _refusal(name, "garbled_question_marks", cause)


def check_texts(texts: Sequence[str], name: str, *, is_prose: bool = True) -> int:
    """Refuse texts that are plainly garbled, or else count those that are.

    A list of words is not `is_prose`: roots, for one, read as well backwards as forwards.
    """
    filled = list(filter(None, texts))
    foreign = _sample(list(filterfalse(str.isascii, filled)))
    _check_marks(_sample(filled), foreign, name)
    share = _SAMPLE_LENGTH // max(len(foreign), 1)
    # A word that is repeated proves no more than it did the first time.
    words = dict.fromkeys(word for text in foreign for word in re.split("[ \t\n]", text[:share]))
    _check_letters(" ".join(words), name, is_prose)
    # Looking for one character is far quicker than a pattern.
    first, second = _MISREAD_MARKS
    marked = (text for text in filled if first in text or second in text or text[0] == "?")
    return sum(bool(_MISREAD_UTF8.search(text)) or _is_lost(text) for text in marked)


def _has_arabic(text: str) -> bool:
    return bool(_ARABIC.search(text))


def _is_lost(text: str) -> bool:
    """Tell whether question marks have taken the place of a text's words."""
    marks = text.count("?") + text.count("\ufffd")
    return 4 * marks > len(text) and bool(_LOST.search(text)) and not _has_arabic(text)
