"""SMOTE over three size classes: the rival generator of Song, Minku and Yao (2018, section 2.2).

The numeric driver that follows effort most closely is cut into three equal spans of its logarithm. Each class
of two or more projects is topped up to the count of the fullest, with projects that lie at a random point
between a member and one of its k nearest in the class.
"""

import numpy as np

from seedesk.augmentation.parameters import Augmentation
from seedesk.history.drivers import Drivers, Floats, Integers, Sample
from seedesk.history.logs import LogScale, known_mean, known_spread

_MOST_MEMBERS = 1000
"""Of one class, so that the neighbour search stays small on a long history."""


def blended(real: Sample, settings: Augmentation, rng: np.random.Generator) -> tuple[Sample, Integers]:
    """The synthetic projects, and the row that each started from. There are none if the classes are level."""
    drivers, scale = real.drivers, LogScale.of(real.drivers.numeric)
    logs = scale.apply(drivers.numeric)
    classes = _size_classes(_standardised(logs), real.log_effort)
    sources, partners = _pairs(classes, drivers, logs, settings.neighbours, rng)
    share = rng.random((len(sources), 1))

    def between(values: Floats) -> Floats:
        return values[sources] + share * np.nan_to_num(values[partners] - values[sources])

    moved = between(logs)
    blend = Drivers(
        drivers.layout,
        np.where(moved == logs[sources], drivers.numeric[sources], scale.undo(moved)),
        between(drivers.ordinal).round(),
        np.where(share < 0.5, drivers.categorical[sources], drivers.categorical[partners]),
    )
    return Sample(blend, between(real.log_effort[:, None])[:, 0], real.identifiers[sources]), sources


def _standardised(values: Floats) -> Floats:
    """A gap counts as the mean."""
    spread = known_spread(values)
    return np.nan_to_num(values - known_mean(values)) / np.where(spread > 0, spread, np.inf)


def _size_classes(numeric: Floats, log_effort: Floats) -> Integers:
    """With no numeric driver that varies, effort itself stands for size."""
    follows = np.abs((log_effort - log_effort.mean()) @ numeric)
    size = numeric[:, follows.argmax()] if follows.any() else log_effort
    return np.digitize(size, np.linspace(size.min(), size.max(), 4)[1:3])


def _pairs(classes: Integers, drivers: Drivers, logs: Floats, k: int, rng: np.random.Generator) -> Integers:
    """(2, s): the row that each synthetic project starts from, and the row it moves towards."""
    ordered = _standardised(np.hstack([logs, drivers.ordinal]))
    counts = np.bincount(classes)
    pairs = [np.empty((2, 0), dtype=np.intp)]
    for size_class in np.flatnonzero((counts >= 2) & (counts < counts.max())):
        members = rng.permutation(np.flatnonzero(classes == size_class))[:_MOST_MEMBERS]
        distances = np.diag(np.full(len(members), np.inf))
        for values in ordered[members].T:
            distances += (values[:, None] - values) ** 2
        for codes in drivers.categorical[members].T:
            distances += codes[:, None] != codes
        nearest = distances.argsort(axis=1, kind="stable")[:, : min(k, len(members) - 1)]
        starts = np.arange(counts.max() - counts[size_class]) % len(members)
        ends = nearest[starts, rng.integers(nearest.shape[1], size=len(starts))]
        pairs.append(members[np.array([starts, ends])])
    return np.hstack(pairs)
