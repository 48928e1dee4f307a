"""The default model's predictions, in one call of a kernel from characters to probabilities."""

from codecs import utf_32_le_encode
from typing import Any

import numpy as np
from numpy import uint64 as unsigned
from numpy.typing import NDArray

from jidhr._native.kernel import as_int, inner_kernel, kernel, lean_kernel, prefetch
from jidhr._native.lanes import LANES, load, spread, store
from jidhr.classification.learners.linear import Calibration, soften
from jidhr.classification.predictors.evidence import Credits
from jidhr.features.blend import kernels as k
from jidhr.features.blend.keys import number_keys, slot_of
from jidhr.features.blend.table import BlendTable
from jidhr.features.design import combine, padded
from jidhr.features.rows import Bounds, Doubles, Floats, Ints
from jidhr.text.kernels import Units
from jidhr.text.kernels.numbering import Slots, home_slot, number_words
from jidhr.text.kernels.splitting import share_out, split
from jidhr.text.words import HASH_MULTIPLIER

_MOST_REMEMBERED = 1 << 21  # words times labels; a first call pays for touching this memory
_UNREAD, _UNKNOWN, _KNOWN = range(3)
_ONE_TEXT = np.empty(0, np.intp)
# The places in the array of settings.
_LONGEST_RUN, _RULES, _OPENING, _WINDOW, _MINOR, _NEGATION, _DOUBT, _LEAD = range(8)
_LOOK_AHEAD = 12

_Spellings = tuple[Units, Ints, Ints]  # as in `Words`


@inner_kernel
def _score_word(
    keys: Bounds, count: int, own: Ints, slots: Slots, multiplier: int, weights: Floats, out: Floats
) -> int:
    """Write a word's scores, given its letter keys and its row of `terms`. Say if it is known.

    By its letters alone it is known if its spelling is, or most of its runs of three.
    """
    for at in range(count):
        prefetch(slots, home_slot(keys[at], multiplier, slots))
    groups, votes = len(out) // LANES, 0
    for at in range(count):
        is_long = keys[at] >= k.THREE_LETTERS
        keys[at] = slots[slot_of(keys[at], slots, multiplier)].number
        votes += is_long * (1 if keys[at] else -1)
    for group in range(groups):
        total = spread(0)
        for column in range(k.PARTNER):
            total += load(weights, own[column] * groups + group)
        for at in range(count):
            total += load(weights, keys[at] * groups + group)
        store(out, group, total)
    is_known = own[k.STEM] or own[k.ROOT] or own[k.VECTOR] or keys[0] or votes >= 0
    return _KNOWN if is_known else _UNKNOWN


@lean_kernel
def _add_words(
    bounds: Bounds,
    words: Ints,
    amounts: Floats,
    tokens: _Spellings,
    table: _Spellings,
    terms: Ints,
    slots: Slots,
    multiplier: int,
    weights: Floats,
    remembered: Floats,
    states: k.Marks,
    keys: Bounds,
    sums: Floats,
    sizes: Bounds,
) -> None:
    """Add each text's words to its `sums`, and count in `sizes` those that are known.

    `remembered` keeps the scores of the words that `states` says have been read, and has a spare
    last row for those that are out of vocabulary or have no room.
    """
    groups, spare = weights.shape[1] // LANES, len(remembered) - 1
    for text in range(len(sums)):
        for at in range(bounds[text], bounds[text + 1]):
            coming = words[min(at + _LOOK_AHEAD, len(words) - 1)]
            prefetch(remembered, min(coming, spare) * groups * LANES)
            word = words[unsigned(at)]
            row = word if 0 <= word < spare else spare
            if row == spare or states[unsigned(row)] == _UNREAD:
                (units, starts, ends), place = (tokens, at) if word < 0 else (table, as_int(word))
                size = k.write_letter_keys(units, starts[place], ends[place], keys, 0)
                states[row] = _score_word(
                    keys, size, terms[word], slots, multiplier, weights, remembered[row]
                )
            sizes[text] += states[unsigned(row)] == _KNOWN
            for group in range(groups):
                added = load(remembered, row * groups + group) * spread(amounts[unsigned(at)])
                store(sums, text * groups + group, load(sums, text * groups + group) + added)


@kernel
def _widened(sums: Floats, bias: Floats) -> Doubles:
    scores = np.empty((len(sums), len(bias)))
    for text in range(len(sums)):
        for label in range(len(bias)):
            scores[text, label] = sums[text, label] + bias[label]
    return scores


