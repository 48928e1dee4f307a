"""Normalising, tokenising and stop words. Nothing here knows any morphology."""

from typing import TYPE_CHECKING

from jidhr._native.lazy import lazy_names

if TYPE_CHECKING:
    from jidhr.text.alphabets import BARE, FOLDED, KEYS, PLAIN, VOWELLED, Alphabet
    from jidhr.text.characters import Kind
    from jidhr.text.kernels.splitting import TOKEN_RULES
    from jidhr.text.scanning import (
        Tokens,
        batches,
        check_text,
        is_missing,
        listed,
        scan,
        scan_word,
        scan_words,
    )
    from jidhr.text.stop_words import StopWords, StopWordSetting, default_stop_words, negators
    from jidhr.text.tokens import Token, normalize, tokenize
    from jidhr.text.words import Words, WordTable

__all__ = [
    "BARE",
    "FOLDED",
    "KEYS",
    "PLAIN",
    "TOKEN_RULES",
    "VOWELLED",
    "Alphabet",
    "Kind",
    "StopWordSetting",
    "StopWords",
    "Token",
    "Tokens",
    "WordTable",
    "Words",
    "batches",
    "check_text",
    "default_stop_words",
    "is_missing",
    "listed",
    "negators",
    "normalize",
    "scan",
    "scan_word",
    "scan_words",
    "tokenize",
]

# The compiler imports `characters` before there are any alphabets to load.
__getattr__ = lazy_names(
    __name__,
    {
        "characters": "Kind",
        "alphabets": "BARE FOLDED KEYS PLAIN VOWELLED Alphabet",
        "kernels.splitting": "TOKEN_RULES",
        "scanning": "Tokens batches check_text is_missing listed scan scan_word scan_words",
        "stop_words": "StopWords StopWordSetting default_stop_words negators",
        "tokens": "Token normalize tokenize",
        "words": "Words WordTable",
    },
)
