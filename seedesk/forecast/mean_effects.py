"""What may move the mean effort of rows away from their medians, as columns of a mixed model.

Nothing here looks at an effort, and no number is followed past what the history has seen.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seedesk.forecast.mean_rows import Past, Rows
from seedesk.forecast.mixed_model import Prior
from seedesk.history.drivers import Floats, Integers
from seedesk.history.logs import known_mean, known_spread

# In units of the noise of one row. Those with `counts_as` are only where the history's own measure starts.
LEVEL = Prior(1.0)
SIZE = Prior(0.15)
NUMBER = Prior(0.15, removed_sd=1.5)
CATEGORY = Prior(0.3)
RUN = Prior(0.15, counts_as=0.25)
GROUP = Prior(0.05, counts_as=12)
GROUP_STAGE = Prior(0.08, counts_as=4)
GROUP_AGE = Prior(0.1)

_MOST_LEVELS = 120
"""Of one effect. The lightest beyond that count as never seen."""
_MOST_NUMBERS = 4
"""More numbers share the effect of this many, so that useless columns do not raise a total."""
_YOUNG_GROUP = 20
"""A group ages by the logarithm of its finished rows plus this many."""
_SHORTEST_RUN = 15
"""A plan of up to so many rows lies within one run, however short the history."""


@dataclass(frozen=True)
class Loads:
    """How an effect bears on m new rows."""

    columns: Floats
    """(m, k) on the coefficients that the history has measured."""
    unseen: Sequence[Integers] = ()
    """In each (m,), rows with the same number share an unmeasured coefficient. It is -1 for none."""
    unseen_variance: float = 1.0
    """Of each of those, relative to the effect's."""


@dataclass(frozen=True)
class Effect:
    prior: Prior
    past: Floats
    """(n, k) its columns for the past rows."""
    new: Callable[[Rows], Loads]


def effects_for(past: Past, weights: Floats) -> list[Effect]:
    """Those that this history can measure."""
    rows, ages = past.rows, past.ages
    effects = [
        _alike(LEVEL, rows, lambda each: Loads(np.ones((len(each), 1)))),
        _size(rows, weights),
        _numbers(rows),
        _levels(CATEGORY, rows, weights, lambda each: [*each.categories.T]),
    ]
    if ages is not None:
        effects.append(_runs(ages))
    if np.ptp(rows.groups):
        effects.append(_levels(GROUP, rows, weights, lambda each: [each.groups]))
        if ages is not None:
            effects += _course_of_a_group(rows, weights, ages)
    return effects


def _alike(prior: Prior, past: Rows, loads: Callable[[Rows], Loads]) -> Effect:
    """An effect that bears on past and new rows in the same way."""
    return Effect(prior, loads(past).columns, loads)


def _size(past: Rows, weights: Floats) -> Effect:
    """Small rows overrun by larger factors than large ones do."""
    ends, middle = (
        (past.log_medians.min(), past.log_medians.max()),
        past.log_medians @ weights / weights.sum(),
    )
    return _alike(SIZE, past, lambda rows: Loads(rows.log_medians.clip(*ends)[:, None] - middle))


def _numbers(past: Rows) -> Effect:
    """Numbers and ratings, scaled so that two standard deviations count as one step."""
    low, high, spread = np.fmin.reduce(past.numbers), np.fmax.reduce(past.numbers), known_spread(past.numbers)
    usual, scale = known_mean(past.numbers), np.where(spread > 0, 2 * spread, np.inf)
    scale *= max(np.isfinite(scale).sum() / _MOST_NUMBERS, 1) ** 0.5
    return _alike(
        NUMBER, past, lambda rows: Loads(np.nan_to_num(rows.numbers.clip(low, high) - usual) / scale)
    )


def _levels(prior: Prior, past: Rows, weights: Floats, labels: Callable[[Rows], list[Integers]]) -> Effect:
    """A column for each of the heaviest labels. New rows with any other label share an unknown level."""
    masses = [np.bincount(each, weights) for each in labels(past)]
    lightest = np.sort(np.concatenate([np.zeros(_MOST_LEVELS + 1), *masses]))[-_MOST_LEVELS - 1]
    kept = [np.flatnonzero(mass > lightest) for mass in masses]

    def loads(rows: Rows) -> Loads:
        blocks = [each[:, None] == levels for each, levels in zip(labels(rows), kept, strict=True)]
        unseen = [
            np.where(block.any(axis=1), -1, each) for each, block in zip(labels(rows), blocks, strict=True)
        ]
        return Loads(np.hstack([np.empty((len(rows), 0)), *blocks]), unseen)

    return _alike(prior, past, loads)


def _runs(ages: Floats) -> Effect:
    """Good and bad runs, of about √n rows in the order of finishing. A plan meets runs that are yet to come.

    Neighbouring runs overlap, so that one more row moves no boundary.
    """
    length = len(ages) ** 0.5
    columns = np.maximum(1 - np.abs(ages[:, None] / length - np.arange(length + 1)), 0) ** 0.5

    def loads(rows: Rows) -> Loads:
        together, runs = np.zeros(len(rows), dtype=np.intp), max(len(rows) / max(length, _SHORTEST_RUN), 1)
        return Loads(np.zeros((len(rows), columns.shape[1])), [together], 1 / runs)

    return Effect(RUN, columns, loads)


def _course_of_a_group(past: Rows, weights: Floats, ages: Floats) -> list[Effect]:
    """How the rest of a group differs from its start: as in every group, and as in this group alone.

    The first is a trend, as when easy tasks are finished first. The second is measured on groups' halves.
    """
    finished = np.bincount(past.groups)
    before = pd.Series(-ages).groupby(past.groups).rank().to_numpy() - 1
    logs = np.log(before + _YOUNG_GROUP)
    usual = np.average(logs, weights=weights)
    halves = 2 * past.groups + (2 * before < finished[past.groups] - 1)
    stages = _levels(GROUP_STAGE, past, weights, lambda _: [halves]).past

    def half_way(rows: Rows) -> Loads:
        planned = np.bincount(rows.groups)
        reached = (
            np.bincount(past.groups, minlength=len(planned))[rows.groups] + (planned[rows.groups] - 1) / 2
        )
        return Loads(np.log(reached + _YOUNG_GROUP)[:, None] - usual)

    return [
        Effect(GROUP_AGE, logs[:, None] - usual, half_way),
        Effect(
            GROUP_STAGE, stages, lambda rows: Loads(np.zeros((len(rows), stages.shape[1])), [rows.groups])
        ),
    ]
