"""Stems, tags and classifies files of any size, on every core or on a Dask cluster."""

from jidhr.batch.files import classify_files, stem_files
from jidhr.batch.running import Summary
from jidhr.batch.tagging import tag_files

__all__ = ["Summary", "classify_files", "stem_files", "tag_files"]
