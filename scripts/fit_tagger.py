"""Fits the tagger's weights, and writes src/jidhr/morphology/tagging/weights.npz.

    python scripts/fit_tagger.py DATA [--held-out]

The labels are DATA/words/pud.conllu.gz and the sentences in scripts/tagger/. Run it again after a
change to the lexicon's tags or scores: old weights still work, a little less well.

`--held-out` leaves out every fifth sentence, reports the accuracy on those, and writes nothing.
"""

import argparse
from pathlib import Path

import numpy as np
from tagger.field import Weights, accuracy, fit, make_chain
from tagger.labels import own_sentences, treebank

from jidhr.morphology.tagging.model import PRIOR_KEY, WEIGHTS_FILE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", action="store_true")
    arguments = parser.parse_args()
    sets = {"treebank": list(treebank(arguments.data / "words/pud.conllu.gz"))}
    sets["own sentences"] = list(own_sentences())
    # The treebank has twice as many words, and would otherwise outweigh the dialects.
    both = [sets["treebank"], sets["own sentences"], sets["own sentences"]]
    kept = [x for some in both for n, x in enumerate(some) if n % 5 or not arguments.held_out]
    weights = fit(make_chain(kept))
    if arguments.held_out:
        analyser = Weights(np.array([PRIOR_KEY]), np.ones(1))
        for name, some in sets.items():
            tested = make_chain(some[::5])
            before, after = accuracy(tested, analyser), accuracy(tested, weights)
            print(f"{name}: {before:.1f}% of readings by the analyser, {after:.1f}% in context")
    else:
        keys, steps = weights.packed()
        np.savez_compressed(WEIGHTS_FILE, keys=keys, weights=steps)
        print(f"Wrote {len(keys):,} weights to {WEIGHTS_FILE.name}.")


if __name__ == "__main__":
    main()
