"""The ranges of many projects, worked out a batch at a time so that memory stays bounded."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.conformal.ranges import Ranges
from seedesk.history.drivers import Drivers, Floats, Integers
from seedesk.learners.protocol import Predictor

_KEPT_CELLS = 20_000_000
"""Past this many new × past projects, ranges are worked out again for each level instead of kept."""


@dataclass(frozen=True)
class Batch:
    rows: Integers
    drivers: Drivers
    predictor: Callable[[Progress], Predictor]

    def ranges(self, progress: Progress = unwatched) -> Ranges:
        return self.predictor(progress).ranges(self.drivers)


class BatchedRanges:
    def __init__(self, batches: list[Batch], projects: int, scores: int, progress: Progress) -> None:
        self.median = np.empty(projects)
        self._batches: list[tuple[Batch, Ranges | None]] = []
        for i, batch in enumerate(batches):
            progress(i / len(batches))
            ranges = batch.ranges(part_of(progress, i, len(batches)))
            self.median[batch.rows] = ranges.median
            self._batches.append((batch, ranges if projects * scores <= _KEPT_CELLS else None))

    def bounds(self, level: float) -> tuple[Floats, Floats]:
        low, high = np.empty_like(self.median), np.empty_like(self.median)
        for batch, ranges in self._batches:
            low[batch.rows], high[batch.rows] = (ranges or batch.ranges()).bounds(level)
        return low, high
