"""Compiles the tables when the package is built. It needs NumPy, but not numba.

`steps.build` runs the steps in this order:

1. `sources` reads the data, and `dictionary` gathers what it says of each headword.
2. The words are inflected into `paradigms`: `derived_words` from AlKhalil's `formulas`, more by
   `analogy`, then `listed_words`, `function_words`, `dialect_words` and `web_words`. `etymology`
   finds the listed words' roots, and `plurals` their broken plurals.
3. `drafting` gives each stem its key (`stem_keys`) and its features for the ranker (`evidence`),
   some of them counted in a corpus that `relabelling` has corrected. `dialect_forms` adds the
   dialects' forms of standard words, and `variants` joins the spellings of borrowed ones.
4. `packing` scores the stems and lays them out with the `affixes` and the rest of the `scoring`.
   `details` lays out what only whole readings need.
"""
