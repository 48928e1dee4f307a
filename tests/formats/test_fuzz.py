"""Our parsers agree with the standard ones wherever blocks are cut, and refuse damage politely."""

import csv
import io
import json
import random
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr import JidhrError, Result, read
from jidhr.formats import (
    open_table,
    read_results,
    read_word_roots,
    read_words,
    streams,
    write_results_xml,
    write_table,
)

CELLS = st.text('كتب a,;\t"\r\n😀[]{}\\', max_size=12)
ROWS = st.lists(st.fixed_dictionaries({"id": st.just("1"), "text": CELLS}), max_size=12)


def named(content, name):
    stream = io.BytesIO(content)
    stream.name = name
    return stream


def rows_in_blocks(content, name, size):
    with patch.object(streams, "BLOCK_BYTES", size), open_table(named(content, name)) as table:
        return list(table.rows())


@given(ROWS, st.sampled_from(",;"), st.sampled_from(["utf-8", "utf-16"]), st.integers(20, 90))
def test_csv_reads_the_same_wherever_it_is_cut(rows, delimiter, encoding, size):
    text = io.StringIO()
    writer = csv.DictWriter(text, ["id", "text"], delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    assert rows_in_blocks(text.getvalue().encode(encoding), "a.csv", size) == rows


@pytest.mark.parametrize("padding", range(4))
def test_a_long_utf16_tsv_is_not_judged_by_a_row_that_is_cut_short(padding):
    cell = 'say "yes" ' + "a" * (5000 + padding)
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows([["id", "text"], *[["1", cell]] * 150])
    assert {row.text for row in read(named(text.getvalue().encode("utf-16"), "a.tsv"))} == {cell}


@given(ROWS, st.sampled_from([None, 1]), st.integers(4, 90))
def test_json_reads_the_same_wherever_it_is_cut(rows, indent, size):
    content = json.dumps(rows, ensure_ascii=False, indent=indent).encode()
    assert rows_in_blocks(content, "a.json", size) == rows


def damaged(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(content) + 1)
        content[at : at + chance.choice([0, 1, 1, 1, 9, 999])] = chance.choice(
            [b"", b'"', b"\n", b"[", b"{", b"<", b",", b"\t", b"\0", chance.randbytes(1)]
        )
    return bytes(content)


@pytest.mark.parametrize(
    "suffix", ["csv", "tsv", "txt", "json", "jsonl", "xlsx", "parquet", "jsonl.gz", "xml"]
)
def test_a_damaged_file_is_read_or_refused(tmp_path, suffix, rounds=100):
    path, chance = tmp_path / f"a.{suffix}", random.Random(0)
    if suffix == "xml":
        write_results_xml(path, [Result("1", "http://a", "عنوان", "كلام", {"a": "b"})])
    else:
        row = {"word": "كاتب", "root": "كتب", "text": 'قال,\n"نعم"', "label": 1}
        write_table(path, row, [row] * 3)
    accepted = 0
    for _ in range(rounds):
        content = damaged(path.read_bytes(), chance)
        for reader in (lambda file: list(read(file)), read_results, read_words, read_word_roots):
            with suppress(JidhrError):
                reader(named(content, chance.choice([path.name, None])))
                accepted += 1
    assert accepted < 4 * rounds
