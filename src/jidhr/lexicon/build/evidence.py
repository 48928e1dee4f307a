"""The ranker's features of a sense and of a stem: what the dictionaries and the corpora say."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import log, log1p

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.build.affixes import packed_cuts
from jidhr.lexicon.build.dictionary import Dictionary, Headword, Labelled
from jidhr.lexicon.build.etymology import Etymology
from jidhr.lexicon.build.function_words import is_particle
from jidhr.lexicon.build.paradigms import RARE_FORMS, Features, Paradigms, Sense
from jidhr.lexicon.build.sources import alkhalil_map, web_frequencies
from jidhr.lexicon.build.spelling import as_root, skeleton, unvowelled, vowel_bits
from jidhr.lexicon.build.stem_keys import Keys, Stems
from jidhr.lexicon.format import KEY_MIXER, RADICALS, Takes, WordClass, fits, pack

Column = NDArray[np.float32]

_COMMON = 1e-4  # The usual forms of such a word are standard, whether seen or not.
_SEEN = 2  # A stem that the corpora have less often may be their mistake.


def _log_share(share: float, rarest: float = 1e-7) -> float:
    return log1p(share / rarest)


class SenseEvidence:
    """Gives each sense its features."""

    def __init__(self, dictionary: Dictionary, etymology: Etymology, derived: Paradigms) -> None:
        self._verbs = {(Headword.of(s), s.root) for s in derived.senses if s.kind == "verb"}
        self._dictionary, self.etymology = dictionary, etymology
        self._modern_roots = {as_root(r): share for r, share in alkhalil_map("Root").items()}
        self._classical_roots = {as_root(r): n for r, n in alkhalil_map("MSA.SHA.ROOT").items()}
        self._bare_roots: dict[Headword, set[str]] = defaultdict(set)
        self._bare_shares: dict[Headword, float] = defaultdict(float)
        self._verb_roots: set[str] = set()
        self._root_shares: dict[str, float] = defaultdict(float)
        for word, roots in dictionary.roots.items():
            self._bare_roots[word._replace(lemma=unvowelled(word.lemma))] |= roots
            self._verb_roots |= roots if word.word_class == WordClass.PERFECT else set()
            for root in roots if len(roots) == 1 else ():
                self._root_shares[root] += dictionary.news_shares.get(word, 0)
        for word, share in dictionary.news_shares.items():
            self._bare_shares[word._replace(lemma=unvowelled(word.lemma))] += share

    def is_attested(self, sense: Sense) -> bool:
        """Return whether some dictionary or corpus has this lemma."""
        word, known = Headword.of(sense), self._dictionary
        return word in known.roots or word in known.news_shares or word in known.modern_shares

    def is_mistaken(self, sense: Sense) -> bool:
        """Return whether a derived noun is really a foreign word that fits a pattern by chance."""
        is_derived = sense.word_class == WordClass.NOUN and sense.root != RADICALS
        return is_derived and self.etymology.is_rootless(Headword.of(sense))

    def _could_have(self, word: Headword, root: str) -> bool:
        """A verb that AlKhalil has under one root alone must not lose to others for that: أعطى."""
        is_verb = word.word_class == WordClass.PERFECT
        return (word, root) in self._verbs if is_verb else root in self.etymology.known_roots

    def _dialect_features(self, sense: Sense) -> Features:
        """A function word is as common as its letters are, less what standard words explain."""
        bare, share = unvowelled(sense.lemma), 0.0
        if sense.word_class == WordClass.PARTICLE:
            standard = sum(self._bare_shares.get(Headword(bare, c), 0) for c in WordClass)
            share = _log_share(max(web_frequencies("ar").get(bare, 0) - 3 * standard, 0))
        return {"dialect word": 1, "dialect share": share, "share of its letters": log(sense.share)}

    def features(self, sense: Sense, web_shares: dict[str, float]) -> Features:
        """Return the features of a sense."""
        dictionary, word, kind = self._dictionary, Headword.of(sense), sense.kind
        if sense.root == RADICALS:
            return {"new derivation": 1, "new derivation's length": len(unvowelled(sense.lemma))}
        if kind == "particle":
            share = _log_share(web_frequencies("ar").get(unvowelled(sense.lemma), 0))
            return {kind: 1, "particle's share": share, "share of its letters": log(sense.share)}
        if kind == "dialect":
            return self._dialect_features(sense)
        if kind == "web" or (kind == "arab_name" and sense.lemma in web_shares):
            share = _log_share(web_shares[sense.lemma])
            return {f"web {kind}": 1, "web share": share}
        news = dictionary.news_shares.get(word, 0)
        modern = dictionary.modern_shares.get(word, 0)
        is_corrected = word.lemma in dictionary.corrections
        corrected = {"corrected": is_corrected, "newer than the corpora": is_corrected and not news}
        if not sense.root:
            if kind == "name":
                modern = dictionary.modern_shares.get(word._replace(word_class=WordClass.NOUN), 0)
            web = web_frequencies("ar")
            bare = unvowelled(sense.lemma)
            return {
                kind: 1,
                "rootless share": _log_share(max(news, modern)),
                "rootless web share": _log_share(web.get(bare, 0) + web.get("ال" + bare, 0)),
                "rootless and short": len(bare) < 4,
                **corrected,
            }
        bare_word = word._replace(lemma=unvowelled(word.lemma))
        listed, bare_listed = dictionary.roots.get(word, ()), self._bare_roots.get(bare_word, ())
        return {
            kind: 1,
            "news share": _log_share(news),
            "modern share": _log_share(modern),
            "unvowelled share": _log_share(self._bare_shares.get(bare_word, 0)),
            "in no corpus": not news and not modern,
            "only in the dictionary": not news and not modern and sense.root in listed,
            "listed under this root": sense.root in listed,
            "listed under another root": sense.root not in listed
            and not is_corrected
            and any(self._could_have(word, root) for root in listed),
            "unvowelled under this root": sense.root in bare_listed,
            "root's modern share": _log_share(self._modern_roots.get(sense.root, 0)),
            "root's news share": _log_share(self._root_shares.get(sense.root, 0)),
            "root's classical count": log1p(self._classical_roots.get(sense.root, 0)),
            "root has no verb": sense.root not in self._verb_roots,
            "root of four": len(sense.root) == 4,
            "root with waw": "و" in sense.root[1:],
            "root doubled": sense.root[-1] == sense.root[-2],
            **corrected,
        }


def _mix(first: Keys, second: Keys) -> Keys:
    return first * np.uint64(KEY_MIXER) + second


def _look_up(counted: Iterable[tuple[int, int, float]], first: Keys, second: Keys) -> Column:
    """Return the total count of each pair of `first` and `second` among the counted pairs."""
    firsts, seconds, counts = zip(*counted, strict=True)
    pairs = _mix(np.array(firsts, np.uint64), np.array(seconds, np.uint64))
    known, numbers = np.unique(pairs, return_inverse=True)
    wanted = _mix(first, second)
    # Few rows are counted, and a bitmap finds those far faster than a search does.
    maybe = np.zeros(1 << 24, bool)
    maybe[known % len(maybe)] = True
    rows = np.flatnonzero(maybe[wanted % len(maybe)])
    places = known.searchsorted(wanted[rows]).clip(max=len(known) - 1)
    totals = np.zeros(len(wanted), np.float32)
    totals[rows] = np.bincount(numbers, counts)[places] * (known[places] == wanted[rows])
    return totals


def _support(paradigms: Paradigms, counts: Column) -> Column:
    """Return how the stems of each row's sense are used, against the best sense of its lemma.

    That tells زيد from زود, which share the lemma زاد but not the stem يزيد.
    """
    lemmas: dict[str, int] = {}
    lemma = np.array([lemmas.setdefault(s.lemma, len(lemmas)) for s in paradigms.senses])
    used = np.bincount(paradigms.sense_of_row, np.log1p(counts), len(lemma))
    best = np.zeros(len(lemmas))
    np.maximum.at(best, lemma, used)
    return np.asarray(-np.log1p(best[lemma] - used), np.float32)[paradigms.sense_of_row]


def _article_evidence(paradigms: Paradigms, stems: Stems) -> Column:
    """Return how readily each noun's stem takes the article: اللبن shows that لبن is not ل + بن."""
    shares = web_frequencies("ar")
    ratios = [
        (*pack(word[2:]), min(share / (shares.get(word[2:], 0) + 1e-7), 1))
        for word, share in shares.items()
        if share > 5e-8 and word.startswith("ال") and fits(word[2:])
    ]
    is_noun = np.array([bool(shape.takes & Takes.ARTICLE) for shape in paradigms.shapes])
    found = _look_up(ratios, stems.keys, stems.spellings)
    return np.asarray(np.sqrt(found) * is_noun[paradigms.shape_of_row])


