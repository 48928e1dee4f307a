"""Each kind of predictor as arrays, and back. Kernels do not check bounds, so this module does."""

import numpy as np

from jidhr.classification.learners.linear import Calibration, Linear
from jidhr.classification.learners.tree import LEAF, Tree
from jidhr.classification.predictors.blend import BlendPredictor
from jidhr.classification.predictors.terms import TermPredictor
from jidhr.classification.storage.arrays import (
    LARGEST_NUMBER,
    About,
    Arrays,
    are_strings,
    checked,
    require,
)
from jidhr.errors import StorageError
from jidhr.features.blend import kernels as blend
from jidhr.features.blend.keys import KeyTable
from jidhr.features.blend.table import BlendTable
from jidhr.features.counting import WordCounter
from jidhr.features.table import FeatureTable
from jidhr.text import TOKEN_RULES, Alphabet, Words, WordTable
from jidhr.text.characters import CODE_POINTS, KIND_SHIFT, LONGEST_LIGATURE, VALUE_MASK, Kind

_LONGEST_LIST = 64  # of one word's features


def stored_predictor(predictor: BlendPredictor | TermPredictor) -> tuple[About, Arrays]:
    """Return a predictor's part of a model file."""
    if isinstance(predictor, BlendPredictor):
        table, labels = predictor.table, len(predictor.calibration.bias)
        about, arrays = _stored_words(table)
        about |= {"pairing": table.pairing, "minor": table.minor, "negation": table.negation}
        arrays |= {"roles": table.roles, "terms": table.terms, "keys": table.keys.keys}
        linear = Linear(predictor.weights[:, :labels], predictor.calibration)
        more = _stored_scorer(linear)
        return about | more[0] | {"learner": "blend"}, arrays | more[1]
    features, scorer = predictor.features, predictor.scorer
    if not isinstance(features, FeatureTable) or not isinstance(scorer, Linear | Tree):
        part = "learner" if isinstance(features, FeatureTable) else "stemmer"
        raise StorageError(
            f"Cannot save a model with a {part} of your own, since a model file holds no code: "
            f"use one of jidhr's {part}s, or pickle the classifier."
        )
    (about, arrays), more = _stored_words(features), _stored_scorer(scorer)
    names = "word_bounds", "word_features", "blocks", "block_lengths"
    return about | more[0], arrays | more[1] | {name: getattr(features, name) for name in names}


def _stored_words(table: BlendTable | FeatureTable) -> tuple[About, Arrays]:
    counter, words = (
        table.counter,
        np.frombuffer(table.words.words.lines().encode(errors="surrogatepass"), np.uint8),
    )
    about = {"longest_run": counter.longest_run, "token_rules": counter.rules}
    return about, {
        "alphabet": counter.alphabet,
        "lead": counter.lead,
        "words": words,
        "idf": table.idf,
    }


def _stored_scorer(scorer: Linear | Tree) -> tuple[About, Arrays]:
    if isinstance(scorer, Tree):
        names = "features", "thresholds", "children", "counts"
        return {"learner": "tree", "terms": scorer.terms}, {
            name: getattr(scorer, name) for name in names
        }
    calibration = scorer.calibration
    arrays = {
        "weights": scorer.weights,
        "bias": calibration.bias,
        "sharpness": calibration.sharpness,
    }
    return {"learner": "linear", "doubt": calibration.doubt}, arrays


def read_predictor(about: About, arrays: Arrays, labels: int) -> BlendPredictor | TermPredictor:
    """Return the predictor in a model file."""
    run, rules = about["longest_run"], about["token_rules"] if about["version"] > 1 else 1
    require(type(run) is type(rules) is int and 0 <= run <= _LONGEST_LIST and rules >= 1)
    if rules > TOKEN_RULES:
        raise StorageError("The model has a later release's token rules: upgrade jidhr to open it.")
    lead = checked(arrays["lead"], np.float32, low=1, high=1e3)
    counter = WordCounter(_read_alphabet(arrays["alphabet"]), run, lead, rules)
    lines = checked(arrays["words"], np.uint8).tobytes()
    words = WordTable(Words.from_lines(lines.decode(errors="surrogatepass")))
    require(len(words) == lines.count(b"\n"))
    idf = checked(arrays["idf"], np.float32, low=1e-3, high=1e3)
    if about["learner"] == "blend":
        return _read_blend(about, arrays, counter, words, labels)
    require(about["learner"] in ("linear", "tree"))
    read_scorer = _read_linear if about["learner"] == "linear" else _read_tree
    return TermPredictor(
        _read_table(arrays, counter, words), read_scorer(about, arrays, len(idf), labels)
    )


