"""Gives the common standard words the forms that they have in the dialects."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from jidhr.lexicon.build.formulas import verb_features
from jidhr.lexicon.build.paradigms import Indexes, Paradigms, Shape
from jidhr.lexicon.build.spelling import FATHA, MARKS, SHADDA
from jidhr.lexicon.build.stem_keys import Stems, stems_of
from jidhr.lexicon.format import Takes

_M = f"[{MARKS}]*"
_SPOKEN_PERSONS = ("3ms", "3fs", "3mp", "1s", "1p")
_DOUBLED_END = f"(?:{SHADDA}{FATHA}|{FATHA}{SHADDA})$"
_PLURAL_END = f"(?<![ىاو{MARKS}]){_M}$"
# A standard form, what changes in its vowelled stem, the person that results, and what it requires.
_VERB_CHANGES = [
    (tag, re.compile(old), new, person, requires)
    for tag, old, new, person, requires in [
        ("perfect 1s", f"{_M}$", "ي", "2fs", 0),  # كتبتي
        ("perfect 1s", f"{_M}$", "وا", "2mp", 0),  # كتبتوا
        ("perfect 3ms", _DOUBLED_END, SHADDA + "يت", "1s", 0),  # ظنيت
        ("perfect 3ms", _DOUBLED_END, SHADDA + "يتي", "2fs", 0),
        ("perfect 3ms", _DOUBLED_END, SHADDA + "ينا", "1p", 0),
        ("perfect 3ms", "[ىا]$", "ات", "3fs", 0),  # بكات
        *[(f"perfect {x}", f"^ت{FATHA}(?=1)", "ات", x, 0) for x in _SPOKEN_PERSONS],  # اتكلم
        ("imperfect 1p", _PLURAL_END, "وا", "1p", 0),  # نكتبوا
        ("imperfect 1p", _PLURAL_END, "و", "1p", Takes.ASPECT),  # كنكتبو
        *[(f"imperfect {x}", "وا$", "و", x, Takes.ASPECT) for x in ("2mp", "3mp")],  # بيكتبو
        ("imperfect 1s", f"^أ{_M}", "", "1s", Takes.ELISION),  # بكتب
        ("imperfect 1s", "^أ", "ا", "1s", Takes.ELISION),  # باكتب
        ("imperative 2mp", f"(?<=[اوي]3){_M}وا$", "", "2ms", 0),  # قوم
    ]
]
_SOUNDS = [str.maketrans(*pair) for pair in [("ثذظ", "تدض"), ("ذث", "زس"), ("ضظ", "ظض")]]


def colloquial_shapes(shape: Shape) -> Iterator[Shape]:
    """Yield the forms that the dialects have for a standard form of a verb."""
    for tag, old, new, person, requires in _VERB_CHANGES if shape.is_verb and shape.takes else ():
        if tag in shape.tags and "emphatic" not in shape.tags and old.search(shape.spelled):
            yield shape._replace(
                spelled=old.sub(new, shape.spelled, count=1),
                stem_length=0,
                pattern="",
                tags=(*shape.tags, "dialect bound stem" if requires else "dialect form"),
                features=verb_features(shape.word_class, person),
                requires=requires,
            )


class DialectForms:
    """New rows, each of which has the sense and the evidence of a row of the standard paradigms."""

    def __init__(self, standard: Paradigms) -> None:
        self._standard = standard
        self.shapes: list[Shape] = []
        self.sources: Indexes = np.empty(0, np.intp)
        self.shape_of_row: Indexes = np.empty(0, np.intp)
        self.stems = Stems(*np.empty((3, 0), np.uint64))

    def add(
        self,
        chosen: NDArray[np.bool_],
        change: Callable[[Shape], Iterable[Shape]],
        sounds: dict[int, int] | None = None,
    ) -> None:
        """Add the shapes that `change` makes of the chosen rows, with some radicals changed too."""
        standard, rows = self._standard, np.flatnonzero(chosen)
        used, numbers = np.unique(standard.shape_of_row[rows], return_inverse=True)
        made = [list(change(standard.shapes[shape])) for shape in used.tolist()]
        counts = np.array([len(some) for some in made], np.intp)
        picked, nths = np.nonzero(counts[numbers, None] > np.arange(counts.max(initial=0)))
        if not len(picked):
            return
        shapes = [shape for some in made for shape in some]
        shape_of_row = (np.cumsum(counts) - counts)[numbers[picked]] + nths
        used, sense_of_row = np.unique(standard.sense_of_row[rows[picked]], return_inverse=True)
        senses = [standard.senses[sense] for sense in used.tolist()]
        senses = [sense._replace(root=sense.root.translate(sounds or {})) for sense in senses]
        self.stems += stems_of(Paradigms(senses, shapes, sense_of_row, shape_of_row))
        self.sources = np.append(self.sources, rows[picked])
        self.shape_of_row = np.append(self.shape_of_row, shape_of_row + len(self.shapes))
        self.shapes += shapes

    def add_sounds(self, chosen: NDArray[np.bool_]) -> None:
        """Add the chosen rows as they are pronounced: تلاتة, كتير, كزب."""
        senses = self._standard.senses
        for number, sounds in enumerate(_SOUNDS):
            tag = "dialect rare sound" if number else "dialect sound"

            def change(
                shape: Shape, sounds: dict[int, int] = sounds, tag: str = tag
            ) -> list[Shape]:
                spoken = shape._replace(spelled=shape.spelled.translate(sounds), stem_length=0)
                spoken = spoken._replace(tags=(*shape.tags, tag))
                return [spoken, *colloquial_shapes(spoken)]

            differs = np.array([sense.root != sense.root.translate(sounds) for sense in senses])
            self.add(chosen & differs[self._standard.sense_of_row], change, sounds)
