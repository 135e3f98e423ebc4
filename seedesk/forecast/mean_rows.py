"""Past rows and a plan's rows, as the arrays that the model of mean effort works on."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from seedesk.history.columns import Role
from seedesk.history.drivers import MISSING, Drivers, Floats, Integers, Sample
from seedesk.history.logs import LogScale
from seedesk.models.model import Model

_MOST_ROWS = 3000


@dataclass(frozen=True)
class Rows:
    log_medians: Floats
    """Without the effect of the group, so that the history shows in full how its groups differ."""
    log_own_estimates: Floats
    numbers: Floats
    """(n, p) logged numbers and ratings, NaN for a gap."""
    categories: Integers
    """(n, r) codes from 0, without the group."""
    groups: Integers
    """Codes from 0. Each group that the history has not seen has its own, and so have rows with no group."""

    def __len__(self) -> int:
        return len(self.log_medians)


@dataclass(frozen=True)
class Past:
    rows: Rows
    """Each median is at today's level, and was made without its own row."""
    log_errors: Floats
    ages: Floats | None
    """In rows, from 1 for the newest. Rows of one date share their age. None where most have no date."""
    level_variance: float
    """Of today's level in logs, from the doubt about a change."""


def new_rows(model: Model, table: pd.DataFrame, log_medians: Floats) -> Rows:
    return _rows(model, model.drivers(table), log_medians, _group_codes(model, table))


def past_rows(model: Model) -> Past:
    """The newest rows of the history, or a random choice of them without dates."""
    sample, change = model.sample, model.change
    chosen, ages = _newest(sample)
    to_today = np.zeros(len(chosen)) if sample.times is None else change.offsets(sample.times)[chosen]
    groups = _group_codes(model, model.history.table)[chosen]
    rows = _rows(model, sample.drivers.take(chosen), model.past_estimates(chosen) + to_today, groups)
    if model.choice.changed_since is None:
        # The next row follows a short burst of cheap or dear work, but the next hundred do not. So today's
        # level is taken over a longer stretch, and a doubtful change is discounted.
        to_today = change.chance**2 * (to_today - to_today[: round(2 * len(chosen) ** 0.5)].mean())
    errors = sample.log_effort[chosen] + to_today - rows.log_medians
    return Past(rows, errors, ages, (change.chance**2 * change.sd) ** 2)


def _rows(model: Model, drivers: Drivers, log_medians: Floats, groups: Integers) -> Rows:
    is_group = np.array([column.role == Role.GROUP for column in drivers.layout.categorical], dtype=bool)
    if is_group.any():
        unseen = [len(column.levels) for column in drivers.layout.categorical]
        codes = np.where(is_group & (drivers.categorical != unseen), MISSING, drivers.categorical)
        predict = model.predictor.predict
        log_medians = log_medians - predict(drivers) + predict(replace(drivers, categorical=codes))
    numbers = np.hstack([LogScale.of(model.sample.drivers.numeric).apply(drivers.numeric), drivers.ordinal])
    categories = drivers.categorical[:, ~is_group] - MISSING
    return Rows(log_medians, drivers.log_own_estimate, numbers, categories, groups)


def _group_codes(model: Model, table: pd.DataFrame) -> Integers:
    if (group := model.history.with_role(Role.GROUP)) is None:
        return np.zeros(len(table), dtype=np.intp)
    past = model.history.table[group.name]
    return pd.factorize(pd.concat([past, table[group.name]]), use_na_sentinel=False)[0][len(past) :]


def _newest(sample: Sample) -> tuple[Integers, Floats | None]:
    order = np.random.default_rng(0).permutation(sample.canonical_order())
    times = sample.times
    if times is None or np.isnan(times).mean() > 0.5 or np.nanmin(times) == np.nanmax(times):
        return order[:_MOST_ROWS], None
    ages = pd.Series(-times[order]).rank(na_option="bottom").to_numpy()
    newest = np.argsort(ages, kind="stable")[:_MOST_ROWS]
    return order[newest], ages[newest]
