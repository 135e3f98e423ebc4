"""Gives any method's ranges ends that include tied efforts."""

import numpy as np

from seedesk.conformal.ties import OutwardRanges, tied_values
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.learners.protocol import Predictor


class RoundedOutwards:
    """A predictor whose ranges reach a past effort or an own estimate that they would otherwise just miss."""

    def __init__(self, exact: Predictor, sample: Sample) -> None:
        self.exact = exact
        self._tied = tied_values(sample.log_effort)
        self.guaranteed, self.scores = exact.guaranteed, exact.scores
        self.residuals, self.notices = exact.residuals, exact.notices

    def predict(self, new: Drivers) -> Floats:
        return self.exact.predict(new)

    def ranges(self, new: Drivers) -> OutwardRanges:
        own = new.layout.own_estimate
        expected = np.full(len(new), np.nan) if own is None else np.log(new.numeric[:, own])
        return OutwardRanges(self.exact.ranges(new), self._tied, expected)
