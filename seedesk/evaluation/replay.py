"""The one back-test: what a user would have been told of past rows, by the path that every estimate takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.evaluation.holdouts import Holdout
from seedesk.evaluation.outcomes import Outcomes
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.rows import forecast_rows
from seedesk.forecast.totals import total_of
from seedesk.history.columns import Role
from seedesk.history.drivers import Floats, Integers, known_numbers
from seedesk.history.history import History
from seedesk.history.times import project_times, time_column, time_of
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model


def replay(
    history: History,
    choice: ModelChoice,
    holdouts: Sequence[Holdout],
    levels: Sequence[float] = (0.8,),
    progress: Progress = unwatched,
) -> Outcomes:
    """An outcome for each of `judged_rows(holdouts)`."""
    return Outcomes.joined(
        Outcomes.of(table[history.effort].to_numpy(), forecast, levels)
        for _, table, forecast in _forecasts(history, choice, holdouts, progress)
    )


def replay_totals(
    history: History,
    choice: ModelChoice,
    holdouts: Sequence[Holdout],
    levels: Sequence[float] = (0.8,),
    progress: Progress = unwatched,
) -> Outcomes:
    """An outcome for each holdout: the total of its judged rows."""
    return Outcomes.joined(
        Outcomes.of(table[history.effort].sum(), total_of(model, table, forecast), levels)
        for model, table, forecast in _forecasts(history, choice, holdouts, progress)
    )


def judged_rows(holdouts: Sequence[Holdout]) -> Integers:
    return np.concatenate([holdout.judged for holdout in holdouts])


def own_estimates(history: History, rows: Integers) -> tuple[Integers, Outcomes]:
    """Which of these rows have the user's own estimate, as positions in `rows`, and how those turned out."""
    column, actual = history.with_role(Role.OWN_ESTIMATE), history.table[history.effort].to_numpy()[rows]
    own = known_numbers(history.table, column)[rows] if column else np.full(len(rows), np.nan)
    given = np.flatnonzero(~np.isnan(own))
    return given, Outcomes(actual[given], own[given])


def _forecasts(
    history: History, choice: ModelChoice, holdouts: Sequence[Holdout], progress: Progress
) -> Iterator[tuple[Model, pd.DataFrame, Forecast[Floats]]]:
    times = project_times(history)
    for step, holdout in enumerate(holdouts):
        progress(step / len(holdouts))
        model = Model(
            *_as_it_was(history, choice, holdout, times), part_of(progress, 2 * step, 2 * len(holdouts))
        )
        table = history.table.iloc[holdout.judged].reset_index(drop=True)
        yield model, table, forecast_rows(model, table, part_of(progress, 2 * step + 1, 2 * len(holdouts)))


def _as_it_was(
    history: History, choice: ModelChoice, holdout: Holdout, times: Floats
) -> tuple[History, ModelChoice]:
    """The history of the known rows, and the choice without a change that was still to come."""
    rows, dates, columns = history.table.iloc[holdout.known], time_column(history), history.columns
    known, judged = times[holdout.known], times[holdout.judged]
    if dates and (known > np.fmin.reduce(judged)).any():
        # A model that follows change estimates at the latest level, which is not that of these earlier rows.
        columns, dates = (
            [replace(each, role=Role.IGNORED) if each is dates else each for each in columns],
            None,
        )
    if choice.changed_since and not (dates and (judged >= time_of(dates, choice.changed_since)).any()):
        choice = replace(choice, changed_since=None)
    # Rows that were completed in Seedesk count as finished, whatever their status says.
    added = frozenset(rows.index if history.added else ())
    return replace(history, records=rows, columns=columns, left_out={}, added=added), choice
