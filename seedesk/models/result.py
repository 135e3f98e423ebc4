"""The estimates of some new projects: one distribution each, read at any level."""

from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.conformal.ranges import Ranges
from seedesk.history.drivers import Floats
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import NewProjects
from seedesk.models.cautions import cautions

if TYPE_CHECKING:
    from seedesk.forecast.totals import Total
    from seedesk.models.model import Model

_LARGEST_LOG = 230.0
"""About 1e100: a bounded range stays a finite number, and so do sums of them."""


class Result:
    def __init__(self, model: "Model", projects: NewProjects, ranges: Ranges) -> None:
        self.model = model
        self.projects = projects
        self.ranges = ranges
        """The same in log effort."""
        self.median = effort_from_log(ranges.median)

    def __len__(self) -> int:
        return len(self.median)

    def interval(self, level: float = 0.8) -> tuple[Floats, Floats]:
        """The ends of the range that holds this share of projects: (0, inf) where it is unbounded."""
        low, high = self.ranges.bounds(checked_level(level))
        return effort_from_log(low), effort_from_log(high)

    def percentile(self, percent: float) -> Floats:
        """The effort that this percentage of such projects stays within. P90 is the top of the 80% range."""
        level, side = band_end(percent)
        return self.interval(level)[side] if level else self.median

    def total(self, shared_error: float | None = None) -> "Total":
        """The sum of the projects: `.median`, `.interval()` and `.percentile()` as floats. It is simulated.

        `shared_error`, from 0 to 1, is the share of their error that the projects have in common. By default
        it is measured from the history.
        """
        from seedesk.forecast.totals import Total  # which is built on this module

        return Total(self, shared_error)

    @cached_property
    def cautions(self) -> list[list[Notice]]:
        """For each project, what is unusual about it: outside the history, an unseen category, a gap."""
        return cautions(self.model.history, self.projects.table)

    @property
    def notices(self) -> list[Notice]:
        """What reading the projects turned up, then each caution with its project's name."""
        named = [
            Notice(notice.code, f"{name}: {notice.message}", notice.column)
            for name, notices in zip(self.projects.names, self.cautions, strict=True)
            for notice in notices
        ]
        return [*self.projects.notices, *named]


def effort_from_log(logs: Floats) -> Floats:
    return np.exp(np.where(np.isinf(logs), logs, np.clip(logs, -_LARGEST_LOG, _LARGEST_LOG)))


def checked_level(level: float) -> float:
    if not isinstance(level, Real) or not 0 < float(level) < 1:
        raise SeedeskError(f"A confidence level lies between 0 and 1, such as 0.8 for 80%, not {level!r}.")
    return level


def band_end(percent: float) -> tuple[float, int]:
    """The level of the range that ends at a percentile, and which end: P90 is (0.8, 1), P50 (0, 0)."""
    if not isinstance(percent, Real) or not 0 < float(percent) < 100:
        raise SeedeskError(f"A percentile lies between 0 and 100, such as 80 for P80, not {percent!r}.")
    return round(abs(percent - 50) / 50, 12), int(percent > 50)
