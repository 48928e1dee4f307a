"""OpenSearch and Elasticsearch, for collections past one machine."""

from jidhr.sources.engines.opensearch.source import Elasticsearch, OpenSearch

__all__ = ["Elasticsearch", "OpenSearch"]
