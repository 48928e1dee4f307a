"""Fit the weights that rank a word's readings, and write them to jidhr/lexicon/data/weights.json.

    python scripts/fit_weights.py DATA [--folds 5]

It needs jidhr's `benchmarks` extra. The examples are DATA/roots/quran.tsv and kabi.tsv, Arramooz's
words, a part of AlKhalil's corpus, and DATA/words/pud.conllu.gz. The other files in DATA are only
for measuring, and are not read.
"""

import argparse
import gc
import gzip
import json
import random
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from sklearn.feature_extraction import DictVectorizer

from jidhr.lexicon.build.affixes import affixes
from jidhr.lexicon.build.dictionary import Dictionary, Headword, Labelled, read_dictionary
from jidhr.lexicon.build.drafting import Draft, draft_lexicon, standard_paradigms
from jidhr.lexicon.build.function_words import is_particle
from jidhr.lexicon.build.packing import pack_lexicon
from jidhr.lexicon.build.relabelling import relabelled
from jidhr.lexicon.build.scoring import foreign_letter_odds, unknown_features
from jidhr.lexicon.build.sources import (
    WEIGHTS_FILE,
    Corpus,
    Weights,
    alkhalil_corpus,
    alkhalil_list,
    read_weights,
)
from jidhr.lexicon.build.spelling import skeleton, unvowelled
from jidhr.lexicon.build.stem_keys import stems_of
from jidhr.lexicon.format import Slip, WordClass, fits
from jidhr.lexicon.loading import lexicon_roots
from jidhr.morphology import PartOfSpeech, best_readings
from jidhr.text import Words, default_stop_words

# Where each weight starts and is drawn back to. No example shows most of these.
PRIORS: Weights = {
    "proclitic negation": -4,
    "proclitic يا": -4,
    "proclitic أ": -5,
    "lost lam": -6,
    "run into الله": -3,
    "last ت for ة": -7,
    "last وة for اة": -5,
    "last ا for ى": -8,
    "last و for وا": -5,
    "last وا for و": -5,
    "shortened ني": -6,
    "ending with maqsura": -3,
    "nisba ى": -3,
    "nisba يه": -3,
    "last ئ for يء": -2,
    "last ىء for ئ": -1,
    "last يء for ئ": -3,
}
# The examples say too little of these. They have few unlisted words, are not typed as people type,
# and mostly come from the corpus that is counted, which makes the news' counts look useless.
FIXED: Weights = {
    "web web": 1.0,
    "web share": 0.6,
    "web arab_name": 14,
    "corrected": 1,
    "irregular": 5,
    "only in the dictionary": 0.8,
    "feminine is a word of its own": -2,
    "nisba from a consonant": -2.5,
    "nisba from a consonant + noun": 0,
    "nisba + noun": -1.5,
    "nisba ية": -0.2,
    "nisba ية + noun": -0.5,
    "rootless web share": 0.05,
    "news share": 0.25,
    "particle's share": 1,
    "newer than the corpora": 3,
    "slip hamza_omitted": -1.8,
    "slip madda_omitted": -2.5,
    "slip hamza_added": -4.5,
    "slip hamza_misplaced": -4.5,
    "slip hamza_seat": -2,
    "as its adjective": 3,
    "slip yeh_for_hamza": -2,
    "slip bare_seat": -6,
    "slip ligature_swapped": -6,
    "slip heh_for_teh": -2.8,
    "slip teh_for_heh": -8,
    "slip maqsura_for_yeh": -3,
    "slip yeh_for_maqsura": -3.8,
    "slip dagger_ignored": -6,
    "slip quranic": -0.5,
    "slip stretched": -2,
    "slip other_vowel": -8,
    "slip shadda_omitted": -4,
    "slip bare_accusative": -2.5,
    "share of its letters": 1,
}
# No example is in a dialect. These are as high as standard words allow.
FIXED |= {
    "dialect word": 4.5,
    "dialect word with a dialect clitic": 3,
    "dialect word with a standard stem": -2.5,
    "dialect share": 0.6,
    "dialect perfect": 0,
    "dialect imperfect": 1,
    "dialect imperative": -1,
    "dialect form": -3,
    "dialect bound stem": -0.5,
    "dialect sound": -4,
    "dialect rare sound": -7.5,
    **{f"dialect pronoun {x}": -4 for x in ("ج", "كوا")},
    **{f"dialect pronoun {x}": -6 for x in ("و", "كي", "كو")},  # Many words end so.
    "dialect pronoun كي + noun": -1.5,
    "dialect dative": -5,
    "dialect dative + noun": -5,
    "dialect dative + perfect": -1,
    "dialect ش": -4.5,
    "dialect ش + noun": -2,
    "dialect pronoun before ش": -1,
    "proclitic of dialect before ش": 1,
    "proclitic of dialect ما": -2,
    "proclitic of dialect ب": -3.5,
    "proclitic of dialect ح": -5,
    "proclitic of dialect ه": -5.5,
    "proclitic of dialect ك": -5,
    "proclitic of dialect كا": -5.5,
    "proclitic of dialect rare": -7,
    "proclitic of dialect ع": -7.5,
    "proclitic of dialect عال": -3.5,
    "proclitic of dialect هال": -3,
}
MOST_READINGS = 24
QURAN_WEIGHT, KABI_WEIGHT = 2.0, 2.5
PULL_TO_PRIORS = 1.0
BURIED = -90
FUNCTION_TAGS = {"ADP", "CCONJ", "SCONJ", "PART", "PRON"}
SLOPPY = str.maketrans("أإآةى", "اااهي")


