"""What clustering needs to know of a word, beyond what the analyser says."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jidhr._native.kernel import lean_kernel
from jidhr.clustering.arrays import Indexes, Mask, Matrix
from jidhr.features.rows import Ints
from jidhr.lexicon.grammar import UPOS
from jidhr.morphology import AnalyzedWords, PartOfSpeech, analyzed, whole_readings
from jidhr.text import BARE, KEYS, Words, WordTable
from jidhr.vectors import word_vectors

JOINING, OPENING, LINKING, CLOSING, VAGUE = range(5)  # the lists of label_words.toml

_WORDS_IN_A_TEXT = 100
_LEAST_FREQUENCY, _LEAST_RARITY = 1e-6, 0.01
_ALIF, _LAM, _MEEM, _HEH, _S, _QUOTE, _CURLY_QUOTE = map(ord, "المهs'’")
_SHORTEST_FAMILY = 3
_ENDINGS = "ه ي ا يه يا e y ed er ie ing".split()
_ENDING_LENGTHS = np.array([[len(ending)] for ending in _ENDINGS], np.int32)
_ENDING_CODES = np.array([[int.from_bytes(ending.encode("utf-16-be"))] for ending in _ENDINGS])
_ENDING_MASKS = (1 << 16 * _ENDING_LENGTHS.astype(np.int64)) - 1


class Traits(NamedTuple):
    """Some words, with an item for each in every array.

    Words are numbered in four ever wider ways. A spelling ignores vowels and usual misspellings,
    a term is a word in all its inflections, and a family also takes in its relative adjective. A
    word without a root has its term for one.
    """

    spellings: Indexes
    terms: Indexes
    families: Indexes
    roots: Indexes
    rarities: Matrix  # the lemma's inverse document frequency in the language at large
    vectors: Ints  # the row of the lemma's vector, or -1
    roles: Indexes  # which list of label_words.toml has the term, or -1
    particle_lengths: Indexes  # of an attached و, ف, ب, ل or ك
    is_arabic: Mask
    is_letter: Mask
    is_function: Mask  # one of the built-in stop words
    is_verb: Mask
    is_name: Mask
    is_adjective: Mask
    is_definite: Mask
    has_suffix: Mask  # a pronoun or an accusative alif, which make sense only in a sentence

    def take(self, which: Indexes) -> "Traits":
        """Return the traits of some of the words, which may repeat."""
        return Traits._make([column.take(which) for column in self])


_FORMATS = ["i8"] * 4 + ["f4", "i4", "i1", "i1"] + ["?"] * 8
_ROW = np.dtype({"names": Traits._fields, "formats": _FORMATS}, align=True)


def study(words: AnalyzedWords) -> Traits:
    """Return the traits of words. The numberings hold only among these."""
    with words.cache.lock:
        known = words.cache.column("clustering traits", _ROW)
        rows = known.take(words.ids)
        if len(new := np.flatnonzero(rows["rarities"] == 0)):
            rows[new] = known[words.ids[new]] = _rows(AnalyzedWords(words.cache, words.ids[new]))
    numberings = [rows[name].copy() for name in Traits._fields[:4]]
    for hashes in numberings:
        _number(hashes, np.zeros((2 << len(rows).bit_length(), 2), np.int64))
    return Traits._make(numberings + [rows[name].copy() for name in Traits._fields[4:]])


@lean_kernel
def _number(hashes: Indexes, slots: Indexes) -> None:
    """Replace each hash by a number, from 0 up in the order in which they first come."""
    count, mask = 0, len(slots) - 1
    for at in range(len(hashes)):
        slot = hashes[at] & mask
        while slots[slot, 1] and slots[slot, 0] != hashes[at]:
            slot = (slot + 1) & mask
        if not slots[slot, 1]:
            count += 1
            slots[slot, 0], slots[slot, 1] = hashes[at], count
        hashes[at] = slots[slot, 1] - 1


def _rows(analysis: AnalyzedWords) -> NDArray[Any]:
    """Return words' traits as records, with hashes in place of the numberings."""
    words, lemmas, vectors = analysis.written.respelled(BARE), analysis.lemmas, word_vectors()
    terms, rows, (role_table, roles) = _terms(lemmas), vectors.find(lemmas), _roles()
    frequencies = vectors.frequencies[rows] * (rows >= 0) + _LEAST_FREQUENCY
    rarities = _LEAST_RARITY - np.log(-np.expm1(-_WORDS_IN_A_TEXT * frequencies))
    is_arabic, is_adjective = words.is_arabic, np.zeros(len(words), np.bool_)
    is_adjective[is_arabic] = whole_readings(words[is_arabic], 1).upos == UPOS.index("ADJ")

    proclitics, parts_of_speech = analysis.proclitic_lengths, analysis.parts_of_speech
    last, second_last = (words.units[words.starts + proclitics - back] for back in (1, 2))
    has_alif = second_last == _ALIF
    is_definite = (proclitics >= 2) & (last == _LAM) & (has_alif | (second_last == _LAM))
    final = words.units[words.ends - 1]
    has_ending = proclitics + analysis.stems.lengths < words.lengths
    traits = Traits(
        spellings=_hashes(words.respelled(KEYS)),
        terms=(term_hashes := _hashes(terms)),
        families=_hashes(_without_endings(terms)),
        roots=np.where(analysis.roots.lengths > 0, ~_hashes(analysis.roots), term_hashes),
        rarities=rarities.astype(np.float32),
        vectors=rows,
        roles=roles[role_table.find(terms)],
        particle_lengths=proclitics - is_definite * (1 + has_alif),
        is_arabic=is_arabic,
        is_letter=words.lengths == 1,
        is_function=analysis.is_stop,
        is_verb=parts_of_speech == PartOfSpeech.VERB.value,
        is_name=parts_of_speech >= PartOfSpeech.NAME.value,
        is_adjective=is_adjective,
        is_definite=is_definite,
        has_suffix=has_ending & ((final == _ALIF) | (final == _HEH) | (final == _MEEM)),
    )
    return np.rec.fromarrays(list(traits), _ROW)


