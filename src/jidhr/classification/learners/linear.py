"""The default learner's result: a weight for each feature and label, and a calibration."""

from dataclasses import dataclass

import numpy as np
from numpy import uint64 as unsigned

from jidhr._native.kernel import kernel, lean_kernel
from jidhr.features.rows import Bounds, Doubles, Floats, Ints, Rows

# An SVM's high scores prove less than its low ones, and a power of a sigmoid has that shape.
SIGMOID_POWER = 4


@kernel
def _multiply(
    bounds: Bounds, columns: Ints, values: Floats, weights: Floats, bias: Floats
) -> Doubles:
    scores = np.empty((len(bounds) - 1, len(bias)))
    for row in range(len(scores)):
        for label in range(len(bias)):
            scores[row, label] = bias[label]
        for at in range(unsigned(bounds[row]), unsigned(bounds[row + 1])):
            value, feature = values[at], unsigned(columns[at])
            for label in range(len(bias)):
                scores[row, label] += value * weights[feature, label]
    return scores


@lean_kernel
def soften(scores: Doubles, sizes: Bounds, sharpness: Floats, doubt: float) -> None:
    """Turn scores into probabilities in place, as `Calibration` describes."""
    for row in range(len(scores)):
        if doubt == 0:
            for label in range(len(sharpness)):
                sigmoid = 1 / (1 + np.exp(-scores[row, label] * sharpness[label]))
                scores[row, label] = sigmoid**SIGMOID_POWER
            continue
        best = 0
        for label in range(len(sharpness)):
            best = label if scores[row, label] > scores[row, best] else best
        # Never 0, so that the bias still breaks a tie.
        scale = sharpness[best] * max(sizes[row] / (sizes[row] + doubt), 1e-6)
        highest, total = scores[row, best], 0.0
        for label in range(len(sharpness)):
            scores[row, label] = np.exp((scores[row, label] - highest) * scale)
            total += scores[row, label]
        for label in range(len(sharpness)):
            scores[row, label] /= total


@dataclass(frozen=True, eq=False)
class Calibration:
    """How the scores of a text of size n become probabilities, once `bias` is added to them.

    With one label a text, they are multiplied by `n / (n + doubt)` and by the `sharpness` of the
    label that scores highest, and go through a softmax. With several labels `doubt` is 0, and each
    score, times its own label's `sharpness`, goes through a sigmoid to the SIGMOID_POWER.
    """

    bias: Floats
    sharpness: Floats
    doubt: float

    def probabilities(self, scores: Floats, sizes: Bounds) -> Doubles:
        """Return the probabilities of some scores, which have no bias yet."""
        shifted: Doubles = scores + self.bias.astype(float)
        soften(shifted, sizes, self.sharpness, self.doubt)
        return shifted

    def support(self, scores: Doubles, label: int) -> Doubles:
        """Return how far each row of parts of a score speaks for a label, against any rivals."""
        own = scores[:, label]
        rivals = (scores.sum(axis=1) - own) / (len(self.bias) - 1) if self.doubt else 0
        support: Doubles = self.sharpness[label] * (own - rivals)
        return support


@dataclass(frozen=True, eq=False)
class Linear:
    """The scores of a row x are `x·weights`, and its size is its number of features."""

    weights: Floats
    calibration: Calibration

    def probabilities(self, rows: Rows) -> Doubles:
        """Return each row's probability of each label."""
        scores = _multiply(*rows, self.weights, self.calibration.bias)
        soften(scores, rows.lengths, self.calibration.sharpness, self.calibration.doubt)
        return scores

    def credit(self, row: Rows, label: int) -> Doubles:
        """Return how far each entry of one row speaks for a label."""
        return row.values * self.calibration.support(self.weights[row.columns].astype(float), label)
