"""The words that every cache starts with: the commonest written ones, and those with a role."""

from itertools import product

from jidhr.lexicon.loading import load_lexicon, word_frequencies
from jidhr.morphology.cache.kernels import remember
from jidhr.morphology.cache.tables import (
    COUNT,
    FATHER,
    GLUED,
    NAME_ENDING,
    SERVANT,
    STOP_WORD,
    Tables,
)
from jidhr.morphology.kernels.records import Table
from jidhr.text import Words, WordTable, default_stop_words
from jidhr.text.clitics import with_particles

_COMMONEST = 300_000
_UNITS = "ثلاث أربع اربع خمس ست سبع ثمان ثماني تسع".split()
_HUNDREDS = "مائة مئة مائه مئه".split()


def fill_with_fixed_words(tables: Tables) -> None:
    """Analyse the fixed words into empty tables."""
    words = WordTable(word_frequencies("ar")[0][:_COMMONEST])
    for role, some in [
        (STOP_WORD, default_stop_words()),
        (SERVANT, with_particles(["عبد"])),
        (FATHER, with_particles(["أبو", "ابو"]) - {"كابو"}),  # as in كابوتشينو
        (NAME_ENDING, set("الله لله الدين".split())),
    ]:
        tables.roles[words.add(Words.of(sorted(some)))] |= role
    # The dictionaries have the hundreds as words, so no rule would cut them.
    heads, tails = zip(*product(sorted(with_particles(_UNITS)), _HUNDREDS), strict=True)
    wholes = [head + tail for head, tail in zip(heads, tails, strict=True)]
    hundreds, head_ids, tail_ids = (words.add(Words.of(some)) for some in (wholes, heads, tails))
    fixed = words.words
    remember(fixed.units, fixed.starts, fixed.ends, tuple(tables), load_lexicon())
    tables.rows["head"][hundreds], tables.rows["tail"][hundreds] = head_ids, tail_ids
    tables.roles[hundreds] |= GLUED


def used_parts(tables: Tables) -> list[Table]:
    """Return what the units, bounds, rows, roles and terms hold, without their spare room."""
    count = tables.state[COUNT]
    units, terms = tables.bounds[count], tables.rows["bounds"][count - 1, -1]
    return [
        tables.units[:units],
        tables.bounds[: count + 1],
        tables.rows[:count],
        tables.roles[:count],
        tables.terms[:terms],
    ]
