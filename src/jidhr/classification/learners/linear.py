"""The default learner's result: a weight for each feature and label."""

from dataclasses import dataclass

from jidhr.features import kernels
from jidhr.features.rows import Doubles, Floats, Rows


@dataclass(frozen=True, eq=False)
class Linear:
    """The scores of a row x of n features are `x·weights + bias`.

    Its probabilities are their softmax, once they are multiplied by `n / (n + doubt)` and by the
    `sharpness` of the label that scores highest.
    """

    weights: Floats
    bias: Floats
    sharpness: Floats
    doubt: float

    def probabilities(self, rows: Rows) -> Doubles:
        """Return each row's probability of each label."""
        scores = kernels.multiply(*rows, self.weights, self.bias)
        kernels.soften(scores, rows.bounds, self.sharpness, self.doubt)
        return scores

    def credit(self, row: Rows, label: int) -> Doubles:
        """Return how far each entry of one row lifts a label's score above the others' mean."""
        weights = self.weights[row.columns].astype(float)
        others = (weights.sum(axis=1) - weights[:, label]) / (len(self.bias) - 1)
        credit: Doubles = self.sharpness[label] * row.values * (weights[:, label] - others)
        return credit
