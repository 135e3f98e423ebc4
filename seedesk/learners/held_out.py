"""Ranges for any method, from fits that each left some real projects out."""

from collections.abc import Callable, Sequence

import numpy as np

from seedesk.common.words import count
from seedesk.conformal.jackknife import JackknifePlus
from seedesk.conformal.ranges import Ranges
from seedesk.history.drivers import Drivers, Floats, Integers
from seedesk.history.notices import Notice
from seedesk.learners.protocol import Fitted


def shared_names(scores: int) -> Notice:
    message = (
        f"Some rows share a name, so the ranges rest on {count(scores, 'project')}: one row for each "
        "name. If those rows are separate projects, give each a name of its own."
    )
    return Notice("shared-names", message)


class HeldOutPredictor:
    # Jackknife+ proves only about 1 − 2α, though it holds the full level in the benchmark.
    guaranteed = False

    def __init__(
        self,
        whole: Fitted,
        by_fold: Callable[[Drivers], Floats],
        fold_of: Integers,
        residuals: Floats,
        groups: Integers,
        notices: Sequence[Notice],
    ) -> None:
        """`whole` was fitted on every project. `by_fold` gives the (m, folds) predictions of the others."""
        self._whole, self._by_fold = whole, by_fold
        # Rows that share a name are one piece of evidence, or repeating a project would buy a higher level.
        scored = np.unique(groups, return_index=True)[1]
        self._jackknife = JackknifePlus(residuals[scored], fold_of[scored])
        self.scores = len(scored)
        self.residuals = residuals
        self.notices: Sequence[Notice] = [
            *notices,
            *([shared_names(self.scores)] if self.scores < len(groups) else []),
        ]

    def predict(self, new: Drivers) -> Floats:
        return self._whole.predict(new)

    def ranges(self, new: Drivers) -> Ranges:
        return self._jackknife.ranges(self.predict(new), self._by_fold(new))
