"""Fit the word vectors, and write them to jidhr/vectors.

    python scripts/fit_vectors.py DATA WORK

It needs jidhr's `vectors` extra. The texts are DATA/text and the SANAD training file. WORK keeps
the two slow steps by written word, so after a change to the lexicon a second run takes a minute.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterator
from itertools import compress, islice, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from sklearn.linear_model import Ridge

from jidhr import Stemmer
from jidhr.lexicon.loading import word_frequencies
from jidhr.text import BARE, StopWords, Words, scan
from jidhr.vectors import WordVectors, unit_length
from jidhr.vectors.table import AXES_FILE, FILE

Matrix = NDArray[np.float32]

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LEMMAS = Stemmer("lemma", stop_words=False)
ARABIC, ENGLISH = 58_000, 12_000
COMMON = 20_000
DIMENSIONS, SUBJECT_AXES = 160, 128
PASSAGE = 20  # words


def articles(data: Path) -> Iterator[str]:
    for file in sorted((data / "text").glob("*.txt.gz")):
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            yield from lines
    with gzip.open(data / "classify/sanad_khaleej.train.jsonl.gz", "rt", encoding="utf-8") as lines:
        yield from (json.loads(line)["text"] for line in lines)


def written_words(texts: list[str]) -> list[list[str]]:
    """Return the Arabic words of each text, less the stop words."""
    tokens = scan(texts, BARE)
    kept = np.flatnonzero(
        tokens.is_word & tokens.words.is_arabic & ~StopWords().among(tokens.words)
    )
    words, bounds = tokens.words[kept].tolist(), kept.searchsorted(tokens.bounds)
    return [words[first:last] for first, last in pairwise(bounds)]


def count_words(data: Path, work: Path) -> Counter[str]:
    """Write the texts' words, a text a line in a fixed random order, and count them."""
    if not (work / "counts.json").exists():
        texts, lines, counts = articles(data), [], Counter[str]()
        while batch := list(islice(texts, 200)):
            for words in written_words(batch):
                counts.update(words)
                lines.append(" ".join(words))
        order = np.random.default_rng(0).permutation(len(lines))
        (work / "words.txt").write_text("\n".join(lines[at] for at in order), "utf-8")
        (work / "counts.json").write_text(json.dumps(counts, ensure_ascii=False), "utf-8")
    return Counter(json.loads((work / "counts.json").read_text("utf-8")))


def skip_gram(counts: Counter[str], work: Path) -> tuple[dict[str, int], Matrix]:
    """Return the row of each written word, and the vectors, which a lemma's forms share."""
    if not (work / "skip_gram.npz").exists():
        from gensim.models import Word2Vec

        # Feminine forms are fitted apart, since they may be a word of their own: كرة, جمهورية.
        units = {
            word: lemma + "+" * word.endswith(("ة", "ات", "ته", "تها", "تهم"))
            for word, lemma in zip(counts, LEMMAS.stem_words(list(counts)), strict=True)
        }
        with (work / "words.txt").open(encoding="utf-8") as lines:
            text = "\n".join(" ".join(map(units.__getitem__, line.split())) for line in lines)
        (work / "units.txt").write_text(text, "utf-8")
        fitted = Word2Vec(
            corpus_file=str(work / "units.txt"),
            vector_size=128,
            window=10,
            sg=1,
            sample=1e-4,
            epochs=4,
            workers=1,  # so that the fit can be repeated
        ).wv
        words = [word for word in counts if units[word] in fitted]
        rows = [fitted.key_to_index[units[word]] for word in words]
        np.savez(work / "skip_gram.npz", words="\n".join(words), rows=rows, vectors=fitted.vectors)
    saved = np.load(work / "skip_gram.npz")
    words = str(saved["words"]).split("\n")
    return dict(zip(words, saved["rows"].tolist(), strict=True)), saved["vectors"]


def distil(words: list[str], work: Path) -> Matrix:
    """Return the teacher's vector of each word, read by itself."""
    file, known = work / "distilled.npz", {}
    if file.exists():
        saved = np.load(file)
        known = dict(zip(str(saved["words"]).split("\n"), saved["vectors"], strict=True))
    if new := sorted(set(words).difference(known)):
        import torch
        from transformers import AutoModel, AutoTokenizer

        tokenizer = AutoTokenizer.from_pretrained(TEACHER)
        model = AutoModel.from_pretrained(TEACHER, dtype=torch.bfloat16).eval()
        pieces = tokenizer(new)["input_ids"]
        for length in set(map(len, pieces)):  # Words of one length need no padding.
            alike = [at for at, own in enumerate(pieces) if len(own) == length]
            for first in range(0, len(alike), 256):
                batch = alike[first : first + 256]
                with torch.inference_mode():
                    states = model(torch.tensor([pieces[at] for at in batch])).last_hidden_state
                vectors = states.float().mean(dim=1).numpy().astype(np.float16)
                known.update(zip((new[at] for at in batch), vectors, strict=True))
        np.savez(file, words="\n".join(known), vectors=np.array(list(known.values())))
    return np.array([known[word] for word in words], np.float32)


