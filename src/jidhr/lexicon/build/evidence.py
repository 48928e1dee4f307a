"""The ranker's features of a sense and of a stem: what the dictionaries and the corpora say."""

from collections import defaultdict
from collections.abc import Iterable
from math import log, log1p

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.build.affixes import cut_affixes
from jidhr.lexicon.build.dictionary import Dictionary, Headword
from jidhr.lexicon.build.etymology import Etymology
from jidhr.lexicon.build.function_words import is_particle
from jidhr.lexicon.build.paradigms import Features, Paradigms, Sense
from jidhr.lexicon.build.sources import Corpus, alkhalil_map, web_frequencies
from jidhr.lexicon.build.spelling import as_root, skeleton, unvowelled, vowel_bits
from jidhr.lexicon.build.stem_keys import Keys, Stems
from jidhr.lexicon.format import KEY_MIXER, RADICALS, Takes, WordClass, fits, pack

Column = NDArray[np.float32]


def _log_share(share: float, rarest: float = 1e-7) -> float:
    return log1p(share / rarest)


class SenseEvidence:
    """Gives each sense its features."""

    def __init__(self, dictionary: Dictionary, etymology: Etymology) -> None:
        self._dictionary, self._etymology = dictionary, etymology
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
        return is_derived and self._etymology.is_rootless(Headword.of(sense))

    def features(self, sense: Sense, web_shares: dict[str, float]) -> Features:
        """Return the features of a sense."""
        dictionary, word, kind = self._dictionary, Headword.of(sense), sense.kind
        if sense.root == RADICALS:
            return {"new derivation": 1, "new derivation's length": len(unvowelled(sense.lemma))}
        if kind == "particle":
            share = _log_share(web_frequencies("ar").get(unvowelled(sense.lemma), 0))
            return {kind: 1, "particle's share": share, "share of its letters": log(sense.share)}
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
            "larger share": _log_share(max(news, modern), 1e-5),
            "unvowelled share": _log_share(self._bare_shares.get(bare_word, 0)),
            "in no corpus": not news and not modern,
            "listed under this root": sense.root in listed,
            "listed under another root": sense.root not in listed
            and not self._etymology.known_roots.isdisjoint(listed),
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


def stem_evidence(paradigms: Paradigms, stems: Stems, corpus: Corpus) -> dict[str, Column]:
    """Return the features of each row that come from how often its stem is written."""
    numbers: dict[str, int] = {}
    lemmas = [numbers.setdefault(skeleton(s.lemma), len(numbers)) for s in paradigms.senses]
    by_letters = defaultdict(list)
    for lemma, number in numbers.items():
        by_letters[unvowelled(lemma)].append(number)

    def meant(lemma: str) -> list[int]:
        """The corpus vowels some lemmas in its own way, and then their letters must do."""
        exact = numbers.get(skeleton(lemma))
        return by_letters[unvowelled(lemma)] if exact is None else [exact]

    modern = [
        (pack(stem)[0], number, count)
        for (word, lemma), count in corpus.items()
        if fits(word) and not is_particle(lemma)
        for number in meant(lemma)
        for stem in cut_affixes(word)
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
    for name, column in counts.items():
        features[f"stem of a common lemma is not {name}"] = surprise * (column == 0)
        features[f"stem's {name} count"] = np.log1p(column)
        features[f"stem is {name}"] = np.sign(column)
        features[f"sense's {name} support"] = _support(paradigms, column)
    return features
