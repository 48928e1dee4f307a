"""Gives OpenSearch, Elasticsearch and Solr jidhr's lemmas, as rules for their stemmer override."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy as np

from jidhr.errors import InputError
from jidhr.formats import atomic_write
from jidhr.lexicon.loading import word_frequencies
from jidhr.records import Document
from jidhr.sources.engines.opensearch.queries import STEMS
from jidhr.stemmers import Stemmer
from jidhr.text import (
    BARE,
    StopWords,
    Words,
    WordTable,
    batches,
    check_text,
    is_missing,
    listed,
    scan,
)

MOST_RULES = 1_000_000

_SEPARATORS = {"opensearch": " => ", "elasticsearch": " => ", "solr": "\t"}
_STOP_WORDS = 400
_WORDS_AT_ONCE = 50_000
# The rules are spelled without vowels, tatweel or direction marks, but with their hamzas.
_MARKS = r"[\p{Mn}\p{Cf}\u0640]"

_SOLR_FIELD_TYPE = """\
<fieldType name="text_jidhr" class="solr.TextField" positionIncrementGap="100">
  <analyzer>
    <tokenizer name="standard"/>
    <filter name="lowercase"/>
    <filter name="decimalDigit"/>
    <filter name="patternReplace" pattern={marks} replacement=""/>
    <filter name="persianNormalization"/>
    <filter name="stop" words="lang/stopwords_ar.txt"/>
    <filter name="stemmerOverride" dictionary={rules}/>
    <filter name="arabicNormalization"/>
    <filter name="arabicStem"/>
  </analyzer>
</fieldType>"""


def write_dictionary(
    path: str | os.PathLike[str],
    texts: Iterable[str | Document] = (),
    *,
    engine: str = "opensearch",
    size: int = MOST_RULES,
    words: Mapping[str, str | None] | None = None,
) -> int:
    """Write a word-to-lemma rule a line, commonest word first, and return the number of rules.

    The words are the web's commonest and those of `texts`, at most `size` in all. `engine` is
    opensearch, elasticsearch or solr. `words` are your own, as for a `Stemmer`.
    """
    separator = _separator(engine)
    if not isinstance(size, Integral) or size < 1:
        raise InputError(f"The number of rules must be a whole number from 1, not {size!r}.")
    texts = texts if isinstance(texts, Iterator) else listed(texts)
    stemmer = Stemmer("lemma", stop_words=False, words=words)
    with atomic_write(path) as stream:
        chosen = _by_frequency(texts)[:size]
        for start in range(0, len(chosen), _WORDS_AT_ONCE):
            some = chosen[start : start + _WORDS_AT_ONCE].tolist()
            # A rule gives one token, so a glued word such as عبدالله stays glued.
            lemmas = [lemma.replace(" ", "") for lemma in stemmer.stem_words(some)]
            # A word that is its own lemma needs a rule too, or the light stemmer would cut it.
            rules = zip(some, lemmas, strict=True)
            stream.write("".join(f"{word}{separator}{lemma}\n" for word, lemma in rules).encode())
    return len(chosen)


def index_settings(path: str | os.PathLike[str], engine: str = "opensearch") -> str:
    """Return what makes an engine use the rules in `path`, once that is in its config folder.

    For OpenSearch and Elasticsearch it is the JSON that creates an index with the fields title and
    text. For Solr it is a field type for the schema.
    """
    _separator(engine)
    name = Path(path).name
    if engine == "solr":
        return _SOLR_FIELD_TYPE.format(marks=quoteattr(_MARKS), rules=quoteattr(name))
    common = word_frequencies("ar")[0]
    stop_words = common[StopWords().among(common)][:_STOP_WORDS].tolist()
    filters = {
        "jidhr_marks": {"type": "pattern_replace", "pattern": _MARKS, "replacement": ""},
        "jidhr_rules": {"type": "stemmer_override", "rules_path": name},
        "jidhr_stop": {"type": "stop", "stopwords": stop_words},
    }
    before = ["lowercase", "decimal_digit", "jidhr_marks", "persian_normalization", "jidhr_stop"]
    after = ["arabic_normalization", "arabic_stem"]
    analysers = {
        "jidhr_lemmas": {"tokenizer": "standard", "filter": [*before, "jidhr_rules", *after]},
        "jidhr_stems": {"tokenizer": "standard", "filter": [*before, *after]},
    }
    stems = {"type": "text", "analyzer": "jidhr_stems"}
    field = {"type": "text", "analyzer": "jidhr_lemmas", "fields": {STEMS: stems}}
    body = {
        "settings": {"analysis": {"analyzer": analysers, "filter": filters}},
        "mappings": {"properties": {"title": field, "text": field}},
    }
    indented = json.dumps(body, ensure_ascii=False, indent=2)
    return re.sub(r'\[\n\s*|(?<=",)\n\s*(?="[^"]*",?\n)|\n\s*\]', _on_one_line, indented)


def _on_one_line(line_break: re.Match[str]) -> str:
    return line_break[0].strip() or " "


def _separator(engine: str) -> str:
    if engine not in _SEPARATORS:
        raise InputError(f"There is no engine {engine!r}. Choose from {', '.join(_SEPARATORS)}.")
    return _SEPARATORS[engine]


def _by_frequency(texts: Iterable[str | Document]) -> Words:
    """Order the Arabic words by their share of the web's text plus their share of `texts`."""
    common, web_shares = word_frequencies("ar")
    table = WordTable(common)
    counts = np.zeros(len(table))
    for batch in batches(map(_text_of, texts)):
        found = scan(batch, BARE).words
        ids = table.add(found[found.is_arabic])
        if len(table) > len(counts):
            counts = np.pad(counts, (0, len(table)))
        np.add.at(counts, ids, 1.0)
    shares = counts[: len(table)] / max(counts.sum(), 1)
    shares[: len(web_shares)] += web_shares
    return table.words[np.argsort(-shares, kind="stable")]


def _text_of(text: str | Document) -> str:
    if isinstance(text, Document):
        return f"{text.title}\n{text.text}"
    return "" if is_missing(text) else check_text(text)
