"""Tells when text that was meant to be Arabic is plainly garbled, and what did it.

Text is never refused for being unlike Arabic, so dialects, Persian and English pass. It is refused
when it has the marks of a known accident, or when undoing one turns it into ordinary Arabic.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from jidhr.errors import InputError

# What each pair of letters costs in Arabic, in bits. scripts/fit_letter_pairs.py writes it.
PAIRS_FILE = Path(__file__).with_name("letter_pairs.txt")
LETTERS = " ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي"

_SAMPLE_ROWS = 32
_SAMPLE_LENGTH = 1600
_STRANGE_BITS = 10  # for a pair with a character that Arabic lacks
_ORDINARY_BITS = 5.0  # Arabic text costs about 4 bits a letter, and letters at random cost 8.
_PROOF_BITS = 40

_ARABIC = re.compile("[ء-يﭐ-ﻼ]")
_ASCII_RUNS = re.compile("[\0-\x7f،؛؟٠-٩«»]+")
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
        pair: int(digit, 16) for pair, digit in zip(product(LETTERS, repeat=2), digits, strict=True)
    }


def words_of(text: str) -> str:
    """Return what is not ASCII in a text, without vowels and with a space around each word."""
    letters = unicodedata.normalize("NFKC", text).translate(_FOLDED)
    return _ASCII_RUNS.sub(" ", f" {letters} ")


def _cost(text: str) -> tuple[int, int]:
    """Return how many bits a text takes as Arabic, and its number of pairs."""
    words, bits = words_of(text), _pair_bits()
    return sum(bits.get(pair, _STRANGE_BITS) for pair in pairwise(words)), len(words) - 1


def _repairs(text: str, is_prose: bool) -> Iterator[tuple[_Mistake | None, str]]:
    for mistake in _MISTAKES:
        yield mistake, text.encode(mistake.read, "replace").decode(mistake.written, "replace")
    if is_prose:
        yield None, text[::-1]


def _refusal(name: str, code: str, cause: str, **arguments: str) -> InputError:
    message = f"The text of {name} is garbled: {cause}. To read it as it is, give --allow-garbled."
    return InputError(message, code=code, name=name, **arguments)


def _check_letters(text: str, name: str, is_prose: bool) -> None:
    """Refuse a text that a repair makes into far more ordinary Arabic."""
    bits, pairs = _cost(text)
    if bits <= _ORDINARY_BITS * pairs:
        return
    gains = []
    for mistake, repaired in _repairs(text, is_prose):
        fewer_bits, fewer_pairs = _cost(repaired)
        if 0.9 * pairs < fewer_pairs and fewer_bits < _ORDINARY_BITS * fewer_pairs:
            gains.append((bits - fewer_bits * pairs / fewer_pairs, mistake))
    gain, mistake = max(gains, key=lambda each: each[0], default=(0.0, None))
    if gain < max(_PROOF_BITS, pairs):
        return
    if mistake is None:
        cause = "its letters are in reverse order, as when text is copied from a PDF"
        raise _refusal(name, "garbled_reversed", f"{cause}. Export it again in logical order")
    cause = f"its encoding seems to be {mistake.name}"
    if mistake.read == "cp1256":
        remedy = f"Give --encoding {mistake.written}"
    else:
        remedy = f"It was read as {mistake.read} at some time, so go back to the original file"
    raise _refusal(name, "garbled_code_page", f"{cause}. {remedy}", encoding=mistake.written)


def check_texts(texts: Sequence[str], name: str, *, is_prose: bool = True) -> int:
    """Refuse texts that are plainly garbled, or else count those that are.

    A list of words is not `is_prose`: roots, for one, read as well backwards as forwards.
    """
    filled = [text for text in texts if text]
    rows = filled[:: len(filled) // _SAMPLE_ROWS + 1]
    rows = [text[: _SAMPLE_LENGTH // min(len(rows), 8)] for text in rows]
    if _NOT_TEXT.search("\n".join(rows[:4])) and 2 * sum(min(t) < "\t" for t in rows) > len(rows):
        cause = "it is not text, or is UTF-16 without a byte-order mark"
        raise _refusal(name, "not_text", f"{cause}. If so, use --encoding utf-16-le")
    misread = [text for text in rows if _MISREAD_UTF8.search(text)]
    arabic = [text for text in rows if _ARABIC.search(text)]
    if misread and 4 * len(misread) >= len(arabic) - len(set(misread).intersection(arabic)):
        cause = (
            "UTF-8 was decoded with another encoding (mojibake). The file was decoded twice, "
            "or it mixes encodings, and --encoding utf-8 then shows the line at fault"
        )
        raise _refusal(name, "garbled_twice", cause)
    lost = [text for text in rows if _is_lost(text)]
    if len(lost) > len(arabic) and 2 * len(lost) >= len(rows):
        cause = (
            "its letters have become question marks, as when Arabic is saved in an encoding that "
            "lacks them. Save the original again as UTF-8"
        )
        raise _refusal(name, "garbled_question_marks", cause)
    foreign = [text for text in rows if not text.isascii()]
    share = _SAMPLE_LENGTH // max(len(foreign), 1)
    _check_letters("\n".join(text[:share] for text in foreign), name, is_prose)
    # Looking for one character is far quicker than a pattern.
    first, second = _MISREAD_MARKS
    marked = (text for text in filled if first in text or second in text or text[0] == "?")
    return sum(bool(_MISREAD_UTF8.search(text)) or _is_lost(text) for text in marked)


def _is_lost(text: str) -> bool:
    """Tell whether question marks have taken the place of a text's words."""
    marks = text.count("?") + text.count("\ufffd")
    return 4 * marks > len(text) and bool(_LOST.search(text)) and not _ARABIC.search(text)
