"""A caller's choices about how files are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from jidhr.errors import InputError

_LAST_ROW = 1_048_576


class ReadingOptions(TypedDict, total=False):
    """The keyword arguments of `read`, which the other functions that read files share."""

    text: str | Sequence[str] | None
    label: str | bool | None
    title: str | bool | None
    id: str | bool | None
    url: str | bool | None
    sheet: str | None
    header: int | None
    encoding: str | None
    allow_garbled: bool


@dataclass(frozen=True, kw_only=True)
class Reading:
    """The arguments of `read`, as one value. None leaves a choice to jidhr."""

    text: str | Sequence[str] | None = None
    label: str | bool | None = None
    title: str | bool | None = None
    id: str | bool | None = None
    url: str | bool | None = None
    sheet: str | None = None
    header: int | None = None
    encoding: str | None = None
    allow_garbled: bool = False

    def __post_init__(self) -> None:
        if self.header is not None and (
            type(self.header) is not int or not 0 <= self.header <= _LAST_ROW
        ):
            raise InputError(f"header must be a row's number, or 0 for none, not {self.header!r}.")

    @property
    def text_names(self) -> list[str]:
        """The names given for the text's columns."""
        return [self.text] if isinstance(self.text, str) else list(self.text or ())

    @property
    def expected(self) -> list[str]:
        """Every name given for a column, which the header must have."""
        others = (self.label, self.title, self.id, self.url)
        return [*self.text_names, *(name for name in others if isinstance(name, str))]
