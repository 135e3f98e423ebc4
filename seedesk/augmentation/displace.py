"""The generator of Song, Minku and Yao (2018, section 3): a random real project, slightly displaced."""

import math
from functools import cache

import numpy as np

from seedesk.augmentation.parameters import Augmentation
from seedesk.history.drivers import MISSING, Drivers, Floats, Integers, Sample, level_counts
from seedesk.history.logs import LogScale, known_spread


def displaced_count(real: int, rate: float) -> int:
    """⌈γN⌉, where 0.28 × 25 must be 7 and not 7.000000000000001."""
    return math.ceil(round(rate * real, 9))


def displaced(real: Sample, settings: Augmentation, rng: np.random.Generator) -> tuple[Sample, Integers]:
    """The synthetic projects, and the row that each was made from. A gap stays a gap."""
    sources = rng.integers(len(real), size=displaced_count(len(real), settings.rate))
    drivers, sigma = real.drivers, math.sqrt(settings.variance)
    numeric, direction = _numeric(drivers.numeric, sources, sigma, rng)
    levels = np.array([len(column.levels) for column in drivers.layout.ordinal])
    ordinal = _ordinal(drivers.ordinal[sources], levels, rng)
    categorical = _categorical(drivers.categorical, sources, settings.tau, rng)
    # Equation 4. Where no numeric driver moved, the shift keeps its own random sign.
    shift = rng.normal(0, sigma, len(sources))
    log_effort = real.log_effort[sources] + np.where(direction == 0, shift, np.copysign(shift, direction))
    moved = Drivers(drivers.layout, numeric, ordinal, categorical)
    return Sample(moved, log_effort, real.identifiers[sources]), sources


def _numeric(
    real: Floats, sources: Integers, sigma: float, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Equation 3, on logged and standardised values. Also gives the sum of each project's shifts."""
    scale = LogScale.of(real)
    logs = scale.apply(real)
    spread, values = known_spread(logs), real[sources]
    shifts = rng.normal(0, sigma, values.shape) * ((spread > 0) & ~np.isnan(values))
    return np.where(shifts == 0, values, scale.undo(logs[sources] + shifts * spread)), shifts.sum(axis=1)


def _ordinal(positions: Floats, levels: Integers, rng: np.random.Generator) -> Floats:
    """Equation 2: level v of 1..k becomes B(2v, ½), drawn again until it lands in 1..k."""
    moved, chances = positions.copy(), rng.random(positions.shape)
    for k in set(levels.tolist()):
        cells = (levels == k) & ~np.isnan(positions)
        moved[cells] = (chances[cells, None] > _cumulative_chances(k)[positions[cells].astype(int)]).sum(
            axis=1
        )
    return moved


@cache
def _cumulative_chances(k: int) -> Floats:
    """(k, k): in row v − 1, the distribution function of B(2v, ½) given that it lies in 1..k."""
    level = np.arange(1, k + 1)
    with np.errstate(divide="ignore"):
        log_ways = np.log((2 * level[:, None] + 1 - level).clip(0) / level).cumsum(axis=1)  # of C(2v, level)
    chances = np.exp(log_ways - log_ways.max(axis=1, keepdims=True)).cumsum(axis=1)
    return chances / chances[:, -1:]


def _categorical(real: Integers, sources: Integers, tau: float, rng: np.random.Generator) -> Integers:
    """Equation 1: with chance τ, any one of the other values that the real projects have."""
    moved, seen = real[sources], level_counts(real) > 0
    counts, places = seen.sum(axis=1), seen.cumsum(axis=1) - 1
    rows, columns = np.nonzero((rng.random(moved.shape) < tau) & (moved != MISSING) & (counts > 1))
    others = (places[columns, moved[rows, columns]] + rng.integers(1, counts[columns])) % counts[columns]
    moved[rows, columns] = np.argsort(~seen, axis=1, kind="stable")[columns, others]
    return moved
