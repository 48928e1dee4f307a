"""Known-item search: how well three inflected words of an article find it among 5,000.

    python benchmarks/known_item.py DATA

The queries come from the plain rules below, and owe nothing to jidhr's analyser. An inflected form
must occur somewhere in the collection, so that it is a real word, but not in its own article.
"""

import argparse
import random
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from search_systems import SYSTEMS, Search

import jidhr

Query = tuple[str, str]  # its text, and the id of the article to find

WORD = re.compile("[ء-ي]+")
VOWELS = re.compile("[\u064b-\u0652\u0640]")
ENDINGS = {"ة": ("ات", "تان", "تين"), "ات": ("ة",), "ون": ("ين", ""), "ين": ("ون", "")}
SLIPS = str.maketrans("أإآةى", "اااهي")


def other_clitics(word: str) -> list[str]:
    bare = word.removeprefix("ال")
    owned = re.sub("ة$", "ت", bare)
    prefixed = [prefix + bare for prefix in ("", "و", "ب", "وال", "بال", "لل")]
    return [*prefixed, *(owned + pronoun for pronoun in ("ه", "ها", "هم"))]


def other_endings(word: str) -> list[str]:
    for ending, others in ENDINGS.items():
        if word.endswith(ending):
            return [word.removesuffix(ending) + other for other in others]
    return [word + ending for ending in ("ات", "ون", "ين")]


def make_queries(documents: Sequence[jidhr.Document], count: int) -> dict[str, list[Query]]:
    """Take words with the article, which are nouns, and that 2% of the texts have at most."""
    words = [set(WORD.findall(VOWELS.sub("", f"{each.title} {each.text}"))) for each in documents]
    spread = Counter(word for own in words for word in own)
    kinds: dict[str, Callable[[str, set[str]], list[str]]] = {
        "as written": lambda word, own: [word],
        "misspelt": lambda word, own: sorted({word.translate(SLIPS)} - own),
        "other clitics": lambda word, own: sorted((spread.keys() & other_clitics(word)) - own),
        "other endings": lambda word, own: sorted((spread.keys() & other_endings(word)) - own),
    }
    chance = random.Random(0)
    queries: dict[str, list[Query]] = {kind: [] for kind in kinds}
    for number in chance.sample(range(len(documents)), len(documents)):
        own = words[number]
        nouns = sorted(w for w in own if w[:2] == "ال" and w[4:] and spread[w] <= len(words) / 50)
        for kind, forms_of in kinds.items():
            choices = [forms for noun in nouns if (forms := forms_of(noun, own))]
            if len(choices) >= 3 and len(queries[kind]) < count:
                text = " ".join(map(chance.choice, chance.sample(choices, 3)))
                queries[kind].append((text, str(documents[number].id)))
    return queries


def scores(search: Search, queries: Sequence[Query]) -> str:
    answers = [(search(text, 10), wanted) for text, wanted in queries]
    ranks = [found.index(wanted) + 1 for found, wanted in answers if wanted in found]
    return f"{sum(1 / rank for rank in ranks) / len(queries):.3f} / {len(ranks) / len(queries):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds cluster/")
    parser.add_argument("--queries", type=int, default=500, help="how many of each kind")
    arguments = parser.parse_args()
    documents = list(jidhr.read(arguments.data / "cluster" / "wiki_articles.jsonl.gz"))
    queries = make_queries(documents, arguments.queries)
    print(f"| MRR@10 / in the top 10 | {' | '.join(queries)} |", "|---" * 5 + "|", sep="\n")
    for name, build in SYSTEMS.items():
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            search = build(documents, folder)
            print(f"| {name} | {' | '.join(scores(search, each) for each in queries.values())} |")


if __name__ == "__main__":
    main()