def _inflection_evidence(paradigms: Paradigms, dictionary: Dictionary) -> dict[str, Column]:
    """Mark the endings that adjectives take more readily than nouns do: كرة is not from كر."""
    tags = [dictionary.tag_shares.get(skeleton(sense.lemma)) for sense in paradigms.senses]
    shares = [its["NOUN"] / (its.total() + 1) if its else 0 for its in tags]
    is_noun = np.array(shares, np.float32)[paradigms.sense_of_row]
    names = np.array([shape.tags[0] if shape.tags else "" for shape in paradigms.shapes])
    features = {
        f"{name} of a noun": is_noun * (names == f"noun {name}")[paradigms.shape_of_row]
        for name in ("feminine", "feminine_plural")
    }
    has_noun = np.array([dictionary.has_feminine_noun(sense) for sense in paradigms.senses])
    rivalled = features["feminine of a noun"] * has_noun[paradigms.sense_of_row]
    return features | {"feminine is a word of its own": rivalled}


def stem_evidence(
    paradigms: Paradigms, stems: Stems, dictionary: Dictionary, corpus: Labelled
) -> dict[str, Column]:
    """Return the features of each row that come from how often its stem is written."""
    numbers: dict[Headword, int] = {}
    words = (Headword.of(sense).as_labelled() for sense in paradigms.senses)
    lemmas = [numbers.setdefault(word, len(numbers)) for word in words]
    by_letters = defaultdict(list)
    for word, number in numbers.items():
        by_letters[unvowelled(word.lemma), word.word_class].append(number)

    @cache
    def meant(word: Headword) -> list[int]:
        """The corpus vowels some lemmas in its own way, and then their letters must do."""
        if is_particle(word.lemma):
            return []
        exact = numbers.get(word)
        return by_letters[unvowelled(word.lemma), word.word_class] if exact is None else [exact]

    modern = [
        (key, number, count)
        for (written, word), count in corpus.items()
        for number in meant(word)
        for key, _ in packed_cuts(written)
    ]
    classical = [
        (pack(bare)[0], vowel_bits(stem), count)
        for stem, count in alkhalil_map("MSA.SHA.STEM").items()
        if fits(bare := unvowelled(stem))
    ]
    lemma_of_row = np.array(lemmas, np.uint64)[paradigms.sense_of_row]
    counts = {
        "modern": _look_up(modern, stems.keys, lemma_of_row),
        "classical": _look_up(classical, stems.keys, stems.vowels),
    }
    # The commoner a lemma is, the more it says that one of its stems has never been seen.
    uses = np.bincount([n for _, n, _ in modern], [count for *_, count in modern], len(numbers))
    surprise = np.log1p(uses).astype(np.float32)[lemma_of_row]
    features = {"stem takes the article": _article_evidence(paradigms, stems)}
    features |= _inflection_evidence(paradigms, dictionary)
    for name, column in counts.items():
        features[f"stem of a common lemma is not {name}"] = surprise * (column == 0)
        features[f"stem's {name} count"] = np.log1p(column)
        features[f"stem is {name}"] = column.clip(max=1)
        features[f"sense's {name} support"] = _support(paradigms, column)

    # The corpora are in Standard Arabic, so what they say of a dialect's word counts against it.
    is_dialect = np.array([sense.kind == "dialect" for sense in paradigms.senses])
    is_dialect = is_dialect[paradigms.sense_of_row]
    shares = np.array([dictionary.news_shares.get(Headword.of(s), 0) for s in paradigms.senses])
    is_usual = np.array([RARE_FORMS.isdisjoint(shape.tags) for shape in paradigms.shapes])
    is_seen = (shares >= _COMMON)[paradigms.sense_of_row] & is_usual[paradigms.shape_of_row]
    is_seen = ~is_dialect & (is_seen | (counts["modern"] + counts["classical"] >= _SEEN))
    for column in features.values():
        column[is_dialect] = 0
    is_standard = np.zeros(len(is_dialect), np.float32)
    is_standard[is_dialect] = np.isin(stems.keys[is_dialect], np.unique(stems.keys[is_seen]))
    return features | {"dialect word with a standard stem": is_standard}
