"""The page that reads a text word by word."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Request, Response

from jidhr.morphology.tagging import to_conllu
from jidhr.web.pages.forms import Pasted
from jidhr.web.pages.rendering import language_of, or_failure, render
from jidhr.web.replies import TableFormat, download, table_download
from jidhr.web.site import ThisSite
from jidhr.web.words import read_text, tagged

_COLUMNS = ("word", "vowelled", "lemma", "root", "part_of_speech", "grammar", "segments")

router = APIRouter()


@router.api_route("/words", methods=["GET", "POST"])
async def words_page(request: Request, site: ThisSite, text: Pasted) -> Response:
    page = partial(render, request, "words", text=text, read=None)
    if not text.strip():
        return page()
    return await or_failure(site.computing.run(lambda: page(read=read_text(text))), page)


@router.api_route("/words.{format}", methods=["GET", "POST"])
async def words_file(
    request: Request, site: ThisSite, text: Pasted, format: TableFormat | Literal["conllu"]
) -> Response:
    def written() -> Response:
        name, words = f"words.{format}", tagged(text)
        if format == "conllu":
            return download(name, to_conllu(text, words).encode(errors="replace"))
        t = language_of(request)
        columns = [*map(t, _COLUMNS), "upos", "features"]
        rows = (
            (
                *(word.text, word.vowelled, word.lemma, word.root, t.named("upos", word.upos)),
                *(" · ".join(t.features(word.features)), " + ".join(word.segments)),
                *(word.upos, str(word.features)),
            )
            for word in words
        )
        return table_download(name, columns, (dict(zip(columns, r, strict=True)) for r in rows))

    page = partial(render, request, "words", text=text, read=None)
    return await or_failure(site.computing.run(written), page)
