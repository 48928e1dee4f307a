"""What `tag` returns for each token."""

from typing import Any, NamedTuple, NoReturn


class Features(dict[str, str]):
    """A word's features. It is a dict that cannot be changed, since many words share it."""

    def _refuse(self, *_arguments: Any, **_options: Any) -> NoReturn:
        raise TypeError("Words share their features: change a copy, dict(word.features).")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Features, (dict(self),)

    def __str__(self) -> str:
        """Return the features as Universal Dependencies writes them: `Gender=Fem|Number=Sing`."""
        return "|".join(f"{name}={value}" for name, value in sorted(self.items()))


class Word(NamedTuple):
    """A token, read in its sentence. `text` is the caller's string from `start` to `end`.

    `lemma` is the dictionary form, and `vowelled` the same with its vowels. `upos` and `features`
    are those of Universal Dependencies. `segments` are the clitics and their host, which spell
    `text` when joined, and `segment_upos` has a tag for each. The other fields describe
    `segments[host]`.
    """

    text: str
    start: int
    end: int
    root: str | None
    lemma: str
    vowelled: str
    upos: str
    features: Features
    segments: tuple[str, ...]
    segment_upos: tuple[str, ...]
    host: int
