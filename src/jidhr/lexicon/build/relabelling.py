"""Corrects the lemmas in AlKhalil's corpus by how often each lemma occurs in the news.

The corpus files الجمهورية under جمهوري, and ورقة under ورق. That leaves جمهورية and ورقة far rarer
than they are. So each stem's count is shared out again among the lemmas that have it, until the
lemmas' totals come near their frequencies: iterative proportional fitting, with soft targets.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.build.affixes import packed_cuts
from jidhr.lexicon.build.dictionary import Dictionary, Headword, Labelled
from jidhr.lexicon.build.function_words import is_particle
from jidhr.lexicon.build.paradigms import RARE_FORMS, Indexes, Paradigms, Shape, numbered
from jidhr.lexicon.build.spelling import unvowelled
from jidhr.lexicon.build.stem_keys import Stems
from jidhr.lexicon.format import WordClass

_DOUBT = 0.1  # the share of a stem's count that starts out with the news' lemmas, not its label
_FIRMNESS, _ROUNDS = 0.75, 15  # At 1, the totals would have to be met exactly.
_RAREST = 3e-7  # the share of a lemma that the news does not have
_SMALLEST_PART = 0.05

Stem = tuple[int, int, bool]  # a key, a spelling, and whether it is a verb's


def fit_to_totals(
    weights: NDArray[np.float64],
    groups: Indexes,
    counts: NDArray[np.float64],
    items: Indexes,
    totals: NDArray[np.float64],
) -> NDArray[np.float64]:
    """Return each cell's part of its group's count, such that each item comes near its total."""
    factors = np.ones(len(totals))
    for _ in range(_ROUNDS):
        unscaled = weights / np.bincount(groups, weights * factors[items])[groups]
        reached = np.bincount(items, unscaled * counts[groups], len(totals))
        factors = ((totals + 1) / (reached + 1 / factors)) ** _FIRMNESS
    parts = weights * factors[items]
    return np.asarray(parts / np.bincount(groups, parts)[groups])


def _form_share(shape: Shape) -> float:
    return 1 if RARE_FORMS.isdisjoint(shape.tags) else 0.05


def _lemmas_by_stem(
    paradigms: Paradigms, stems: Stems, keys: set[int], wanted: set[Headword]
) -> dict[int, dict[tuple[int, Headword], float]]:
    """Return each spelling and headword that has one of `keys`, and how usual a form it is."""
    words = [Headword.of(sense) for sense in paradigms.senses]
    wanted = {word for word in wanted if word == word.as_labelled()}  # Names keep their counts.
    rows = np.flatnonzero(np.array([word in wanted for word in words])[paradigms.sense_of_row])
    rows = rows[np.isin(stems.keys[rows], np.array([*keys], np.uint64))]
    shares = np.array([_form_share(shape) for shape in paradigms.shapes])
    rows = rows[np.argsort(shares[paradigms.shape_of_row[rows]], kind="stable")]  # The last wins.
    columns = stems.keys, stems.spellings, paradigms.sense_of_row, shares[paradigms.shape_of_row]
    found: dict[int, dict[tuple[int, Headword], float]] = defaultdict(dict)
    for key, spelling, sense, share in zip(*(x[rows].tolist() for x in columns), strict=True):
        found[key][spelling, words[sense]] = share
    return found


def _stem_of(
    cuts: list[tuple[int, int]],
    word: Headword,
    lemmas: dict[int, dict[tuple[int, Headword], float]],
) -> Stem | None:
    """Return the longest cut that is a form of a word, even if the corpus gives it other vowels."""
    letters = unvowelled(word.lemma), word.word_class
    for key, typed in cuts:
        spellings = [
            spelling
            for spelling, other in lemmas.get(key, ())
            if (unvowelled(other.lemma), other.word_class) == letters
            and spelling & 1 == typed & 1  # A hamza may be missing, but دوره is not دورة.
        ]
        if spellings:
            is_verb = word.word_class == WordClass.PERFECT
            return key, typed if typed in spellings else spellings[0], is_verb
    return None


def _mostly_plural(corpus: Labelled) -> set[Headword]:
    """Return the nouns such as معلومة, whose plural the news files under the masculine."""
    balance: dict[Headword, float] = defaultdict(float)
    for (written, word), count in corpus.items():
        if word.lemma.endswith("ة"):
            balance[word] += count if written.endswith("ات") else -count
    return {word for word, surplus in balance.items() if surplus > 0}


def relabelled(
    corpus: Labelled, dictionary: Dictionary, paradigms: Paradigms, stems: Stems
) -> Labelled:
    """Return the corpus with its counts shared out again. Nouns stay nouns, and verbs verbs."""
    news = dictionary.news_shares
    keys = {key for written, _ in corpus for key, _ in packed_cuts(written)}
    lemmas = _lemmas_by_stem(paradigms, stems, keys, {*news, *(word for _, word in corpus)})
    names = (word.as_labelled() for word in news if word.word_class == WordClass.NAME)
    trusted = _mostly_plural(corpus) | {word for word in names if word not in news}
    result: Labelled = defaultdict(float)
    labels: dict[Stem, dict[Headword, float]] = defaultdict(lambda: defaultdict(float))
    words: dict[Stem, list[tuple[str, float]]] = defaultdict(list)
    for (written, word), count in corpus.items():
        stem = _stem_of(packed_cuts(written), word, lemmas)
        if stem is None or word in trusted or is_particle(word.lemma):
            result[written, word] += count
        else:
            labels[stem][word] += count
            words[stem].append((written, count))
    counts = np.array([sum(its.values()) for its in labels.values()])
    cells = []
    for group, ((key, spelling, is_verb), given) in enumerate(labels.items()):
        priors = {
            word: share * news.get(word, 0)
            for (its, word), share in lemmas[key].items()
            if its == spelling and (word.word_class == WordClass.PERFECT) == is_verb
        }
        doubt = _DOUBT * counts[group] / (sum(priors.values()) + _RAREST)
        weights = {word: doubt * prior for word, prior in priors.items() if prior}
        cells += [(group, x, weights.get(x, 0) + given.get(x, 0)) for x in weights | given]
    groups, headwords, starts = zip(*cells, strict=True)
    distinct, items = numbered(headwords)
    scale = counts.sum() / sum(news.get(word, 0) for word in distinct)
    totals = np.array([news.get(word, 0) + _RAREST for word in distinct]) * scale
    parts = fit_to_totals(np.array(starts), np.array(groups), counts, items, totals)
    written_of = list(words.values())
    for group, word, part in zip(groups, headwords, parts.tolist(), strict=True):
        for written, count in written_of[group] if part >= _SMALLEST_PART else ():
            result[written, word] += count * part
    return result
