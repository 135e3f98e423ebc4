"""Ranges for any method, from fits that each left some real projects out."""

from collections.abc import Callable, Sequence

import numpy as np

from seedesk.common.messages import message
from seedesk.conformal.jackknife import JackknifePlus
from seedesk.conformal.ranges import Ranges
from seedesk.history.drivers import Drivers, Floats, Integers
from seedesk.history.notices import Notice
from seedesk.learners.protocol import Fitted


def shared_names(scores: int) -> Notice:
    return Notice("shared-names", message("methods.shared-names", count=scores))


class HeldOutPredictor:
    # Jackknife+ proves only about 1 − 2α, though it holds the full level in the benchmark.
    guaranteed = False

    def __init__(
        self,
        whole: Fitted,
        by_fold: Callable[[Drivers], Floats],
        fold_of: Integers,
        residuals: Floats,
        identifiers: Integers,
    ) -> None:
        """`whole` was fitted on every project. `by_fold` gives the (m, folds) predictions of the others."""
        self._whole, self._by_fold = whole, by_fold
        # Rows that share a name are one piece of evidence, or repeating a project would buy a higher level.
        scored = np.unique(identifiers, return_index=True)[1]
        self._jackknife = JackknifePlus(residuals[scored], fold_of[scored])
        self.scores = len(scored)
        self.residuals = residuals
        self.notices: Sequence[Notice] = [shared_names(self.scores)] if self.scores < len(identifiers) else []

    def predict(self, new: Drivers) -> Floats:
        return self._whole.predict(new)

    def ranges(self, new: Drivers) -> Ranges:
        return self._jackknife.ranges(self.predict(new), self._by_fold(new))
