"""Fills every root into its formulas, and a stand-in root into the regular ones."""

import re
from functools import cache

import numpy as np

from jidhr.lexicon.build.formulas import Formula, read_formulas
from jidhr.lexicon.build.paradigms import Paradigms, Sense
from jidhr.lexicon.build.sources import alkhalil_map
from jidhr.lexicon.build.spelling import (
    KASRA,
    KASRATAN,
    UNSEATED,
    as_root,
    fill,
    seat_hamzas,
    unvowelled,
)
from jidhr.lexicon.format import RADICALS, WordClass

# Derivations that any sound root may be given, and that few foreign words look like.
_REGULAR_LEMMAS = re.compile(
    "(?:م?[ت]?فا?عل|م?نفعل|م?فتعل|م?ستفعل|[ا]نفعا?ل|افتعا?ل|استفعا?ل|إفعال|تفعيل|مفعول|مفعال)ة?"
)
_REGULAR_PLURALS = "مفاعيل:مفعول مفاعل:مفعل تفاعيل:تفعيل أفعال:فعل فعائل:فعيلة فواعل:فاعلة".split()


@cache
def _specialise(pattern: str, outline: str) -> str:
    """Spell a pattern for the roots of an outline such as 1ء3, with digits for sound radicals."""
    radicals = outline.replace("ء", UNSEATED)
    spelled = pattern.replace("ف", radicals[0]).replace("ع", radicals[1])
    spelled = spelled.replace("ل", radicals[2], 1).replace("ل", radicals[-1])
    return seat_hamzas(spelled) if "ء" in outline else spelled


def _outline(root: str) -> str:
    return "".join("ء" if radical == "ء" else str(at) for at, radical in enumerate(root[:4], 1))


def _sense(root: str, pattern: str, kind: str) -> Sense:
    spelled = _specialise(pattern, _outline(root))
    if kind != "verb" and root[-1] in "وي" and _is_shortened(pattern):
        spelled = spelled.rstrip(KASRATAN + KASRA) + KASRA + "ي"
    word_class = WordClass.PERFECT if kind == "verb" else WordClass.NOUN
    return Sense(root, fill(spelled, root), word_class, kind, spelled)


@cache
def _is_shortened(pattern: str) -> bool:
    """AlKhalil cites قاضي as قاض, but every list of frequencies keeps the ي. اسم has none."""
    bare = unvowelled(pattern)
    return bare.endswith("ع") and len(bare.removeprefix("ا")) > 2


def _is_regular(formula: Formula) -> bool:
    stem, lemma, tags = (
        unvowelled(formula.shape.spelled),
        unvowelled(formula.lemma),
        formula.shape.tags,
    )
    if "noun broken_plural" in tags:
        return f"{stem}:{lemma}" in _REGULAR_PLURALS
    return (
        len(stem) > 3 + (lemma not in ("تفعل", "مفعل"))
        and stem == formula.shape.pattern
        and formula.kind != "primitive"
        and {"emphatic", "imperative"}.isdisjoint(tags)
        and _REGULAR_LEMMAS.fullmatch(lemma) is not None
    )


def _paradigms(part: str) -> Paradigms:
    formulas: list[Formula] = []
    offsets = {}
    for length, some in read_formulas(part):
        offsets[f"len{length}"] = len(formulas) - 1
        formulas += some
    roots = [RADICALS]
    numbers = [np.flatnonzero([_is_regular(formula) for formula in formulas])]
    for size in ("Trilateral", "Quadriliteral"):
        for rows in alkhalil_map(f"Derived.{part}.Roots.{size}").values():
            for row in rows:
                lists = [
                    np.fromstring(row[n], int, sep=" ") + offsets[n] for n in offsets if row[n]
                ]
                if lists and len(root := as_root(row["val"])) <= 4 and "ا" not in root:
                    roots.append(root)
                    numbers.append(np.concatenate(lists))
    root_of_row = np.repeat(np.arange(len(roots)), [len(some) for some in numbers])
    formula_of_row = np.concatenate(numbers)

    # Few roots differ in outline, so each formula is spelled a few times and not once a root.
    outlines, outline_of_root = np.unique([_outline(root) for root in roots], return_inverse=True)
    pairs, shape_of_row = np.unique(
        outline_of_root[root_of_row] * len(formulas) + formula_of_row, return_inverse=True
    )
    shapes = []
    for outline, number in (divmod(pair, len(formulas)) for pair in pairs.tolist()):
        shape = formulas[number].shape
        spelled = _specialise(shape.spelled, str(outlines[outline]))
        merged = spelled.count("آ") - shape.spelled.count("آ")  # Each is two letters made one.
        shapes.append(
            shape._replace(spelled=spelled, stem_length=max(shape.stem_length - merged, 0))
        )

    lemmas = sorted({(formula.lemma, formula.kind) for formula in formulas})
    lemma_numbers = {lemma: number for number, lemma in enumerate(lemmas)}
    lemma_of_formula = np.array([lemma_numbers[f.lemma, f.kind] for f in formulas])
    pairs, sense_of_row = np.unique(
        root_of_row * len(lemmas) + lemma_of_formula[formula_of_row], return_inverse=True
    )
    senses = [_sense(roots[p // len(lemmas)], *lemmas[p % len(lemmas)]) for p in pairs.tolist()]
    return Paradigms(senses, shapes, sense_of_row, shape_of_row)


def derived_paradigms() -> Paradigms:
    """Return every noun and verb that AlKhalil derives from a root."""
    return _paradigms("Nouns") + _paradigms("Verbs")
