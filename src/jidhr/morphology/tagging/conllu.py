"""Writes tagged words as CoNLL-U, the format of Universal Dependencies."""

import re
from functools import cache
from itertools import chain

from jidhr.lexicon.grammar import Features, feature_dict
from jidhr.morphology.tagging.sentences import sentences
from jidhr.morphology.tagging.words import Word
from jidhr.morphology.whole import affix_clitics
from jidhr.text import normalize

_UNTOKENISED = re.compile(
    "[#_]"
)  # The tokeniser passes over these, so that a hashtag yields words.
_NO_FEATURES = Features()


@cache
def _clitic_features() -> dict[tuple[str, str], Features]:
    """Return the features of each clitic, by its letters and its tag."""
    clitics = chain.from_iterable(reversed(affix_clitics()))
    return {(letters, upos): feature_dict(features) for letters, upos, features in clitics}


def _columns(form: str, lemma: str, upos: str, features: Features) -> str:
    """Return the columns from FORM to DEPS."""
    return f"{form}\t{lemma or form}\t{upos}\t_\t{features or '_'}\t_\t_\t_"


def _segment_line(word: Word, place: int, number: int, notes: str) -> str:
    form, upos = word.segments[place], word.segment_upos[place]
    if place != word.host:
        lemma = normalize(form)
        features = _clitic_features().get((lemma, upos), _NO_FEATURES)
        return f"{number}\t{_columns(form, lemma, upos, features)}\t_"
    if word.vowelled != word.lemma:
        notes += f"|Vowelled={word.vowelled}"
    if word.root:
        notes += f"|Root={word.root}"
    return (
        f"{number}\t{_columns(form, word.lemma, upos, word.features)}\t{notes.lstrip('|') or '_'}"
    )


def _sentence(text: str, words: list[Word]) -> str:
    """Return a sentence's text comment and its lines, and the empty line that ends it."""
    lines, written, number = [], [], 1
    for word, following in zip(words, [*words[1:], None], strict=True):
        is_joined = following is not None and not any(
            map(str.isspace, text[word.end : following.start])
        )
        notes = f"{'SpaceAfter=No|' * is_joined}TokenRange={word.start}:{word.end}"
        written.append(word.text if is_joined else f"{word.text} ")
        if (count := len(word.segments)) > 1:
            lines.append(
                f"{number}-{number + count - 1}\t{word.text}\t_\t_\t_\t_\t_\t_\t_\t{notes}"
            )
            notes = ""
        for place in range(count):
            lines.append(_segment_line(word, place, number + place, notes))
        number += count
    return "\n".join([f"# text = {''.join(written).rstrip()}", *lines, "\n"])


def _with_signs(text: str, words: list[Word]) -> list[Word]:
    """Add a word for each sign between the tokens, since the forms must spell the sentence."""
    if not _UNTOKENISED.search(text):
        return words
    gaps = zip([0, *(w.end for w in words)], [*(w.start for w in words), len(text)], strict=True)
    signs = [
        Word(
            sign[0],
            *sign.span(),
            None,
            sign[0],
            sign[0],
            "SYM",
            _NO_FEATURES,
            (sign[0],),
            ("SYM",),
            0,
        )
        for gap in gaps
        for sign in _UNTOKENISED.finditer(text, *gap)
    ]
    return sorted([*words, *signs], key=lambda word: word.start)


def conllu_sentences(text: str, words: list[Word]) -> list[str]:
    """Return each sentence of a tagged text as CoNLL-U, without the comments that number it."""
    return [_sentence(text, some) for some in sentences(text, _with_signs(text, words))]


def numbered(blocks: list[str], number: int, id: str = "") -> str:
    """Return a text's `conllu_sentences`, with the comments that name it and number them."""
    lines = (f"# sent_id = {number}-{place}\n{block}" for place, block in enumerate(blocks, 1))
    return f"# newdoc id = {id or number}\n{''.join(lines)}" if blocks else ""


def to_conllu(text: str, words: list[Word], number: int = 1) -> str:
    """Return a text, whose `words` are from `tag`, as CoNLL-U. Number several texts of one file."""
    return numbered(conllu_sentences(text, words), number)
