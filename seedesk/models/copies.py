"""Histories whose efforts are mostly copies of the own estimate, as where people book what they planned.

A copy says what will be booked, but not how far the real effort strays. Only the measured rows say that, with
the reference figures where they are few. Nobody knows which kind a new row will be, so ranges hold for both.
"""

import numpy as np
from numpy.typing import NDArray

from seedesk.conformal.ranges import SIDES
from seedesk.history.columns import Role
from seedesk.history.drivers import Floats, Sample
from seedesk.history.history import History
from seedesk.history.reference_figures import reference_figures
from seedesk.models.reference import ReferencePredictor

_ENOUGH_COPIES = (8, 0.5), (4, 0.75)
"""A number, and a share of the rows with an own estimate. Either pair will do."""
_FREAK = 0.999
"""A measured effort outside the range at this level, perhaps mistyped, counts as on its end."""


def are_copies(efforts: Floats, own_estimates: Floats) -> NDArray[np.bool_]:
    """The efforts that equal their estimates, if most do. Fewer may well be round figures or luck."""
    same = efforts == own_estimates
    given = (own_estimates > 0).sum()
    return same & any(same.sum() >= max(fewest, share * given) for fewest, share in _ENOUGH_COPIES)


def copied_rows(history: History) -> NDArray[np.bool_]:
    """Of `history.table`."""
    table, own = history.table, history.with_role(Role.OWN_ESTIMATE)
    if own is None:
        return np.zeros(len(table), dtype=bool)
    return are_copies(table[history.effort].to_numpy(), table[own.name].to_numpy())


class Copies:
    def __init__(self, history: History, sample: Sample, copied: NDArray[np.bool_]) -> None:
        measured = sample.take(~copied & ~np.isnan(sample.drivers.log_own_estimate))
        self.share = float(copied.mean())
        self.measured = ReferencePredictor(history, measured, [], reference_figures()).given_own_estimates
        """From log own estimates to the ranges of measured effort."""
        own = measured.drivers.log_own_estimate
        efforts = measured.log_effort.clip(*self.measured(own).bounds(_FREAK))
        ratio = np.logaddexp.reduce(efforts) - np.logaddexp.reduce(own) if len(own) else 0.0
        self.unbooked = float(-np.log1p(self.share * np.expm1(-ratio)))
        """The log of total effort ÷ total booked, if the copied rows really went as the measured ones did."""

    def widened(self, ends: Floats, medians: Floats, own_estimates: Floats, level: float) -> Floats:
        """Log `ends` (2, m), learnt from all rows, with room for a measured effort. All are in logs."""
        lacks_own = np.isnan(own_estimates)
        start = np.where(lacks_own, medians, own_estimates)
        measured = self.measured(start)
        # Where only overruns get booked, the copies hide the work that took less. So neither end is moved in.
        hidden = measured.reach(level) + (SIDES * (measured.median - start)).clip(0)
        # A row with no own estimate has the error of the drivers, and on top of it what the copies hid.
        with_drivers = np.hypot(ends - start, np.sqrt(self.share) * hidden)
        return start + SIDES * np.where(lacks_own, with_drivers, np.maximum(SIDES * (ends - start), hidden))
