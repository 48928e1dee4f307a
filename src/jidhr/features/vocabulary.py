"""The features that some training texts give, and the means to find them in any word."""

from dataclasses import dataclass

import numpy as np

from jidhr.errors import InputError
from jidhr.features import kernels
from jidhr.features.counting import WordCounts
from jidhr.features.recipe import Recipe, Terms, common_words
from jidhr.features.rows import Floats, Ints, Mask, Rows, bounds_of, spans
from jidhr.features.table import FeatureTable
from jidhr.features.terms import inverse_frequencies
from jidhr.text import Words, WordTable


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Features are numbered block after block, each block in the order of its table of terms."""

    recipe: Recipe
    terms: list[WordTable]
    idf: Floats

    @property
    def width(self) -> int:
        """The number of features."""
        return len(self.idf)

    def names(self) -> list[str]:
        """Return each feature's term, after the name of its block if there are several."""
        if len(self.terms) == 1:
            return self.terms[0].words.tolist()
        blocks = zip(self.recipe.blocks, self.terms, strict=True)
        return [f"{name}:{term}" for name, table in blocks for term in table.words.tolist()]

    def table(self, words: WordTable, links: tuple[Ints, Ints] | None = None) -> FeatureTable:
        """Return the table of these words' features, which `links` gives if they are known."""
        bounds, features = links or self._links(len(words), self.recipe.terms(words.words))
        blocks = np.arange(len(self.terms), dtype=np.uint8).repeat([len(t) for t in self.terms])
        lengths = np.array(list(self.recipe.blocks.values()), np.float32)
        lengths /= np.linalg.norm(lengths)
        return FeatureTable(self.recipe.counter, words, bounds, features, self.idf, blocks, lengths)

    def for_texts(self, texts: list[str]) -> FeatureTable:
        """Return a table of the words of these texts, by stemming them now."""
        return self.table(WordTable(self.recipe.counter.scan(texts).words))

    def frozen(self, trained: FeatureTable) -> FeatureTable:
        """Return a table of the training, common and own words that have a feature."""
        common, own = common_words(), self.recipe.own_words
        common_bounds, common_features = self._links(len(common), self.recipe.common_terms)
        words = WordTable()
        lengths, features = [], []
        for source, bounds, linked in (
            (trained.words.words, trained.word_bounds, trained.word_features),
            (common, common_bounds, common_features),
            (own, *self._links(len(own), self.recipe.terms(own))),
        ):
            useful = np.flatnonzero(np.diff(bounds))
            new = useful[_add_new(words, source[useful])]
            lengths.append(np.diff(bounds)[new])
            features.append(linked[spans(bounds[new], lengths[-1])])
        links = bounds_of(np.concatenate(lengths)).astype(np.int32), np.concatenate(features)
        return self.table(words, links)

    def _links(self, count: int, blocks: list[Terms]) -> tuple[Ints, Ints]:
        ids = [table.find(block.terms) for table, block in zip(self.terms, blocks, strict=True)]
        return _link(count, blocks, ids, self.terms)


def _add_new(table: WordTable, words: Words) -> Mask:
    """Add words to a table, and return which of them got a new id."""
    before = len(table) - 1
    highest = np.maximum.accumulate(np.append(before, table.add(words)))
    return highest[1:] > highest[:-1]


def _link(
    count: int, blocks: list[Terms], ids: list[Ints], tables: list[WordTable]
) -> tuple[Ints, Ints]:
    """Group by word the features of `count` words, given their terms' ids, or -1, in each table."""
    firsts = bounds_of(np.array([len(table) for table in tables]))[:-1].tolist()
    owners = np.concatenate([b.owners[i >= 0] for b, i in zip(blocks, ids, strict=True)])
    features = np.concatenate([i[i >= 0] + first for i, first in zip(ids, firsts, strict=True)])
    bounds = bounds_of(np.bincount(owners, minlength=count)).astype(np.int32)
    return bounds, features[owners.argsort(kind="stable")]


def _count_documents(counts: WordCounts, bounds: Ints, features: Ints, width: int) -> Ints:
    documents = np.zeros(width, np.int32)
    for chunk in counts.chunks:
        seen = np.full(width, -1, np.int32)
        kernels.count_documents(chunk.bounds, chunk.columns, bounds, features, seen, documents)
    return documents


def learn_vocabulary(
    recipe: Recipe, counts: WordCounts, most: int | None = None
) -> tuple[Vocabulary, FeatureTable, Rows]:
    """Return the `most` commonest features, the table of the texts' words, and the texts' rows.

    This empties `counts.chunks` as it goes, so that counts and rows are never both held whole.
    """
    blocks, height = recipe.terms(counts.table.words), counts.height
    tables = [WordTable() for _ in blocks]
    ids = [table.add(block.terms) for table, block in zip(tables, blocks, strict=True)]
    firsts = bounds_of(np.array([len(table) for table in tables]))
    bounds, features = _link(len(counts.table), blocks, ids, tables)
    documents = _count_documents(counts, bounds, features, firsts[-1])

    is_kept = documents > 0
    if most is not None and is_kept.sum() > most:
        is_kept[np.argsort(-documents, kind="stable")[most:]] = False
    if not is_kept.any():
        raise InputError(
            "The texts have no words to learn from, other than stop words.", code="no_words"
        )
    if not is_kept.all():
        masks = np.split(is_kept, firsts[1:-1])
        tables = [WordTable(table.words[mask]) for table, mask in zip(tables, masks, strict=True)]
        numbers, links = np.cumsum(is_kept, dtype=np.int32) - 1, np.flatnonzero(is_kept[features])
        bounds, features = links.searchsorted(bounds).astype(np.int32), numbers[features[links]]

    vocabulary = Vocabulary(recipe, tables, inverse_frequencies(documents[is_kept], height))
    table = vocabulary.table(counts.table, (bounds, features))
    return vocabulary, table, _weigh(table, counts.chunks, int(documents[is_kept].sum()))


def _weigh(table: FeatureTable, chunks: list[Rows], entries: int) -> Rows:
    if len(chunks) == 1:
        return table.weigh(*chunks.pop())
    columns, values = np.empty(entries, np.int32), np.empty(entries, np.float32)
    lengths, end = [], 0
    while chunks:
        rows = table.weigh(*chunks.pop(0))
        start, end = end, end + len(rows.columns)
        columns[start:end], values[start:end] = rows.columns, rows.values
        lengths.append(rows.lengths)
    return Rows(bounds_of(np.concatenate(lengths)), columns, values)
