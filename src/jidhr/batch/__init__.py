"""Stems and classifies files of any size, on every core or on a Dask cluster."""

from jidhr.batch.files import Summary, classify_files, stem_files

__all__ = ["Summary", "classify_files", "stem_files"]
