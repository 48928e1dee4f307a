"""A small collection to try jidhr on: 240 model-written Arabic articles in six categories.

The articles are examples, not a source: their news stories report no real events.
"""

import json
from pathlib import Path

from jidhr.records import Document

PATH: Path = Path(__file__).with_name("articles.jsonl")

# Each has at least three senses in the articles, so its results fall into clusters.
QUERIES: tuple[str, ...] = (
    "عين",
    "عمان",
    "الهلال",
    "القمة",
    "شبكة",
    "خلية",
    "قلب",
    "نجم",
    "تيار",
    "عملية",
    "دورة",
    "ضغط",
)


def documents() -> list[Document]:
    """Return the articles, each with its id, title, text and category label."""
    with PATH.open(encoding="utf-8") as lines:
        return [Document(**json.loads(line)) for line in lines]