def choose_lemmas(counts: Counter[str]) -> dict[str, Counter[str]]:
    """Return the commonest lemmas, each with its written forms' shares of running text.

    A share is the mean of that in our texts and in wordfreq's, which include tweets and subtitles.
    """
    total = 1.5 * counts.total()  # About a third of running text is stop words.
    shares = Counter({word: count / total / 2 for word, count in counts.items()})
    common, frequencies = word_frequencies("ar")
    shares.update(dict(zip(common.tolist(), (frequencies / 2).tolist(), strict=True)))
    words = list(compress(shares, Words.of(list(shares)).is_arabic))
    forms: dict[str, Counter[str]] = {}
    for word, lemma in zip(words, LEMMAS.stem_words(words), strict=True):
        forms.setdefault(lemma, Counter())[word] = shares[word]
    chosen = dict(sorted(forms.items(), key=lambda item: -item[1].total())[:ARABIC])
    common, frequencies = word_frequencies("en")
    for word, share in zip(common[:ENGLISH].tolist(), frequencies.tolist(), strict=False):
        chosen[word] = Counter({word: share})
    return chosen


def lemma_skip_grams(
    lemmas: dict[str, Counter[str]], counts: Counter[str], work: Path
) -> tuple[Matrix, Matrix]:
    """Return the mean of each lemma's forms' skip-gram vectors, and how often those were seen."""
    rows, fitted = skip_gram(counts, work)
    fitted = unit_length(fitted)
    vectors = np.zeros((len(lemmas), fitted.shape[1]), np.float32)
    seen = np.zeros(len(lemmas), np.float32)
    for at, forms in enumerate(lemmas.values()):
        if known := [form for form in forms if form in rows]:
            times = np.array([counts[form] for form in known], np.float32)
            vectors[at], seen[at] = times @ fitted[[rows[form] for form in known]], times.sum()
    return unit_length(vectors), seen


def distilled_lemmas(lemmas: dict[str, Counter[str]], work: Path) -> Matrix:
    """Return the teacher's vector of each lemma, and of a common one's usual forms too.

    Unvowelled and alone, a lemma may be read as another word, where الملعب or يلعب may not.
    """
    read = [
        (at, word)
        for at, (lemma, forms) in enumerate(lemmas.items())
        for word in (lemma, *(form for form, _ in forms.most_common(2 * (at < COMMON))))
    ]
    vectors = distil([word for _, word in read], work)
    sums = np.zeros((len(lemmas), vectors.shape[1]), np.float32)
    np.add.at(sums, [at for at, _ in read], unit_length(vectors))
    return unit_length(sums)


def principal_components(vectors: Matrix, size: int, whitening: float) -> Matrix:
    """Project on the directions in which the common words vary most, and even those out."""
    common = vectors[:COMMON]
    variances, directions = np.linalg.eigh(np.cov(common.T))
    scaled = (directions / variances.clip(1e-9) ** (whitening / 2))[:, ::-1][:, :size]
    return unit_length((vectors - common.mean(axis=0)) @ scaled.astype(np.float32))


def joined(skip_grams: Matrix, seen: Matrix, distilled: Matrix) -> Matrix:
    """Join the two kinds. The less a word was seen, the more its skip-gram is a prediction."""
    skip_grams = principal_components(skip_grams, skip_grams.shape[1], 0.4)
    distilled, is_sure = principal_components(distilled, 256, 0.5), seen >= 50
    predicted = unit_length(Ridge().fit(distilled[is_sure], skip_grams[is_sure]).predict(distilled))
    trust = (seen / (seen + 5))[:, None]
    skip_grams = unit_length(trust * skip_grams + (1 - trust) * predicted)
    return principal_components(np.hstack((skip_grams, distilled)), DIMENSIONS, 0.15)


def fit_subject_axes(vectors: WordVectors, counts: Counter[str], work: Path) -> Matrix:
    """Find the directions in which two passages of one article agree, by discriminant analysis."""
    found = vectors.find(Words.of(LEMMAS.stem_words(list(counts))))
    rows = dict(zip(counts, found.tolist(), strict=True))
    random, pairs = np.random.default_rng(0), []
    with (work / "words.txt").open(encoding="utf-8") as lines:
        for words in map(str.split, lines):
            if (half := len(words) // 2) > PASSAGE:
                starts = random.integers((0, half), (half - PASSAGE, len(words) - PASSAGE))
                passages = ([rows[word] for word in words[at : at + PASSAGE]] for at in starts)
                pairs += [vectors.weighted(np.array(own)).sum(axis=0) for own in passages]
    both = unit_length(np.array(pairs))
    shares, axes = eigh(np.cov((both[::2] - both[1::2]).T) / 2, np.cov(both.T))
    # Each axis has unit variance, of which `shares` is within an article and the rest between two.
    scaled = axes / np.sqrt(shares) * (1 - shares).clip(0) ** 0.75
    return (scaled / np.linalg.norm(scaled, 2)).astype(np.float32)[:, :SUBJECT_AXES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    work = arguments.work
    work.mkdir(exist_ok=True)
    counts = count_words(arguments.data, work)
    lemmas = choose_lemmas(counts)
    vectors = joined(*lemma_skip_grams(lemmas, counts, work), distilled_lemmas(lemmas, work))
    frequencies = np.array([forms.total() for forms in lemmas.values()], np.float32)
    order = np.argsort(-frequencies, kind="stable")
    words = Words.of(list(lemmas))[order]
    table = WordVectors.quantised(words, vectors[order], frequencies[order])
    table.save(FILE)
    np.save(AXES_FILE, fit_subject_axes(table, counts, work))
    print(f"Wrote {len(lemmas):,} vectors, {FILE.stat().st_size / 1e6:.1f} MB, to {FILE}.")


if __name__ == "__main__":
    main()
