"""jidhr's index and its peer, each as a function that indexes documents and gives a search."""

import re
from collections.abc import Callable, Iterable

import tantivy

import jidhr

Search = Callable[[str, int], list[str]]  # a query and a limit, to ids


def with_jidhr(documents: Iterable[jidhr.Document], folder: str) -> Search:
    index = jidhr.Index(folder)
    index.add(documents)
    return lambda query, limit: [result.id for result in index.search(query, limit)]


def with_tantivy(documents: Iterable[jidhr.Document], folder: str) -> Search:
    """tantivy's own Arabic stemmer, BM25 over any of the words, and its own snippets."""
    builder = tantivy.SchemaBuilder().add_text_field("id", stored=True, tokenizer_name="raw")
    builder.add_text_field("text", stored=True, tokenizer_name="arabic")
    index = tantivy.Index(builder.build(), folder)
    analyser = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    analyser = analyser.filter(tantivy.Filter.lowercase()).filter(tantivy.Filter.stemmer("arabic"))
    index.register_tokenizer("arabic", analyser.build())
    with index.writer() as writer:
        for each in documents:
            writer.add_document(tantivy.Document(id=each.id, text=f"{each.title}\n{each.text}"))
    index.reload()
    searcher = index.searcher()

    def search(text: str, limit: int) -> list[str]:
        query = index.parse_query(re.sub(r"[!-/:-@\[-`{-~]", " ", text), ["text"])
        snippets = tantivy.SnippetGenerator.create(searcher, query, index.schema, "text")
        hits = [searcher.doc(address) for _, address in searcher.search(query, limit).hits]
        for hit in hits:
            snippets.snippet_from_doc(hit)
        return [hit["id"][0] for hit in hits]

    return search


SYSTEMS = {"jidhr": with_jidhr, "tantivy's Arabic stemmer": with_tantivy}
