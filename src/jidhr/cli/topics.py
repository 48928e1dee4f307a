"""jidhr topics"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from jidhr.cli.cluster_output import Ignore, Page, counted, cut
from jidhr.cli.console import AsJson, say, write_json_lines, write_lines
from jidhr.cli.options import Data, KeepStopWords, Output, Reading, StopWords, chosen_stop_words
from jidhr.cli.progress import progress
from jidhr.errors import InputError
from jidhr.records import Cluster, Document

_EXAMPLES = 3


def run(
    data: Data,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="Find N topics, not a number that suits.")
    ] = None,
    output: Output = None,
    page: Page = None,
    date: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The dates' column, for --html.")
    ] = None,
    ignore: Ignore = None,
    stop_words: StopWords = None,
    keep_stop_words: KeepStopWords = False,
    as_json: AsJson = False,
    *,
    reading: Reading,
) -> None:
    """Find the topics of a collection. -o adds them to its table."""
    from jidhr.clustering import cluster_record, topic_columns
    from jidhr.clustering.topics import topics
    from jidhr.formats import atomic_write, load
    from jidhr.formats.outputs import format_of
    from jidhr.reports.timeline import find_dates
    from jidhr.reports.topics import topics_page

    if date and not page:
        raise InputError("--date is for the page: give --html FILE too.")
    if page and output and page.resolve() == output.resolve():
        raise InputError("-o and --html name the same file.")
    if output:
        format_of(output)  # A wrong suffix should not cost the wait.
    stop_list = chosen_stop_words(stop_words, keep_stop_words)
    loaded = load(data, label=False, **reading)
    documents = loaded.documents
    if date:
        find_dates(documents, date)  # Nor should a wrong name.
    with progress("Finding topics, per cent", 100) as advance:
        shown = 0

        def on_progress(share: float) -> None:
            nonlocal shown
            advance(int(100 * share) - shown)
            shown = int(100 * share)

        found = topics(
            documents, count, ignore=ignore or (), stop_words=stop_list, on_progress=on_progress
        )
    if output:
        loaded.write(output, topic_columns(found, len(documents)))
        say(f"Wrote {counted(len(documents), 'text')} with their topics to {output}.")
    if page:
        with atomic_write(page, inputs=data) as stream:
            stream.write(topics_page(documents, found, date=date).encode())
        say(f"Wrote {counted(len(found), 'topic')} to {page}.")
    if as_json:
        write_json_lines(cluster_record(each) | _summary(documents, each) for each in found)
    else:
        write_lines(_outline(documents, found))


def _summary(documents: Sequence[Document], topic: Cluster) -> dict[str, Any]:
    typical = [documents[member] for member in topic.members[:_EXAMPLES]]
    examples = dict.fromkeys(cut(each.title or each.text) for each in typical)
    return {"size": len(topic.members), "examples": list(examples)}


def _outline(documents: Sequence[Document], found: Sequence[Cluster]) -> Iterator[str]:
    left = len(documents) - sum(len(topic.members) for topic in found)
    counts = f"{counted(len(documents), 'text')}, {counted(len(found), 'topic')}"
    yield counts + (f", {left:,} in none" if left else "")
    for number, topic in enumerate(found, 1):
        yield ""
        yield f"{number}. {' · '.join(topic.phrases)} ({len(topic.members):,}, {topic.score:.0%})"
        yield from (f"     {line}" for line in _summary(documents, topic)["examples"])
        for child in topic.children:
            fork = "└──" if child is topic.children[-1] else "├──"
            yield f"   {fork} {child.label} ({len(child.members):,})"
