"""Labelled documents as features in Weka's ARFF format."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import pairwise
from typing import Any

from jidhr.classification.estimators import Vectorizer
from jidhr.classification.labels import Labelled, RowCounts, read_cells
from jidhr.classification.targets import Label, flattened
from jidhr.errors import InputError
from jidhr.formats import atomic_write
from jidhr.formats.arff import SparseRow, write_arff
from jidhr.formats.streams import Sources
from jidhr.records import Document

Path = str | os.PathLike[str]


def export_arff(
    documents: Iterable[Document],
    path: Path,
    vectorizer: Vectorizer,
    *,
    test: Iterable[Document] | None = None,
    test_path: Path | None = None,
    separator: str | None = None,
    inputs: Sources = (),
) -> RowCounts:
    """Fit `vectorizer` on the documents and write their features, never over one of `inputs`.

    `test` documents go to `test_path` with the same attributes, and nothing is fitted on them.
    Titles and `separator` are as in `Classifier.fit_documents`.
    """
    if (test is None) != (test_path is None):
        raise InputError("Test documents need an output file of their own: give both or neither.")
    if test_path is not None and os.path.realpath(test_path) == os.path.realpath(path):
        raise InputError("The training and the test documents need different output files.")
    with ExitStack() as stack:
        paths = [path] if test_path is None else [path, test_path]
        streams = [stack.enter_context(atomic_write(each, inputs=inputs)) for each in paths]
        training, testing = Labelled(documents), Labelled(test or ())
        matrices = (
            vectorizer.fit_transform(iter(training), training.cells),
            vectorizer.transform(iter(testing)),
        )
        cells = read_cells(training.cells + testing.cells, separator)
        if flattened(cells)[2]:
            raise InputError(
                "An ARFF file has one class a row, but these rows have several labels."
            )
        terms = vectorizer.get_feature_names_out().tolist()
        labels = sorted(map(str, {*training.cells, *testing.cells}))
        for stream, matrix, part in zip(streams, matrices, (training, testing), strict=False):
            write_arff(stream, terms, labels, _sparse_rows(matrix, part.cells))
    return training.counts + testing.counts


def _sparse_rows(matrix: Any, labels: list[Label]) -> Iterator[SparseRow]:
    matrix.sort_indices()
    for (start, end), label in zip(pairwise(matrix.indptr), labels, strict=True):
        yield matrix.indices[start:end].tolist(), matrix.data[start:end].tolist(), str(label)