@lean_kernel
def _choose(probabilities: Doubles, sizes: Bounds) -> None:
    """Replace each text's size by its likeliest label, or if that is 0 by one past the last."""
    for text, own in enumerate(probabilities):
        best = 0
        for label in range(len(own)):
            best = label if own[label] > own[best] else best
        sizes[text] = best if sizes[text] else len(own)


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

    `content` is the texts in UTF-32, a line each, and one text needs no `lengths`. `by_token` gives
    instead each token's share of the scores, and then all their words, marks, starts and ends.
    """
    source = np.frombuffer(content, np.uint32)
    units, rows, count = split(source, alphabet, int(settings[_LONGEST_RUN]), int(settings[_RULES]))
    starts, ends, kinds = rows[0, :count], rows[1, :count], rows[2, :count]
    if len(lengths):
        bounds = share_out(rows[3, :count], rows[4, :count], lengths)
    else:
        bounds = np.zeros(2, np.int64)
        bounds[1] = count
    adds = count < 0  # For a literal False, numba would compile the look-up a second time.
    table = word_slots, word_units, word_bounds, len(terms) - 1, multiplier, adds
    ids = number_words(units, starts, ends, *table)[0]
    cut = k.cut_circumfixes(units, starts, ends, ids, len(roles))
    for at in cut:
        ids[at] = number_words(units, starts[at : at + 1], ends[at : at + 1], *table)[0][0]
    bounds, words, marks, places = k.mark(bounds, ids, kinds, units, starts, cut, roles)
    amounts, scales = k.weigh(
        bounds, words, marks, terms, idf, settings[_LEAD:], settings[_MINOR], totals
    )
    pair_starts, paired = k.pair_keys(
        bounds, words, marks, terms, int(settings[_OPENING]), int(settings[_WINDOW])
    )
    keys = np.empty(k.MOST_LETTER_KEYS, np.int64)
    pairs = number_keys(paired, key_slots, multiplier, keys[:0], len(keys))[0]
    kept = np.empty((2, len(words)), np.int32)
    for at in range(len(words)):
        kept[0, at], kept[1, at] = starts[places[at]], ends[places[at]]
        amounts[at] *= 1 - k.negated_share(words[at], marks[at], terms) * (1 - settings[_NEGATION])

    if by_token:
        bounds = np.arange(len(words) + 1)
    pair_bounds, pair_values = np.zeros(len(bounds), np.int64), np.empty(len(pairs), np.float32)
    for text in range(1, len(bounds)):
        pair_bounds[text] = pair_starts[bounds[text]]
        for pair in range(pair_bounds[text - 1], pair_bounds[text]):
            pair_values[pair] = scales[0 if by_token else text - 1]
    sums = combine(pair_bounds, pairs, pair_values, weights)
    sizes = np.zeros(len(sums), np.int64)
    spellings = (units, kept[0], kept[1]), (word_units, word_bounds[:-1], word_bounds[1:])
    model = terms, key_slots, multiplier, weights, remembered, states
    _add_words(bounds, words, amounts, spellings[0], spellings[1], *model, keys, sums, sizes)
    if by_token:
        found = np.empty(4 * len(words), np.int64)
        for at in range(len(words)):
            found[4 * at], found[4 * at + 1] = words[at], marks[at]
            found[4 * at + 2], found[4 * at + 3] = rows[3, places[at]], rows[4, places[at]]
        return _widened(sums, np.zeros(calibration.shape[1], np.float32)), found
    scores = _widened(sums, calibration[0])
    soften(scores, sizes, calibration[1], float(settings[_DOUBT]))
    _choose(scores, sizes)
    return scores, sizes


class BlendPredictor:
    """A table of features, their weights for each label, and the scores' calibration."""

    is_threadsafe = True

    def __init__(self, table: BlendTable, weights: Floats, calibration: Calibration) -> None:
        self.table, self.weights, self.calibration = table, padded(weights), calibration
        counter, words = table.counter, table.words
        numbers = (
            counter.longest_run,
            counter.rules,
            *table.pairing,
            table.minor,
            table.negation,
            calibration.doubt,
        )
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
        return *self._tables, totals, np.empty((rows, width), np.float32), np.zeros(rows, np.uint8)
