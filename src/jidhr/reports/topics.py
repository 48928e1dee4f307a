"""A page with a map of a collection's topics, their examples and their sizes over time."""

import textwrap
import tomllib
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from jidhr.clustering.results import ResultLike, as_results
from jidhr.errors import InputError
from jidhr.records import Cluster, Result
from jidhr.reports.pages import render_page
from jidhr.reports.timeline import find_dates
from jidhr.reports.topic_map import topic_map

_MOST_MAPPED = 60
_EXCERPT = 260  # characters


def topics_page(
    documents: Iterable[ResultLike],
    topics: Sequence[Cluster],
    *,
    title: str = "",
    date: str | None = None,
    language: str = "en",
) -> str:
    """Return a self-contained HTML page about the topics of `documents`, in "en" or "ar".

    `date` names the field with each one's date. By default it is the field that holds dates.
    """
    wordings = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    if language not in wordings:
        raise InputError(f"There is no language {language!r:.60}. Choose from en, ar.")
    records, timeline, problem = as_results(documents), None, ""
    try:
        timeline = find_dates(records, date)
    except InputError as error:
        if date is not None:
            raise
        problem = str(error)  # Nobody asked for that column, so the rest of the page stands.
    circles, width, height = topic_map(records, topics[:_MOST_MAPPED]) if topics else ([], 0, 0)
    return render_page(
        "topics.html",
        title=title or wordings[language]["title"],
        language=language,
        words=wordings[language],
        total=len(records),
        topics=topics,
        circles=circles,
        width=width,
        height=height,
        timeline=timeline if timeline and len(timeline.names) > 1 else None,
        problem=problem,
        examples=partial(_examples, records),
        lines=partial(textwrap.wrap, width=16, max_lines=3, placeholder=" …"),
    )


def _examples(records: Sequence[Result], topic: Cluster, count: int) -> list[Result]:
    """Return the openings of a topic's most typical texts, without repeats."""
    openings = {
        (_excerpt(records[member].title), _excerpt(records[member].snippet)): records[member].url
        for member in topic.members[:count]
    }
    return [Result(url=url, title=title, snippet=text) for (title, text), url in openings.items()]


def _excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT else text[:_EXCERPT].rsplit(" ", 1)[0] + " …"
