"""Ranges for any method, from fits that each left some real projects out."""

from collections.abc import Callable, Sequence

from seedesk.conformal.jackknife import JackknifePlus
from seedesk.conformal.ranges import Ranges
from seedesk.history.drivers import Drivers, Floats, Integers
from seedesk.history.notices import Notice
from seedesk.learners.protocol import Fitted


class HeldOutPredictor:
    # Jackknife+ proves only about 1 − 2α, though it holds the full level in the benchmark.
    guaranteed = False

    def __init__(
        self,
        whole: Fitted,
        by_fold: Callable[[Drivers], Floats],
        fold_of: Integers,
        residuals: Floats,
        notices: Sequence[Notice],
    ) -> None:
        """`whole` was fitted on every project. `by_fold` gives the (m, folds) predictions of the others."""
        self._whole, self._by_fold = whole, by_fold
        self._jackknife = JackknifePlus(residuals, fold_of)
        self.scores = len(residuals)
        self.residuals = residuals
        self.notices = notices

    def predict(self, new: Drivers) -> Floats:
        return self._whole.predict(new)

    def ranges(self, new: Drivers) -> Ranges:
        return self._jackknife.ranges(self.predict(new), self._by_fold(new))