class Example(NamedTuple):
    """A word, and what its right reading has: one of `roots`, and `lemma` if that is known."""

    source: str
    word: str
    weight: float
    count: float
    roots: frozenset[str] | None  # {""} for none, and None if they are not known
    lemma: str = ""
    is_verb: bool = False
    may_be_particle: bool = False  # The corpus files particles under lemmas of its own.


class Problem(NamedTuple):
    """The features of every reading of every example, and which readings are right."""

    features: sparse.csr_matrix
    names: list[str]
    owners: NDArray[np.int32]
    is_right: NDArray[np.bool_]


def gold_examples(path: Path, weight: float) -> list[Example]:
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    return [
        Example(path.stem, word, weight * int(n) ** 0.5, int(n), frozenset(roots.split(";")))
        for word, roots, n in rows
    ]


def corpus_examples(held_out: Labelled, dictionary: Dictionary) -> list[Example]:
    """Return modern words with their lemmas."""
    known, evidence = standard_paradigms(dictionary, held_out)
    verb_roots = defaultdict(set)
    for sense in known.senses:
        if sense.word_class == WordClass.PERFECT:
            verb_roots[skeleton(sense.lemma)].add(sense.root)
    particles = {
        skeleton(row["lemma"]) for row in alkhalil_list("NonDerived.Toolwords.Voweled.list")
    }
    corpus, totals = relabelled(held_out, dictionary, known, stems_of(known)), defaultdict(float)
    for (written, _), count in corpus.items():
        totals[written] += count
    examples = []
    for (written, word), count in corpus.items():
        is_verb, name = word.word_class == WordClass.PERFECT, Headword(word.lemma, WordClass.NAME)
        noun = name if name in dictionary.news_shares else word
        roots = verb_roots[word.lemma] if is_verb else evidence.etymology.roots(noun) or {""}
        roots = {dictionary.merged_roots.get(root, root) for root in roots}
        roots = set() if is_particle(word.lemma) else roots
        may_be_particle = not roots or word.lemma in particles
        answer = frozenset(roots), unvowelled(word.lemma), is_verb, may_be_particle
        weight = 0.5 * count * totals[written] ** -0.4
        examples.append(Example("modern", written, weight, count, *answer))
    return examples


def treebank_examples(path: Path, dictionary: Dictionary) -> list[Example]:
    """Return the treebank's words, joined to their clitics again, with their lemmas."""
    counts, segments = Counter(), []
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        if len(row := line.split("\t")) == 10 and fits(unvowelled(row[1])):
            segments.append(row)
            if "SpaceAfter=No" in row[9]:
                continue
        hosts = [row for row in segments if row[3] in ("NOUN", "PROPN", "ADJ", "VERB")]
        written = unvowelled("".join(row[1] for row in segments))
        if len(hosts) == 1 and fits(written):
            lemma = dictionary.refilings.get(skeleton(hosts[0][2]), hosts[0][2])
            counts[written, unvowelled(lemma).replace("ٱ", "ا"), hosts[0][3] == "VERB"] += 1
        elif segments and all(row[3] in FUNCTION_TAGS for row in segments) and fits(written):
            counts[written, written, False] += 1
        segments = []
    return [
        Example("treebank", written, 2 * n**0.6, n, None, lemma, is_verb, lemma == written)
        for (written, lemma, is_verb), n in counts.items()
    ]


