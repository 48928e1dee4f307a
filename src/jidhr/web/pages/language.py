"""The page's words, in Arabic and in English."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from jidhr.web.jobs import Progress

_STRINGS = {
    key: value
    for path in (Path(__file__).parents[1] / "strings").glob("*.toml")
    for key, value in tomllib.loads(path.read_text(encoding="utf-8")).items()
}
_MOST_LISTED, _LONGEST_QUOTED = 30, 80
_ARABIC_WORD = re.compile("[\u0621-\u06d3\ufb50-\ufefc]+")
_LATIN_WORD = re.compile(r"(?<!\S)[^\w\s]*[A-Za-z]")
_OPENING = 500  # characters


def direction(text: str) -> str:
    """Return how a text runs. Browsers go by its first letter, which is often a Latin name's."""
    arabic = len(_ARABIC_WORD.findall(text, 0, _OPENING))
    return "rtl" if arabic and 4 * arabic >= len(_LATIN_WORD.findall(text, 0, _OPENING)) else "ltr"


class Language:
    """Looks up the page's strings by key, in one language."""

    def __init__(self, code: str) -> None:
        self.code = "en" if code == "en" else "ar"
        self.direction = "ltr" if self.code == "en" else "rtl"

    def __call__(self, key: str, **values: Any) -> str:
        """Return a string, with `values` in its braces."""
        text: str = _STRINGS[key][self.code]
        return text.format_map({name: self._isolated(value) for name, value in values.items()})

    def count(self, number: int, noun: str) -> str:
        """Return a number with its noun, which in Arabic has forms for 1, 2, 3 to 10, and more."""
        forms: list[str] = _STRINGS["counted"][noun][self.code]
        form = number - 1 if number in (1, 2) else 2 if 3 <= number % 100 <= 10 else 3
        return forms[min(form, len(forms) - 1)].format(f"{number:,}")

    def named(self, group: str, name: str) -> str:
        """Return what to call a source, a stemmer or the like, or else its own name."""
        text: str = _STRINGS[group].get(name, {}).get(self.code, name)
        return text

    def features(self, features: Mapping[str, str]) -> list[str]:
        """Return a word's features as a grammar names them, in the order that it would."""
        own = {f"{name}={value}" for name, value in features.items()}
        if "Mood=Imp" in own:  # To an Arabic grammar, the imperative is a third tense.
            own -= {"Aspect=Imp", "Voice=Act"}
        return [names[self.code] for key, names in _STRINGS["features"].items() if key in own]

    def message(self, message: Any) -> str | None:
        """Return a failure or a warning of the library in the page's words, if it has them."""
        wording = _STRINGS["messages"].get(getattr(message, "code", None), {}).get(self.code)
        with suppress(KeyError):  # One code may stand for causes with different arguments.
            if wording:
                values = {name: self._isolated(value) for name, value in message.arguments.items()}
                return str(wording.format_map(values))
        own = str(getattr(message, "message", message))  # A user's source may speak Arabic.
        return own if self.code == "en" or not re.search("[A-Za-z]{2} [a-z]{2}", own) else None

    def progress(self, progress: Progress) -> str:
        """Return what some work is doing."""
        rows = f" {self.count(progress.rows, 'row')}" if progress.rows else ""
        return f"{self.named('stages', progress.stage)}…{rows}"

    def example(self, key: str) -> Any:
        """Return something to try, which is Arabic in either language."""
        return _STRINGS["examples"][key]

    def _isolated(self, value: Any) -> str:
        """Write a value so that a name in the other script does not reorder the sentence."""
        if isinstance(value, list | tuple):
            comma = ", " if self.code == "en" else "، "
            return comma.join(map(self._isolated, value[:_MOST_LISTED]))
        if isinstance(value, int | float):
            return f"{value:,}"
        return f"\N{FIRST STRONG ISOLATE}{str(value)[:_LONGEST_QUOTED]}\N{POP DIRECTIONAL ISOLATE}"
