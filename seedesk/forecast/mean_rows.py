"""Past rows and a plan's rows, as the arrays that the model of mean effort works on."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from seedesk.history.columns import Role
from seedesk.history.drivers import MISSING, Drivers, Floats, Integers, Sample
from seedesk.models.model import Model
from seedesk.models.past_estimates import past_estimates

MOST_ROWS = 3000


@dataclass(frozen=True)
class Rows:
    log_medians: Floats
    """Without the effect of the group."""
    drivers: Drivers
    groups: np.ndarray
    """Each row's group by name, so that groups which the history has not seen stay apart. "" for none."""

    def __len__(self) -> int:
        return len(self.log_medians)


@dataclass(frozen=True)
class PastRows(Rows):
    """Each median is at today's level, and was made without its own row."""

    log_errors: Floats
    ages: Floats | None
    """In rows, from 1 for the newest. Rows of one date share their age. None where most have no date."""
    level_variance: float
    """Of today's level in logs, from the doubt about a change."""


def new_rows(model: Model, table: pd.DataFrame, log_medians: Floats) -> Rows:
    drivers = Drivers.of(table, model.history.inputs)
    return Rows(log_medians - _group_effects(model, drivers), drivers, _group_names(model, table))


def past_rows(model: Model) -> PastRows:
    """The newest rows of the history, or a random choice of them without dates."""
    sample = model.sample
    rows, ages = _newest(sample)
    to_today = np.zeros(len(rows)) if sample.times is None else model.change.offsets(sample.times)[rows]
    drivers = sample.drivers.take(rows)
    log_medians = past_estimates(model, rows) + to_today - _group_effects(model, drivers)
    return PastRows(
        log_medians,
        drivers,
        _group_names(model, model.history.table)[rows],
        sample.log_effort[rows] + _lasting(model, to_today) - log_medians,
        ages,
        (model.change.chance**2 * model.change.sd) ** 2,
    )


def _lasting(model: Model, to_today: Floats) -> Floats:
    """The part of a change of level that a whole plan can count on. `to_today` starts with the newest row.

    The next row follows a short burst of cheap or dear work, but the next hundred do not. So today's level
    is taken over a longer stretch, and a doubtful change is discounted. One that the user named counts whole.
    """
    if model.choice.changed_since is not None:
        return to_today
    stretch = round(2 * len(to_today) ** 0.5)
    return model.change.chance**2 * (to_today - to_today[:stretch].mean())


def _group_effects(model: Model, drivers: Drivers) -> Floats:
    """What the method adds to each log median for a known group.

    It is taken out, so that the history shows in full how its groups differ, and so how a new one may.
    """
    for j, column in enumerate(drivers.layout.categorical):
        if column.role == Role.GROUP:
            codes = drivers.categorical.copy()
            codes[:, j] = np.where(codes[:, j] == len(column.levels), codes[:, j], MISSING)
            return model.predictor.predict(drivers) - model.predictor.predict(
                replace(drivers, categorical=codes)
            )
    return np.zeros(len(drivers))


def _group_names(model: Model, table: pd.DataFrame) -> np.ndarray:
    group = model.history.with_role(Role.GROUP)
    return table[group.name].to_numpy(dtype=object, na_value="") if group else np.full(len(table), "")


def _newest(sample: Sample) -> tuple[Integers, Floats | None]:
    order = np.random.default_rng(0).permutation(sample.canonical_order())
    times = sample.times
    if times is None or np.isnan(times).mean() > 0.5 or np.nanmin(times) == np.nanmax(times):
        return order[:MOST_ROWS], None
    ages = pd.Series(-times[order]).rank(na_option="bottom").to_numpy()
    newest = np.argsort(ages, kind="stable")[:MOST_ROWS]
    return order[newest], ages[newest]
