"""Compiles every table into a folder, unless those that are there are up to date."""

import hashlib
import re
import unicodedata
from pathlib import Path

import numpy as np

from jidhr._native.tables import FOLDER
from jidhr.lexicon.build.alphabets import compile_alphabets
from jidhr.lexicon.build.details import pack_details
from jidhr.lexicon.build.dictionary import read_dictionary
from jidhr.lexicon.build.drafting import draft_lexicon
from jidhr.lexicon.build.packing import Tables, pack_lexicon
from jidhr.lexicon.build.sources import alkhalil_corpus, read_weights, web_frequencies

_COMMON_WORDS = {
    "ar": (300_000, re.compile("[ء-غف-ي]+")),
    "en": (60_000, re.compile("[a-z]+(?:'[a-z]+)?")),
}
_SOURCES = [
    "text/characters.py",
    "text/clitics.py",
    "lexicon/grammar.py",
    "lexicon/format.py",
    "lexicon/build/*.py",
    "lexicon/data/*.*",
]


def source_fingerprint() -> str:
    """Return a string that changes with anything that the tables are compiled from."""
    package = Path(__file__).parents[2]
    files = [file for pattern in _SOURCES for file in sorted(package.glob(pattern))]
    unicode = unicodedata.unidata_version.encode()  # The alphabets follow Python's own tables.
    return hashlib.sha256(b"".join([unicode, *map(Path.read_bytes, files)])).hexdigest()[:16]


def _common_words(language: str) -> Tables:
    count, spelling = _COMMON_WORDS[language]
    shares = [item for item in web_frequencies(language).items() if spelling.fullmatch(item[0])]
    words, frequencies = zip(*shares[:count], strict=True)
    lines = "\n".join([*words, ""]).encode("cp1256")  # a byte a letter
    return {
        f"words_{language}": np.frombuffer(lines, np.uint8),
        f"frequencies_{language}": np.array(frequencies, np.float32),
    }


def save_tables(tables: Tables) -> None:
    """Write each table beside its file and then rename it, since a process may have it mapped."""
    FOLDER.mkdir(exist_ok=True)
    for name, table in tables.items():
        np.save(FOLDER / "partial.npy", table)
        (FOLDER / "partial.npy").replace(FOLDER / f"{name}.npy")


def build() -> None:
    """Compile the alphabets, the word frequencies and the lexicon."""
    stamp, fingerprint = FOLDER / "fingerprint.npy", source_fingerprint()
    if stamp.exists() and np.load(stamp)[0] == fingerprint:
        return
    tables: Tables = dict(compile_alphabets())
    for language in _COMMON_WORDS:
        tables |= _common_words(language)
    dictionary, weights = read_dictionary(), read_weights()
    draft = draft_lexicon(dictionary, dictionary.labelled(alkhalil_corpus()))
    packed = pack_lexicon(draft, weights)
    tables |= packed.tables | pack_details(draft, dictionary, weights, packed.entry_of_row)
    save_tables(tables | {"fingerprint": np.array([fingerprint])})
