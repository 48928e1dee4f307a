"""A spaCy component, which `nlp.add_pipe("jidhr")` adds."""

from typing import TYPE_CHECKING

import jidhr
from jidhr.errors import import_extra

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

spacy = import_extra("spacy", extra="spacy")


class Tagger:
    """Sets each token's `lemma_`, `pos_` and `morph`, and `_.root`, `_.vowelled` and `_.segments`.

    It keeps spaCy's tokens. One that is not exactly one of jidhr's is described by the word that
    covers most of it.
    """

    def __call__(self, doc: "Doc") -> "Doc":
        words, first = jidhr.tag(doc.text), 0
        for token in doc:
            start, end = token.idx, token.idx + len(token)
            while first < len(words) and words[first].end <= start:
                first += 1
            stop = first
            while stop < len(words) and words[stop].start < end:
                stop += 1
            covering = words[first:stop]
            word = max(covering, key=lambda w: min(w.end, end) - max(w.start, start), default=None)
            _describe(token, word)
        return doc


def _describe(token: "Token", word: "jidhr.Word | None") -> None:
    if word is None:
        token.lemma_, token.pos_ = token.text, "SPACE" if token.is_space else "SYM"
        token._.vowelled, token._.segments = token.text, (token.text,)
        return
    token.lemma_, token.pos_ = word.lemma, word.upos
    token.set_morph(str(word.features))
    token._.root, token._.vowelled = word.root, word.vowelled
    token._.segments = word.segments if word.text == token.text else (token.text,)


for _name in ("root", "vowelled", "segments"):
    if not spacy.tokens.Token.has_extension(_name):
        spacy.tokens.Token.set_extension(_name, default=None)


@spacy.Language.factory("jidhr", assigns=["token.lemma", "token.pos", "token.morph"])  # type: ignore[untyped-decorator]
def make_tagger(nlp: object, name: str) -> Tagger:
    """Return the component. spaCy calls this."""
    return Tagger()
