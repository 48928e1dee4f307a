"""The default model's predictions, in one call of a kernel from characters to probabilities."""

from codecs import utf_32_le_encode
from typing import Any

import numpy as np
from numpy import uint64 as unsigned
from numpy.typing import NDArray

from jidhr._native.kernel import inner_kernel, kernel, prefetch
from jidhr._native.lanes import LANES, load, spread, store
from jidhr.classification.learners.linear import Calibration, soften
from jidhr.classification.predictors.evidence import Credits
from jidhr.features.blend import kernels as k
from jidhr.features.blend.keys import number_keys, slot_of
from jidhr.features.blend.table import BlendTable
from jidhr.features.design import padded
from jidhr.features.rows import Bounds, Doubles, Floats, Ints
from jidhr.text.kernels import Units
from jidhr.text.kernels.numbering import Slots, home_slot, number_words
from jidhr.text.kernels.splitting import share_out, split
from jidhr.text.words import HASH_MULTIPLIER

_MOST_REMEMBERED = 1 << 23  # words times labels
_UNREAD, _UNKNOWN, _KNOWN = range(3)
_ONE_TEXT = np.empty(0, np.intp)
# The places in the array of settings.
_LONGEST_RUN, _RULES, _MINOR, _NEGATION, _DOUBT, _LEAD = range(6)


@inner_kernel
def _score_word(
    keys: Bounds, count: int, own: Ints, slots: Slots, multiplier: int, weights: Floats, out: Floats
) -> int:
    """Write a word's scores, given its letter keys and its row of `terms`. Say if it is known.

    By its letters alone it is known if its spelling is, or more than a third of its runs are.
    """
    for at in range(count):
        prefetch(slots, home_slot(keys[at], multiplier, slots))
    groups, runs = len(out) // LANES, 0
    for at in range(count):
        keys[at] = slots[slot_of(keys[at], slots, multiplier)].number
        runs += keys[at] > 0
    for group in range(groups):
        total = spread(0)
        for column in range(k.PARTNER):
            total += load(weights, own[column] * groups + group)
        for at in range(count):
            total += load(weights, keys[at] * groups + group)
        store(out, group, total)
    is_known = own[k.STEM] or own[k.ROOT] or own[k.VECTOR] or keys[0] or 3 * runs >= count
    return _KNOWN if is_known else _UNKNOWN


@kernel
def _predict(
    content: bytes,
    lengths: NDArray[np.intp],
    by_token: bool,
    multiplier: int,
    alphabet: Units,
    settings: Floats,
    word_slots: Slots,
    word_units: Units,
    word_bounds: Ints,
    roles: k.Marks,
    terms: Ints,
    key_slots: Slots,
    idf: Floats,
    weights: Floats,
    calibration: Floats,
    totals: Floats,
    remembered: Floats,
    states: k.Marks,
) -> tuple[Doubles, Bounds]:
    """Return the texts' probabilities, and each one's likeliest label, or one past the last.

    `content` is the texts in UTF-32, a line each. `by_token` gives instead each token's share of
    the scores, and for each its word, mark, start and end. `remembered` keeps the scores of the
    words that `states` says have been read, and has a spare last row for the others.
    """
    source = np.frombuffer(content, np.uint32)
    units, rows, count = split(source, alphabet, int(settings[_LONGEST_RUN]), int(settings[_RULES]))
    starts, ends = rows[0, :count], rows[1, :count]
    bounds = (
        share_out(rows[3, :count], rows[4, :count], lengths)
        if len(lengths)
        else np.array([0, count])
    )
    table = word_slots, word_units, word_bounds, len(terms) - 1, multiplier, len(units) < 0
    ids = number_words(units, starts, ends, *table)[0]
    cut = k.cut_circumfixes(units, starts, ends, ids, len(roles))
    for token in cut:
        ids[token] = number_words(
            units, starts[token : token + 1], ends[token : token + 1], *table
        )[0][0]
    bounds, words, marks, places = k.mark(bounds, ids, rows[2, :count], units, starts, cut, roles)
    amounts, scales = k.weigh(
        bounds, words, marks, terms, idf, settings[_LEAD:], settings[_MINOR], totals
    )
    keys = np.empty(k.MOST_LETTER_KEYS, np.int64)
    pairs = number_keys(
        k.pair_keys(bounds, words, marks, terms), key_slots, multiplier, keys[:0], len(keys)
    )[0]
    if by_token:
        bounds = np.arange(len(words) + 1)

    labels, groups, spare = calibration.shape[1], weights.shape[1] // LANES, len(remembered) - 1
    scores, sizes = np.empty((len(bounds) - 1, labels)), np.zeros(len(bounds) - 1, np.int64)
    total = np.empty(weights.shape[1], np.float32)
    for text in range(len(scores)):
        total[:], scale = 0, spread(scales[0 if by_token else text])
        for at in range(unsigned(bounds[text]), unsigned(bounds[text + 1])):
            word = words[at]
            row = word if 0 <= word < spare else spare
            if row == spare or states[row] == _UNREAD:
                if word < 0:
                    size = k.write_letter_keys(units, starts[places[at]], ends[places[at]], keys, 0)
                else:
                    size = k.write_letter_keys(
                        word_units, word_bounds[word], word_bounds[word + 1], keys, 0
                    )
                states[row] = _score_word(
                    keys, size, terms[word], key_slots, multiplier, weights, remembered[row]
                )
            sizes[text] += states[row] == _KNOWN
            amount = spread(
                amounts[at] * settings[_NEGATION] if marks[at] & k.NEGATED else amounts[at]
            )
            for group in range(groups):
                added = load(remembered, row * groups + group) * amount
                added += load(weights, pairs[at] * groups + group) * scale
                store(total, group, load(total, group) + added)
        for label in range(labels):
            scores[text, label] = total[label] + (0 if by_token else calibration[0, label])

    if by_token:
        found = np.empty(4 * len(words), np.int64)
        for at in range(len(words)):
            found[4 * at], found[4 * at + 1] = words[at], marks[at]
            found[4 * at + 2], found[4 * at + 3] = rows[3, places[at]], rows[4, places[at]]
        return scores, found
    best = np.empty(len(scores), np.int64)
    soften(scores, sizes, calibration[1], float(settings[_DOUBT]))
    for text in range(len(scores)):
        best[text] = scores[text].argmax() if sizes[text] else labels
    return scores, best


