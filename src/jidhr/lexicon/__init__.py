"""The lexicon: the format of its tables, their loading, our own lists, and the compiler."""
