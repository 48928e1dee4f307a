"""Times reading and writing tables and workbooks, beside pandas and openpyxl.

    python benchmarks/files.py DATA_FOLDER [--rows 100 10000] [--ten-times]

The rows are tweets with five more columns. Each figure is the CPU time of the best run, with any
child process. Reading gives a record a row, and writing starts from such records.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd

import jidhr
from jidhr.formats import load, receipts, write_table

Job = Callable[[], object]

READERS = {
    "csv": pd.read_csv,
    "jsonl": partial(pd.read_json, lines=True),
    "parquet": pd.read_parquet,
    "xlsx": partial(pd.read_excel, engine="calamine"),
}
WRITERS = {
    "csv": partial(pd.DataFrame.to_csv, index=False),
    "jsonl": partial(pd.DataFrame.to_json, orient="records", lines=True, force_ascii=False),
    "parquet": pd.DataFrame.to_parquet,
    "xlsx": partial(
        pd.DataFrame.to_excel,
        index=False,
        engine="xlsxwriter",
        engine_kwargs={"options": {"strings_to_urls": False, "strings_to_formulas": False}},
    ),
}


def cpu_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def best_of(job: Job, runs: int) -> float:
    seconds = []
    for _ in range(runs):
        started = cpu_seconds()
        with receipts():  # Keeps the notes about outputs out of the table.
            job()
        seconds.append(cpu_seconds() - started)
    return min(seconds)


def add_column(source: Path, output: Path) -> None:
    data = load(source)
    data.write(output, {"start": [document.text[:20] for document in data.documents]})


def add_column_with_openpyxl(source: Path, output: Path) -> None:
    book = openpyxl.load_workbook(source)
    sheet, free = book.active, book.active.max_column + 1
    for cell in sheet["B"]:
        sheet.cell(cell.row, free, cell.value[:20])
    book.save(output)


def jobs(rows: list[dict[str, Any]], folder: Path) -> Iterator[tuple[str, str, Job, Job]]:
    """Yield each job's name, its peer's, and the two ways to do it."""
    for format, write in WRITERS.items():
        ours, theirs = folder / f"ours.{format}", folder / f"theirs.{format}"
        yield (
            f"write `.{format}`",
            "pandas",
            partial(write_table, ours, list(rows[0]), rows),
            lambda write=write, path=theirs: write(pd.DataFrame(rows), path),
        )
        yield (
            f"read `.{format}`",
            "pandas",
            lambda path=theirs: list(jidhr.read(path)),
            lambda read=READERS[format], path=theirs: read(path).to_dict("records"),
        )
    paths = folder / "theirs.xlsx", folder / "extended.xlsx"
    ways = (partial(way, *paths) for way in (add_column, add_column_with_openpyxl))
    yield "add a column to a workbook", "openpyxl", *ways


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public data sets")
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 10_000])
    parser.add_argument("--ten-times", action="store_true", help="add ten times the largest size")
    options = parser.parse_args()
    sizes = options.rows + [10 * max(options.rows)] * options.ten_times

    tweets = list(jidhr.read(options.data / "classify" / "arsarcasm_sentiment.train.jsonl.gz"))
    cells: dict[str, list[str]] = {}
    for size in sizes:
        rows = [
            {"id": n, "text": f"{tweet.text} {n}", "label": tweet.label}
            | {"year": 2000 + n % 25, "source": "وكالة الأنباء", "score": n / 8}
            for n, tweet in zip(range(size), cycle(tweets))
        ]
        runs = 5 if size < 1000 else 2 if size < 50_000 else 1
        with tempfile.TemporaryDirectory() as scratch:
            for name, peer, ours, theirs in jobs(rows, Path(scratch)):
                mine, other = best_of(ours, runs), best_of(theirs, runs)
                cell = f"{1000 * mine:,.0f} ms, {other / mine:.1f}×"
                cells.setdefault(f"{name} | {peer}", []).append(cell)
    print(f"| job | peer | {' | '.join(f'{size:,} rows' for size in sizes)} |")
    print("|---|---|" + "--:|" * len(sizes))
    for job, figures in cells.items():
        print(f"| {job} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
