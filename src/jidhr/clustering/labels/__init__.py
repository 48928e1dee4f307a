"""Finds the phrases that texts share, and names each group by one that is true of it."""
