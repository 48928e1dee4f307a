"""The default algorithm for search results: the communities of a similarity graph."""
