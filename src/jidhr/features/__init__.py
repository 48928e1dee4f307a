"""Texts to counts and weights of terms, for classification and clustering alike."""
