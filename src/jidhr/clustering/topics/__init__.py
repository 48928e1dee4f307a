"""The topics of a whole collection."""

from jidhr.clustering.topics.collection import MAX_TEXTS, MAX_TOPICS, topic_columns, topics

__all__ = ["MAX_TEXTS", "MAX_TOPICS", "topic_columns", "topics"]
