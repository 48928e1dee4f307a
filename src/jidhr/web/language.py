"""The page's words, in Arabic and in English."""

import tomllib
from pathlib import Path
from typing import Any

_STRINGS = tomllib.loads(Path(__file__).with_name("strings.toml").read_text(encoding="utf-8"))


class Language:
    """Looks up the page's strings by key, in one language."""

    def __init__(self, code: str) -> None:
        self.code = "en" if code == "en" else "ar"
        self.direction = "ltr" if self.code == "en" else "rtl"

    def __call__(self, key: str, **values: Any) -> str:
        """Return a string, with `values` in its braces."""
        text: str = _STRINGS[key][self.code]
        return text.format(**values)

    def count(self, number: int, noun: str) -> str:
        """Return a number with its noun, which in Arabic has forms for 1, 2, 3 to 10, and more."""
        forms: list[str] = _STRINGS["counted"][noun][self.code]
        form = number - 1 if number in (1, 2) else 2 if 3 <= number % 100 <= 10 else 3
        return forms[min(form, len(forms) - 1)].format(f"{number:,}")

    def named(self, group: str, name: str) -> str:
        """Return what to call a source, a stemmer or the like, or else its own name."""
        text: str = _STRINGS[group].get(name, {}).get(self.code, name)
        return text

    def example(self, key: str) -> str:
        """Return a text to try, which is Arabic in either language."""
        text: str = _STRINGS["examples"][key]
        return text
