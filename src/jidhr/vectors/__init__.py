"""The shipped word vectors, which tell that two different words mean much the same."""

from jidhr.vectors.table import (
    WordVectors,
    centred,
    subject_axes,
    subject_codes,
    unit_length,
    word_vectors,
)

__all__ = ["WordVectors", "centred", "subject_axes", "subject_codes", "unit_length", "word_vectors"]
