"""Compiles the alphabets, whose layout `jidhr.text.characters` describes, from Unicode's data."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from jidhr.text import characters as c
from jidhr.text.characters import Kind

_VARIANTS = str.maketrans(
    {
        "\N{ARABIC LETTER FARSI YEH}": "ي",
        "\N{ARABIC LETTER KEHEH}": "ك",
        "\N{ARABIC LETTER SWASH KAF}": "ك",
        "\N{ARABIC LETTER HEH DOACHASHMEE}": "ه",
        "\N{ARABIC LETTER HEH GOAL}": "ه",
        "\N{ARABIC LETTER HEH WITH YEH ABOVE}": "ه",
        "\N{ARABIC LETTER AE}": "ه",
        "\N{ARABIC LETTER TEH MARBUTA GOAL}": "ة",
        "\N{ARABIC LETTER ALEF WASLA}": "ا",
        "\N{ARABIC LETTER ALEF WITH WAVY HAMZA ABOVE}": "أ",
        "\N{ARABIC LETTER ALEF WITH WAVY HAMZA BELOW}": "إ",
        "\N{ARABIC SMALL HIGH DOTLESS HEAD OF KHAH}": chr(c.SUKUN),
        "\N{ARABIC OPEN FATHATAN}": chr(c.FATHATAN),
        "\N{ARABIC OPEN DAMMATAN}": chr(c.DAMMATAN),
        "\N{ARABIC OPEN KASRATAN}": chr(c.KASRATAN),
    }
)
_FOLDS = str.maketrans("أإآىة", "ااايه")
_VOWELS = {*range(c.FATHATAN, c.SUKUN + 1), c.DAGGER_ALIF}
_SPECIAL_KINDS = {
    c.TATWEEL: Kind.TATWEEL,
    c.ZERO_WIDTH_JOINER: Kind.JOINER,
    ord("\N{VARIATION SELECTOR-15}"): Kind.JOINER,
    ord("\N{VARIATION SELECTOR-16}"): Kind.JOINER,
    ord("\N{COMBINING GRAPHEME JOINER}"): Kind.INVISIBLE,
    ord("\N{ARABIC END OF AYAH}"): Kind.PUNCTUATION,
    ord("\N{ARABIC SMALL WAW}"): Kind.DROPPED,
    ord("\N{ARABIC SMALL YEH}"): Kind.DROPPED,
    ord("\N{ARABIC TAIL FRAGMENT}"): Kind.DROPPED,
    ord("#"): Kind.SPACE,  # so that a hashtag yields its words
    ord("_"): Kind.SPACE,
    **dict.fromkeys(range(0x1F3FB, 0x1F400), Kind.MARK),  # the skin tones of emoji
}
_KINDS_BY_CATEGORY = {
    "L": Kind.LETTER,
    "M": Kind.MARK,
    "N": Kind.NUMBER,
    "P": Kind.PUNCTUATION,
    "S": Kind.SYMBOL,
    "Cf": Kind.INVISIBLE,
    "Cn": Kind.SYMBOL,  # emoji newer than this Python
}


def _kind(character: str, keeps_vowels: bool) -> Kind:
    if ord(character) in _SPECIAL_KINDS:
        return _SPECIAL_KINDS[ord(character)]
    if ord(character) in _VOWELS:
        return Kind.VOWEL if keeps_vowels else Kind.DROPPED
    category = unicodedata.category(character)
    kind = _KINDS_BY_CATEGORY.get(category, _KINDS_BY_CATEGORY.get(category[0], Kind.SPACE))
    if unicodedata.name(character, "").startswith("ARABIC"):
        return {Kind.LETTER: Kind.ARABIC, Kind.MARK: Kind.DROPPED}.get(kind, kind)
    return kind


def _compositions() -> dict[str, dict[str, str]]:
    """Return, for each accent, what it makes of each base."""
    composed: dict[str, dict[str, str]] = defaultdict(dict)
    for character in map(chr, range(c.CODE_POINTS)):
        parts = unicodedata.decomposition(character).split()
        if len(parts) == 2 and not parts[0].startswith("<"):
            base, accent = (chr(int(part, 16)) for part in parts)
            if unicodedata.normalize("NFC", base + accent) == character:
                composed[accent][base] = character
    composed[chr(c.HAMZA_ABOVE)] |= {"ى": "ئ", "ه": "ه"}
    return composed


def _plain(character: str) -> str:
    spelled = unicodedata.normalize("NFKC", character).translate(_VARIANTS)
    # The presentation form of a vowel decomposes into a space and the vowel.
    is_vowel = spelled[0] == " " and len(spelled) > 1 and ord(spelled[1]) in _VOWELS
    return spelled[1:] if is_vowel else spelled


def _for_terms(character: str) -> str:
    if character == "\N{ARABIC SMALL HIGH YEH}":  # a letter that the Quran leaves out: إبرٰهـۧم
        return "ي"
    lower = _plain(character).replace("İ", "i").lower()
    if " " in lower.strip():  # A blessing such as ﷺ is typed with no space around it.
        lower = f" {lower} "
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in lower)


def _alphabet(spell: Callable[[str], str], *, keeps_vowels: bool = False) -> NDArray[np.uint32]:
    lists: list[int] = []

    def entry(character: str) -> int:
        return _kind(character, keeps_vowels) << c.KIND_SHIFT | ord(character)

    def listed(kind: Kind, items: list[int]) -> int:
        position = c.CODE_POINTS + len(lists)
        lists.extend([*items, 0])
        return kind << c.KIND_SHIFT | position

    accents = {}
    for accent, composed in _compositions().items():
        # The Quran writes a hamza that has no seat as a mark, on a tatweel.
        alone = entry("ء" if ord(accent) == c.HAMZA_ABOVE else accent)
        pairs = [ord(x) for base, made in composed.items() for x in (base, spell(made)[0])]
        accents[accent] = listed(Kind.ACCENT, [alone, *pairs])
    entries = []
    for character in map(chr, range(c.CODE_POINTS)):
        parts = [accents.get(part) or entry(part) for part in spell(character)]
        entries.append(parts[0] if len(parts) == 1 else listed(Kind.LIGATURE, parts))
    return np.array(entries + lists, np.uint32)


def compile_alphabets() -> dict[str, NDArray[np.uint32]]:
    """Return each alphabet under the name of its table."""
    return {
        "alphabet_plain": _alphabet(_plain),
        "alphabet_folded": _alphabet(lambda character: _plain(character).translate(_FOLDS)),
        "alphabet_vowelled": _alphabet(_for_terms, keeps_vowels=True),
        "alphabet_bare": _alphabet(_for_terms),
        "alphabet_keys": _alphabet(lambda character: _for_terms(character).translate(_FOLDS)),
    }
