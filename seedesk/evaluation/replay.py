"""The one back-test: what a user would have been told of past rows, by the path that every estimate takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from seedesk.common.interrupting import interruptible
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.evaluation.holdouts import Holdout
from seedesk.evaluation.outcomes import Outcomes
from seedesk.forecast.lines import total_of
from seedesk.forecast.rows import forecast_rows
from seedesk.history.columns import Role
from seedesk.history.drivers import Floats, Integers, SharedFolds, known_numbers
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
    folds: SharedFolds | None = None,
    *,
    totals: bool = False,
) -> Outcomes:
    """An outcome for each of `judged_rows(holdouts)` or, with `totals`, for the total of each holdout's."""
    actual, times, steps = history.table[history.effort].to_numpy(), project_times(history), 2 * len(holdouts)
    inputs = history.table[[column.name for column in history.inputs]]

    def outcomes(progress: Progress) -> Iterator[Outcomes]:
        for i, holdout in enumerate(holdouts):
            progress(i / len(holdouts))
            # The same known rows give the same model, unless the user named a change.
            if not i or choice.changed_since or holdout.known is not holdouts[i - 1].known:
                known = _as_it_was(history, choice, holdout, times)
                model = Model(*known, part_of(progress, 2 * i, steps), folds and folds.take(holdout.known))
            new, took = inputs.iloc[holdout.judged].reset_index(drop=True), actual[holdout.judged]
            forecast = (total_of if totals else forecast_rows)(
                model, new, part_of(progress, 2 * i + 1, steps)
            )
            yield Outcomes.of(took.sum() if totals else took, forecast, levels)

    return interruptible(lambda progress: Outcomes.joined(outcomes(progress)), progress, len(history.table))


def judged_rows(holdouts: Sequence[Holdout]) -> Integers:
    return np.concatenate([holdout.judged for holdout in holdouts])


def own_estimates(history: History, rows: Integers) -> tuple[Integers, Outcomes]:
    """Which of these rows have the user's own estimate, as positions in `rows`, and how those turned out."""
    column, actual = history.with_role(Role.OWN_ESTIMATE), history.table[history.effort].to_numpy()[rows]
    own = known_numbers(history.table, column)[rows] if column else np.full(len(rows), np.nan)
    given = np.flatnonzero(~np.isnan(own))
    return given, Outcomes(actual[given], own[given])


def _as_it_was(
    history: History, choice: ModelChoice, holdout: Holdout, times: Floats
) -> tuple[History, ModelChoice]:
    """The history of the known rows, and the choice without a change that was still to come."""
    rows, dates, judged = history.table.iloc[holdout.known], time_column(history), times[holdout.judged]
    # A model that follows change estimates at the latest level. Out of time order, that is the wrong one.
    if dates and (times[holdout.known] > np.fmin.reduce(judged)).any():
        history, dates = replace(history, columns=[each for each in history.columns if each != dates]), None
    if choice.changed_since and not (dates and (judged >= time_of(dates, choice.changed_since)).any()):
        choice = replace(choice, changed_since=None)
    choice = replace(choice, reference=False)  # a track record is of the history's own ranges
    # Rows that were completed in Seedesk count as finished, whatever their status says.
    added = frozenset(rows.index if history.added else ())
    return replace(history, records=rows, left_out={}, added=added), choice