def _hashes(words: Words) -> Indexes:
    return np.fromiter(map(hash, words.tolist()), np.int64, len(words))


@cache
def _roles() -> tuple[WordTable, Indexes]:
    """Return the terms of label_words.toml, and the first list that has each, with -1 after."""
    text = Path(__file__).with_name("label_words.toml").read_text(encoding="utf-8")
    lists = [words.split() for words in tomllib.loads(text).values()]
    listed = [(word, role) for role, words in enumerate(lists) for word in words][::-1]
    words, table = Words.of([word for word, _ in listed]), WordTable()
    numbers = table.add(_terms(analyzed(words).lemmas))
    roles = np.full(len(table) + 1, -1)
    roles[numbers] = [role for _, role in listed]
    return table, roles


def _terms(lemmas: Words) -> Words:
    """Fold the lemmas' usual misspellings, and take a plural's or a possessive's s off English."""
    last, second_last = lemmas.units[lemmas.ends - 1], lemmas.units[lemmas.ends - 2]
    has_s = (last == _S) & (second_last != _S) & (lemmas.lengths > _SHORTEST_FAMILY)
    has_quote = has_s & ((second_last == _QUOTE) | (second_last == _CURLY_QUOTE))
    return Words(lemmas.units, lemmas.starts, lemmas.ends - has_s - has_quote).respelled(KEYS)


def _without_endings(terms: Words) -> Words:
    """Cut what tells فرنسي from فرنسا, or skiing from ski."""
    tails = np.zeros(len(terms), np.int64)
    for back in (3, 2, 1):
        tails = tails << 16 | terms.units.take(terms.ends - back, mode="clip")
    is_match = tails & _ENDING_MASKS == _ENDING_CODES
    is_match &= terms.lengths >= _ENDING_LENGTHS + _SHORTEST_FAMILY
    return Words(terms.units, terms.starts, terms.ends - (is_match * _ENDING_LENGTHS).max(axis=0))
