"""jidhr suspects"""

from typing import Annotated, Any

import typer

from jidhr.cli import options
from jidhr.cli.console import AsJson, say, write_json_lines, write_lines
from jidhr.cli.progress import track
from jidhr.cli.recipe_options import NoTitle, Separator, labelled_reading

_EXCERPT = 120


def run(
    data: options.Data,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="List only the N likeliest mistakes.")
    ] = None,
    output: options.Output = None,
    label: options.Label = None,
    separator: Separator = None,
    no_title: NoTitle = False,
    as_json: AsJson = False,
    *,
    reading: options.Reading,
) -> None:
    """List the rows whose label is probably wrong, likeliest first, each with a better label.

    With -o, write all the rows with the columns suspect (the rank), suggested and probability.
    """
    from jidhr.classification import suspect_documents
    from jidhr.classification.labels import separator_for
    from jidhr.formats import load

    def cell(labels: Any) -> Any:
        return separator_for(labels).join(labels) if isinstance(labels, list) else labels

    table = load(data, **labelled_reading(label, no_title, reading))
    documents = table.documents
    found = suspect_documents(track(documents, "Checking"), separator=separator)
    say(f"Rows that a model would label otherwise: {len(found):,}.")
    found = found[:limit]
    if output:
        names = "suspect", "suggested", "probability"
        columns: dict[str, list[Any]] = {name: [None] * len(documents) for name in names}
        for rank, each in enumerate(found, 1):
            values = rank, cell(each.suggested), round(each.probability, 4)
            for name, value in zip(names, values, strict=True):
                columns[name][each.index] = value
        table.write(output, columns)
    elif as_json:
        write_json_lines(
            {"row": each.index + 1, "id": documents[each.index].id}
            | {name: getattr(each, name) for name in ("label", "suggested", "probability")}
            | {"text": documents[each.index].text}
            for each in found
        )
    else:
        write_lines(["row\tid\tprobability\tlabel\tsuggested\ttext"])
        for each in found:
            document = documents[each.index]
            cells = [each.index + 1, document.id or "", f"{each.probability:.4f}", cell(each.label)]
            cells += [cell(each.suggested), (document.text or document.title)[:_EXCERPT]]
            write_lines(["\t".join(" ".join(str(value).split()) for value in cells)])
