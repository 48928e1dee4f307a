"""`topics`, which learns the topics from a sample and then sorts every text into them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import numpy as np

from jidhr.clustering.arrays import Floats, Indexes
from jidhr.clustering.results import Passage, ResultLike, as_passages, check_count
from jidhr.clustering.topics.naming import name_topics
from jidhr.clustering.topics.reading import Reader
from jidhr.errors import InputError, LimitError
from jidhr.features.rows import Rows
from jidhr.records import Cluster
from jidhr.text import StopWords, StopWordSetting, check_text, listed

MAX_TEXTS = 1_000_000
MAX_TOPICS = 500

_SAMPLE = 8000
_FITTING_COST, _NAMING_COST = 3, 1  # as multiples of the time that reading the sample takes


def topics(
    texts: Iterable[ResultLike],
    count: int | None = None,
    *,
    ignore: Iterable[str] = (),
    stop_words: StopWordSetting = True,
    on_progress: Callable[[float], None] | None = None,
) -> list[Cluster]:
    """Group a whole collection of texts or Documents into `count` labelled topics, largest first.

    Without a count there are at most 25. A topic's `members` come most typical first, its
    `children` are its sub-topics, and its `score` is its share of the texts. A text that has
    nothing to go by is in no topic. `on_progress` is given the share of the work that is done.
    """
    if count is not None:
        check_count("The number of topics", count)
        if count > MAX_TOPICS:
            message = f"There can be at most {MAX_TOPICS} topics, not {count:,}."
            raise LimitError(message, code="too_many_topics", count=count, limit=MAX_TOPICS)
    phrases = [check_text(phrase) for phrase in listed(ignore, "phrases to ignore")]
    stop_list = None if stop_words is True else StopWords(stop_words)
    records, copies = _distinct(_within_limit(texts))
    weights = np.array([len(own) for own in copies], float)
    report = on_progress or (lambda _: None)
    found, parts, typicality = _sort(records, weights, count, Reader(phrases, stop_list), report)
    if found.max(initial=-1) < 0:
        report(1.0)
        return []

    order = np.argsort(-typicality, kind="stable")
    groups, subgroups = (_grouped(order, numbers, weights) for numbers in (found, parts))
    names = name_topics(records, groups, subgroups, phrases, stop_list)

    def as_cluster(members: Indexes, phrases: list[str]) -> Cluster:
        own = [copies[member] for member in members.tolist()]
        places = [each[0] for each in own] + [place for each in own for place in each[1:]]
        return Cluster(phrases[0], phrases, places, len(places) / float(weights.sum()))

    clusters = {found[group[0]]: as_cluster(group, names[at]) for at, group in enumerate(groups)}
    for at, part in enumerate(subgroups, len(groups)):
        if at in names:
            clusters[found[part[0]]].children.append(as_cluster(part, names[at]))
    report(1.0)
    return list(clusters.values())


def topic_columns(found: Iterable[Cluster], size: int) -> dict[str, list[str | None]]:
    """Return the labels of the `topic` and the `subtopic` of each of `size` texts, or None."""
    columns: dict[str, list[str | None]] = {"topic": [None] * size, "subtopic": [None] * size}
    for topic in found:
        for name, cluster in [("topic", topic), *(("subtopic", each) for each in topic.children)]:
            for member in cluster.members:
                columns[name][member] = cluster.label
    return columns


def _within_limit(texts: Iterable[ResultLike]) -> list[Passage]:
    if not hasattr(texts, "__len__") and isinstance(texts, Iterable):
        texts = islice(texts, MAX_TEXTS + 1)
    if len(given := texts if isinstance(texts, dict) else listed(texts)) > MAX_TEXTS:
        message = f"There are over {MAX_TEXTS:,} texts, which is the limit: take a sample."
        raise LimitError(message, code="too_many_texts", limit=MAX_TEXTS)
    return as_passages(given)


def _distinct(records: Sequence[Passage]) -> tuple[list[Passage], list[list[int]]]:
    """Return the distinct texts, and where each one's copies are.

    They are shuffled in a way that depends only on what they say, so the first are a fair sample.
    """
    places: dict[tuple[str, str], list[int]] = {}
    for place, record in enumerate(records):
        places.setdefault(record[:2], []).append(place)
    copies = [places[text] for text in sorted(places)]
    draws = np.random.default_rng(0).exponential(size=len(copies)) / list(map(len, copies))
    copies = [copies[at] for at in draws.argsort().tolist()]
    return [records[own[0]] for own in copies], copies


def _sort(
    records: list[Passage],
    weights: Floats,
    count: int | None,
    reader: Reader,
    report: Callable[[float], None],
) -> tuple[Indexes, Indexes, Floats]:
    """Return each text's topic and sub-topic, or -1, and how typical of its topic it is."""
    # These load scikit-learn, which `cluster` does without.
    from jidhr.clustering.topics.partition import Partition
    from jidhr.clustering.topics.space import Space

    size = min(len(records), _SAMPLE)
    work, done = len(records) + size * (_FITTING_COST + _NAMING_COST), 0
    found, parts = np.full((2, len(records)), -1)
    typicality = np.zeros(len(records))

    def advance(texts: int) -> None:
        nonlocal done
        done += texts
        report(done / work)

    batches = []
    for batch in reader.batches(records[:size]):
        batches.append(batch)
        advance(batch.height)
    if not len((sample := Rows.stacked(batches)).columns):
        return found, parts, typicality
    space = Space(sample, reader.lemmas.words)
    places = space.place(sample, reader.lemmas.words)
    advance(size)
    known = np.flatnonzero(places.any(axis=1))
    if count is not None and count > len(known):
        raise InputError(
            f"{count:,} topics need as many different texts with words, "
            f"and there are {len(known):,}.",
            code="too_few_texts_for_topics",
            count=count,
            texts=len(known),
        )
    if not len(known):
        return found, parts, typicality
    partition = Partition(places[known], np.sqrt(weights[known]), count)
    found[known], parts[known] = partition.topics, partition.parts
    typicality[known] = partition.typicality(places[known], partition.topics)
    advance(size * (_FITTING_COST - 1))

    for batch in reader.batches(records[size:]):
        places = space.place(batch, reader.lemmas.words)
        known = np.flatnonzero(places.any(axis=1))
        places, known = places[known], size + known
        found[known], parts[known] = partition.assign(places)
        typicality[known] = partition.typicality(places, found[known])
        size += batch.height
        advance(batch.height)
    return found, parts, typicality


def _grouped(order: Indexes, numbers: Indexes, weights: Floats) -> list[Indexes]:
    """Return the texts of each number but -1, in the order given, and the largest group first."""
    order = order[numbers[order] >= 0]
    order = order[numbers[order].argsort(kind="stable")]
    groups = np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1)
    return sorted(groups, key=lambda group: -weights[group].sum()) if len(order) else []
