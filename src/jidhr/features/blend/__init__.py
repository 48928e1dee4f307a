"""The default classifier's features: stems, roots, letters, pairs, negation and word vectors.

A text's features are a weighted sum of its words', and of its pairs of words. So training never
spells a text's features out, and predicting adds up one row of scores for each word.

What the kernels here compute is part of model format 2: a change to it needs a new format.
"""
