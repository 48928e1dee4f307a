"""jidhr stem: running text to terms."""

from jidhr.cli import options
from jidhr.cli.console import AsJson
from jidhr.cli.streaming import destination


def run(
    data: options.OptionalData = None,
    stemmer: options.StemmerName = "stem",
    roots: options.Roots = None,
    words: options.OwnWords = None,
    stop_words: options.StopWords = None,
    keep_stop_words: options.KeepStopWords = False,
    output: options.Output = None,
    as_json: AsJson = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    *,
    reading: options.Reading,
) -> None:
    """Reduce running text to stems, lemmas or roots: a line of terms for each line or row."""
    from jidhr.batch import stem_files
    from jidhr.formats import read_word_roots
    from jidhr.stemmers import Stemmer

    chosen = Stemmer(
        stemmer or "stem",
        stop_words=options.chosen_stop_words(stop_words, keep_stop_words),
        roots=options.chosen_roots(roots),
        words=read_word_roots(words) if words else None,
    )
    with destination(output, as_json, scheduler, "Stemming", [roots, words, stop_words]) as where:
        stem_files(chosen, data or ["-"], jobs=jobs, **reading, **where)