def _read_blend(
    about: About, arrays: Arrays, counter: WordCounter, words: WordTable, labels: int
) -> BlendPredictor:
    linear, idf = _read_linear(about, arrays, len(arrays["weights"]), labels), arrays["idf"]
    terms = checked(
        arrays["terms"], np.int32, (len(words) + 1, blend.COLUMNS), low=0, high=(1 << 30) - 1
    )
    keys, roles = (
        checked(arrays["keys"], np.int64, low=1, high=np.inf),
        checked(arrays["roles"], np.uint8),
    )
    require(len(keys) < len(idf) <= len(linear.weights) and 0 < len(roles) <= len(words))
    require(
        terms[:, blend.STEM].max() < len(idf)
        and terms[:, : blend.PARTNER].max() < len(linear.weights)
    )
    opening, window = about["pairing"]
    require(all(type(each) is int and 0 <= each <= _LONGEST_LIST for each in (opening, window)))
    require(0 < about["minor"] <= 1 and -1 <= about["negation"] <= 1)
    table = BlendTable(
        counter,
        words,
        roles,
        terms,
        KeyTable(keys),
        idf,
        (opening, window),
        about["minor"],
        about["negation"],
    )
    return BlendPredictor(table, linear.weights, linear.calibration)


def _read_table(arrays: Arrays, counter: WordCounter, words: WordTable) -> FeatureTable:
    idf = arrays["idf"]
    block_lengths = checked(arrays["block_lengths"], np.float32, low=1e-3, high=1e3)
    require(len(block_lengths) <= 256)
    blocks = checked(arrays["blocks"], np.uint8, idf.shape, high=len(block_lengths) - 1)
    features = checked(arrays["word_features"], np.int32, low=0, high=len(idf) - 1)
    bounds = checked(arrays["word_bounds"], np.int32, (len(words) + 1,), low=0, high=len(features))
    checked(np.diff(bounds), np.int32, low=1, high=_LONGEST_LIST)
    return FeatureTable(counter, words, bounds, features, idf, blocks, block_lengths)


def _read_alphabet(alphabet: Alphabet) -> Alphabet:
    """Check that every list which an entry points to is in the array, well formed and short."""
    checked(alphabet, np.uint32, high=(Kind.LIGATURE + 1 << KIND_SHIFT) - 1)
    require(len(alphabet) > CODE_POINTS and alphabet[-1] == 0)
    kinds, values = alphabet >> KIND_SHIFT, alphabet & VALUE_MASK
    require(kinds[CODE_POINTS:] != Kind.LIGATURE)
    require(values[kinds < Kind.ACCENT] <= 0x10FFFF)
    zeros = CODE_POINTS + np.flatnonzero(alphabet[CODE_POINTS:] == 0)
    for kind, longest in ((Kind.LIGATURE, LONGEST_LIGATURE), (Kind.ACCENT, 1024)):
        starts = values[kinds == kind]
        lengths = zeros[zeros.searchsorted(starts)] - starts
        require((starts >= CODE_POINTS) & (lengths > 0) & (lengths <= longest))
        if kind == Kind.ACCENT:  # its entry when alone, then pairs of plain code points
            require((lengths % 2 == 1) & (kinds[starts] < Kind.ACCENT))
    return alphabet


def _read_linear(about: About, arrays: Arrays, width: int, labels: int) -> Linear:
    require(0 <= about["doubt"] < LARGEST_NUMBER)
    weights = checked(arrays["weights"], np.float32, (width, labels))
    bias = checked(arrays["bias"], np.float32, (labels,))
    sharpness = checked(arrays["sharpness"], np.float32, (labels,), low=0)
    return Linear(weights, Calibration(bias, sharpness, float(about["doubt"])))


def _read_tree(about: About, arrays: Arrays, width: int, labels: int) -> Tree:
    nodes = len(about["terms"])
    require(nodes > 0 and are_strings(about["terms"]))
    features = checked(arrays["features"], np.int32, (nodes,), low=LEAF, high=width - 1)
    thresholds = checked(arrays["thresholds"], np.float32, (nodes,))
    children = checked(arrays["children"], np.int32, (nodes, 2), low=0, high=nodes - 1)
    counts = checked(arrays["counts"], np.int32, (nodes, labels), low=0)
    parents = np.flatnonzero(features != LEAF)
    require(children[parents] > parents[:, None])  # so there is no loop
    require(np.bincount(children[parents].ravel()) <= 1)
    return Tree(features, thresholds, children, counts, about["terms"])
