"""Reads the sentences that the tagger is fitted on, and says which candidates each label allows."""

import gzip
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jidhr.lexicon.grammar import FEATURES

sys.path.append(str(Path(__file__).parents[2] / "benchmarks/scoring"))
from words import bare, vowelled

OWN_SENTENCES = Path(__file__).parent
_OPEN = {"NOUN", "ADJ", "PROPN", "VERB"}
_CLOSED = {"ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PART", "PRON", "SCONJ"}
_SHORTHAND = {"N": {"NOUN"}, "A": {"ADJ"}, "V": {"VERB", "AUX"}, "P": {"PROPN"}, "F": _CLOSED}
_PROCLITICS = set("و ف ب ل ك س أ".split())
_ARABIC = re.compile("[ء-ي]")


class Label(NamedTuple):
    """What is known of a written word. An empty field allows anything."""

    text: str
    tags: frozenset[str] = frozenset()  # those that are right
    upos: str = ""  # the best of them
    lemma: str = ""  # with its vowels
    features: tuple[tuple[str, str], ...] = ()
    clitics: tuple[int, int] | None = None  # how many come before the host, and after it

    def allowed(self, candidates: list["Label"]) -> list[bool]:
        """Return which candidates agree best. A test that none of them passes is left out."""
        tags, upos, first = self.tags, self.upos, candidates[0]
        if "NOUN" in tags and first.upos == "ADJ" and bare(first.lemma) == bare(self.lemma):
            tags, upos = tags | {"ADJ"}, ""  # An adjective that stands alone is still one.
        tests = [
            lambda other: not tags or other.upos in tags,
            lambda other: self.clitics in (None, other.clitics),
            lambda other: not self.lemma or bare(other.lemma) == bare(self.lemma),
            lambda other: not upos or other.upos == upos,
            lambda other: not self.lemma or vowelled(other.lemma) == vowelled(self.lemma),
            *(
                lambda other, name=name, value=value: dict(other.features).get(name, value) == value
                for name, value in self.features
            ),
        ]
        allowed = [True] * len(candidates)
        for test in tests:
            passed = [was and test(other) for was, other in zip(allowed, candidates, strict=True)]
            allowed = passed if any(passed) else allowed
        return allowed


def _tags(upos: str, xpos: str) -> tuple[set[str], str]:
    """Return the tags that may stand for the treebank's, and the best of them.

    The treebank tags by use where the lexicon tags by form: to it يوم is an adverb, and the nouns
    in an institution's name are proper.
    """
    if upos == "PROPN" and xpos == "NN":
        return {"NOUN", "PROPN"}, ""
    if upos in ("VERB", "AUX"):
        return {"VERB", "AUX"}, ""
    if upos in _OPEN:
        return {upos, "NUM", "DET"} if upos != "PROPN" else {upos}, upos
    return _CLOSED | {"NOUN", "ADJ"}, upos


def _label(parts: list[list[str]]) -> Label:
    """Return the label of a written word, from the treebank's rows for its clitics and host."""
    text, host = "".join(row[1] for row in parts), 0
    while host < len(parts) - 1 and parts[host][1] in _PROCLITICS and parts[host + 1][4] != "PRP":
        host += 1
    if host < len(parts) - 1 and parts[host][1] in "وف":
        host += 1
    _, _, lemma, upos, xpos, features, *_, notes = parts[host]
    lemma = found[1] if (found := re.search(r"LId=([^-_|]+)", notes)) else lemma
    tags, best = _tags(upos, xpos)
    given = dict(pair.split("=") for pair in features.split("|") if "=" in pair)
    # It calls a broken plural feminine, and a noun in a construct definite.
    names = ["Aspect", "Voice", "Person", "Gender", "Number"] if "VERB" in tags else ["Number"]
    known = tuple((name, given[name]) for name in names if given.get(name) in FEATURES[name])
    return Label(text, frozenset(tags), best, lemma, known, (host, len(parts) - 1 - host))


def treebank(path: Path) -> Iterator[list[Label]]:
    """Yield the sentences of UD Arabic-PUD, with each word's clitics joined to it again."""
    for block in gzip.decompress(path.read_bytes()).decode().split("\n\n"):
        words: list[list[list[str]]] = []
        is_joined = False
        for row in (line.split("\t") for line in block.split("\n") if line[:1].isdigit()):
            is_arabic = bool(_ARABIC.match(row[1]))
            if is_joined and is_arabic:
                words[-1].append(row)
            else:
                words.append([row])
            is_joined = is_arabic and "SpaceAfter=No" in row[9]
        if words:
            yield [_label(x) if _ARABIC.match(x[0][1]) else Label(x[0][1]) for x in words]


def _own_label(marked: str) -> Label:
    """Return the label of `word`, `word/tag` or `word/tag/lemma`."""
    text, tag, lemma = [*marked.split("/"), "", ""][:3]
    return Label(text, frozenset(_SHORTHAND[tag] if tag else ()), lemma=lemma)


def own_sentences() -> Iterator[list[Label]]:
    """Yield the model-written sentences."""
    for path in sorted(OWN_SENTENCES.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                yield list(map(_own_label, line.split()))