class BlendPredictor:
    """A table of features, their weights for each label, and the scores' calibration."""

    is_threadsafe = True

    def __init__(self, table: BlendTable, weights: Floats, calibration: Calibration) -> None:
        self.table, self.weights, self.calibration = table, padded(weights), calibration
        counter, words = table.counter, table.words
        numbers = counter.longest_run, counter.rules, table.minor, table.negation, calibration.doubt
        self._tables = (
            HASH_MULTIPLIER,
            counter.alphabet,
            np.append(numbers, counter.lead).astype(np.float32),
            *words.arrays,
            table.roles,
            table.terms,
            table.keys.slots,
            table.idf,
            self.weights,
            np.vstack((calibration.bias, calibration.sharpness)),
        )
        self._idle: list[tuple[Any, ...]] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return BlendPredictor, (self.table, self.weights, self.calibration)

    def predict(self, texts: list[str], by_token: bool = False) -> tuple[Doubles, Bounds]:
        """Return the texts' probabilities, and each one's likeliest label, or one past the last."""
        if len(texts) == 1:
            joined, lengths = texts[0], _ONE_TEXT
        else:
            joined, lengths = "\n".join(texts), np.fromiter(map(len, texts), np.intp, len(texts))
        try:
            arguments = self._idle.pop()  # Each thread borrows its own memory of words' scores.
        except IndexError:
            arguments = self._arguments()
        found = _predict(
            utf_32_le_encode(joined, "surrogatepass")[0], lengths, by_token, *arguments
        )
        self._idle.append(arguments)
        return found

    def credits(self, text: str, label: int) -> Credits:
        """Return how far each word speaks for a label. A negated one takes in its negator."""
        scores, found = self.predict([text], by_token=True)
        words, marks, starts, ends = found.reshape(-1, 4).T
        places, is_negated = np.arange(len(words)), marks & k.NEGATED > 0
        negators = np.maximum.accumulate(places * (marks & k.NEGATOR > 0))
        owners = np.where(is_negated, negators, places)
        np.maximum.at(ends, owners, ends.copy())
        # Each phrase stands alone, and so does each word that is out of vocabulary.
        is_alone = (words < 0) | (np.bincount(owners, minlength=len(words)) > 1)
        for place in np.flatnonzero(is_alone).tolist():
            words[place] = ~(hash(text[starts[place] : ends[place]]) >> 2 & (1 << 60) - 1)
        _, firsts, groups = np.unique(words[owners], return_index=True, return_inverse=True)
        weights = np.bincount(groups, self.calibration.support(scores, label))
        return Credits(starts[firsts], ends[firsts], weights)

    def _arguments(self) -> tuple[Any, ...]:
        width = self.weights.shape[1]
        rows = min(len(self.table.words), _MOST_REMEMBERED // width) + 1
        totals = np.zeros(len(self.table.idf), np.float32)
        return *self._tables, totals, np.zeros((rows, width), np.float32), np.zeros(rows, np.uint8)
