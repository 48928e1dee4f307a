"""The analyser's loops, a module a step. `jidhr.lexicon.format` describes the tables.

`reading` runs the steps on each word: `respelling` gives its letters, `cutting` finds every
proclitic and ending, `scoring` looks the stems up, and `guessing` reads what no entry explains.
A word that reads badly is read again with each of `repairs`. `writing` then spells out a reading's
root, lemma or stem.
"""