def dictionary_examples(dictionary: Dictionary) -> list[Example]:
    """Return the dictionary's words that are in use, since people also ask about a word alone."""
    known, roots = set(lexicon_roots()), defaultdict(set)
    for word in dictionary.headwords():
        if dictionary.news_shares.get(word, 0) > 2e-7 and word.lemma not in dictionary.corrections:
            roots[unvowelled(word.lemma)] |= dictionary.roots.get(word, set()) & known
    # Alone, فقد is nearly always a particle.
    words = sorted(roots.keys() - default_stop_words())
    return [Example("dictionary", w, 1.0, 1, frozenset(roots[w])) for w in words if roots[w]]


def split_corpus() -> tuple[Corpus, Corpus]:
    """Set some of the corpus aside, since counts of the very examples would be trusted too much."""
    chance, counted, held_out = np.random.default_rng(0), Counter(), Counter()
    for pair, count in alkhalil_corpus().items():
        doubled = 2 - count % 2  # Most of its texts were counted twice.
        taken = int(chance.binomial(count // doubled, 0.1))
        counted[pair] = count - taken * doubled
        held_out[pair] = taken if fits(pair[0]) else 0
    return +counted, +held_out


def without_some_names() -> Dictionary:
    """Return the dictionary less some rare names, so that reading unknown words is learned too."""
    dictionary, chance = read_dictionary(), random.Random(0)
    for word in dictionary.headwords():
        is_rare = dictionary.news_shares.get(word, 0) < 1e-5
        if word.word_class == WordClass.NAME and is_rare and chance.random() < 0.5:
            dictionary.names.discard(word)
            dictionary.news_shares.pop(word, None)
            dictionary.modern_shares.pop(word._replace(word_class=WordClass.NOUN), None)
    return dictionary


def without_some_derivations(draft: Draft) -> Draft:
    """Bury some rare senses, so that reading new derivations is learned too."""
    senses = draft.paradigms.senses
    for sense, features in zip(senses, draft.sense_features, strict=True):
        is_rare = (
            sense.template and max(features.get(f"{x} share", 9) for x in ("news", "modern")) < 2.8
        )
        if is_rare and zlib.crc32(sense.root.encode()) % 12 == 0:
            features["buried"] = 1
    return draft


def is_right(example: Example, root: str, lemma: str, part_of_speech: int) -> bool:
    if part_of_speech == PartOfSpeech.PARTICLE:
        return example.may_be_particle
    return (example.roots is None or root in example.roots) and (
        not example.lemma
        or (
            (part_of_speech == PartOfSpeech.VERB) == example.is_verb
            and lemma.translate(SLOPPY) == example.lemma.translate(SLOPPY)
        )
    )


def pose(draft: Draft, weights: Weights, examples: list[Example]) -> Problem:
    """Read every example with the analyser's own kernel, and describe each reading."""
    tables, rows, _ = pack_lexicon(draft, weights)
    words = Words.of([example.word for example in examples])
    readings = best_readings(words, MOST_READINGS, tables["lexicon"])
    records, listed, odds = (
        readings.records,
        affixes()[0],
        foreign_letter_odds(draft.paradigms.senses),
    )

    def describe(
        word: int, entry: int, slips: int, first: int, last: int, start: int, word_class: int
    ) -> dict[str, float]:
        if entry >= 0:
            features = draft.features(rows[entry])
        else:
            features = unknown_features(examples[word].word[start:], odds)
        names = [
            name for at in (first, last) for name in listed[at].features(WordClass(word_class))
        ]
        names += [
            f"slip {slip.name.lower()}" for slip in Slip if slips > 1 and slips >> slip & 1 and slip
        ]
        return features | dict.fromkeys(names, 1)

    fields = ["word", "entry", "slips", "proclitic", "ending", "start", "word_class"]
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(describe(*record) for record in records[fields].tolist())
    parts = readings.roots.tolist(), readings.lemmas.tolist(), readings.parts_of_speech.tolist()
    right = [
        is_right(examples[word], *its)
        for word, *its in zip(records["word"].tolist(), *parts, strict=True)
    ]
    # If the dialects took part, every standard weight would rise until they never won.
    names = vectorizer.feature_names_
    is_other = np.array(["dialect" in name for name in names], float)
    kept = (records["score"] > BURIED / 2) & (abs(matrix) @ is_other == 0)
    return Problem(matrix[kept], names, records["word"][kept], np.array(right)[kept])


def fit(problem: Problem, example_weights: NDArray[np.float64], start: Weights) -> Weights:
    """Maximise the probability of each example's right readings."""
    features, names, owners, right = problem
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    example_weights = example_weights * (np.bincount(owners, right) > 0)
    priors = np.array([PRIORS.get(name, 0) for name in names])
    # Putting the features on one scale makes the search several times shorter.
    scale = (features.power(2).T @ example_weights[owners] / MOST_READINGS + 10) ** -0.5

    def loss(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = scaled * scale
        scores = features @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[owners])
        total, of_right = np.bincount(owners, odds), np.bincount(owners, odds * right) + 1e-30
        errors = odds * (1 / total[owners] - right / of_right[owners]) * example_weights[owners]
        pull = PULL_TO_PRIORS * (weights - priors)
        value = example_weights @ np.log(total / of_right) + pull @ (weights - priors) / 2
        return value, (features.T @ errors + pull) * scale

    begin = np.array([start.get(name, 0) for name in names]) / scale
    bounds = [
        (FIXED[n] / s,) * 2 if n in FIXED else (None, None)
        for n, s in zip(names, scale, strict=True)
    ]
    found = optimize.minimize(loss, begin, jac=True, bounds=bounds, options={"maxiter": 200})
    fitted = zip(names, np.round(found.x * scale, 3).tolist(), strict=True)
    return PRIORS | FIXED | {name: weight for name, weight in fitted if weight}


def top_is_right(problem: Problem, weights: Weights) -> NDArray[np.bool_]:
    scores = problem.features @ np.array([weights.get(name, 0) for name in problem.names])
    order = np.lexsort((-scores, problem.owners))
    return problem.is_right[order[np.flatnonzero(np.diff(problem.owners, prepend=-1))]]


def main() -> None:
    gc.disable()  # The compiler makes millions of objects and no cycles.
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=int, default=0, help="also cross-validate, by word")
    arguments = parser.parse_args()

    counted, held_out = split_corpus()
    dictionary = read_dictionary()
    examples = corpus_examples(dictionary.labelled(held_out), dictionary)
    examples += treebank_examples(arguments.data / "words" / "pud.conllu.gz", dictionary)
    examples += dictionary_examples(dictionary)
    examples += gold_examples(arguments.data / "roots" / "quran.tsv", QURAN_WEIGHT)
    examples += gold_examples(arguments.data / "roots" / "kabi.tsv", KABI_WEIGHT)
    example_weights = np.array([example.weight for example in examples])
    start, draft = (
        read_weights(),
        without_some_derivations(draft_lexicon(without_some_names(), dictionary.labelled(counted))),
    )
    problem = pose(draft, start | FIXED | {"buried": BURIED}, examples)
    weights = fit(problem, example_weights, start)
    text = json.dumps(weights, ensure_ascii=False, indent=0, sort_keys=True)
    WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")

    hits = top_is_right(problem, weights)
    folds = np.random.default_rng(0).integers(arguments.folds or 1, size=len(examples))
    for fold in range(arguments.folds):
        unseen = top_is_right(problem, fit(problem, example_weights * (folds != fold), PRIORS))
        hits[folds == fold] = unseen[folds == fold]
    for source in sorted({example.source for example in examples}):
        counts = [example.count * (example.source == source) for example in examples]
        print(f"{source}: {np.average(hits, weights=counts):.2%} of tokens")


if __name__ == "__main__":
    main()
