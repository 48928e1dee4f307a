"""Counts pairs of letters in Arabic text, for the check that text is not garbled.

python scripts/fit_letter_pairs.py TEXT_FILE...
"""

import math
import sys
from collections import Counter
from itertools import islice, pairwise

from jidhr.formats import read_lines
from jidhr.formats.garbled import LETTERS, PAIRS_FILE, words_of

LINES_PER_FILE = 2000
MOST_BITS = 15


def main(paths: list[str]) -> None:
    pairs: Counter[tuple[str, str]] = Counter()
    for path in paths:
        for line in islice(read_lines(path), LINES_PER_FILE):
            pairs.update(pairwise(words_of(line)))
    rows = []
    for first in LETTERS:
        counts = [pairs[first, second] + 0.5 for second in LETTERS]
        bits = (round(math.log2(sum(counts) / count)) for count in counts)
        rows.append("".join(f"{min(each, MOST_BITS):x}" for each in bits) + "\n")
    PAIRS_FILE.write_text("".join(rows), "ascii")


if __name__ == "__main__":
    main(sys.argv[1:])
