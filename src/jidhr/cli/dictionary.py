"""jidhr dictionary: word-to-lemma rules for a search engine."""

from pathlib import Path
from typing import Annotated

import typer

from jidhr.cli import options
from jidhr.cli.console import say, write_lines
from jidhr.cli.progress import track


def run(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Write the rules here.")
    ],
    data: Annotated[
        list[str] | None,
        typer.Argument(metavar="DATA", help="Your collection, whose words get rules too."),
    ] = None,
    engine: Annotated[
        str, typer.Option(metavar="NAME", help="opensearch, elasticsearch or solr.")
    ] = "opensearch",
    size: Annotated[
        int, typer.Option(min=1, metavar="N", help="Keep only the N commonest words.")
    ] = 1_000_000,
    words: options.OwnWords = None,
    *,
    reading: options.Reading,
) -> None:
    """Write word-to-lemma rules for a search engine, and print the settings that use them."""
    from jidhr.formats import read, read_word_roots
    from jidhr.formats.atomic import refuse_inputs
    from jidhr.sources.engines.dictionary import index_settings, write_dictionary

    refuse_inputs(output, [*(data or []), *filter(None, [words])])
    settings = index_settings(output, engine)
    own_words = read_word_roots(words) if words else None
    documents = track(read(data, label=False, **reading), "Reading") if data else ()
    count = write_dictionary(output, documents, engine=engine, size=size, words=own_words)
    write_lines([settings])
    if engine == "solr":
        next_step = "Copy it to the core's conf folder, and add the field type to the schema."
    else:
        next_step = "Copy it to each node's config folder, and create an index with the settings."
    say(f"Wrote {count:,} rules to {output}. {next_step}")
