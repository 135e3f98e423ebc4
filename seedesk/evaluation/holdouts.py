"""Which rows a back-test estimates, and from which. Rows that share an identifier stay on one side."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from seedesk.conformal.folds import fold_numbers
from seedesk.forecast.duration import past_days
from seedesk.history.columns import Kind, Role
from seedesk.history.drivers import Floats, Integers, Sample
from seedesk.history.history import History
from seedesk.history.times import project_times, time_column
from seedesk.models.copies import copied_rows
from seedesk.models.model import FEWEST_PROJECTS
from seedesk.text.headings import heading
from seedesk.text.senses import Sense

_FEWEST_EARLIER = 4
"""The fewest rows that give an 80% range."""
_FEWEST_JUDGED = 3


@dataclass(frozen=True)
class Holdout:
    """One train–test split, as positions in `history.table`."""

    known: Integers
    judged: Integers


def in_folds(history: History, folds: int, seed: int = 0, most: int | None = None) -> list[Holdout]:
    """Cross-validation, or the first `most` of its folds. With as many folds as rows, it is leave-one-out."""
    identifiers = Sample.of(history, []).identifiers
    fold_of = fold_numbers(identifiers, folds, seed)
    return _from_the_rest(
        identifiers, [np.flatnonzero(fold_of == fold) for fold in np.unique(fold_of)[:most]]
    )


def in_time_order(history: History, blocks: int, latest: int | None = None) -> list[Holdout]:
    """Rolling-origin evaluation of all rows, or of the `latest`. Empty where the dates do not allow it.

    Each block is estimated from the rows that had finished before any of it started. Blocks grow with the
    square root of what is known, since a short history changes more with each row.
    """
    finished, started = _dates(history)
    queue = _queue(finished, started)[-(latest or 0) :]
    if len(queue) < _FEWEST_JUDGED:
        return []
    origins = np.unique(started[queue])
    if len(origins) > blocks:
        before = len(finished) - len(queue)
        firsts = np.linspace(before**0.5, len(finished) ** 0.5, blocks, endpoint=False) ** 2 - before
        origins = np.unique(started[queue[firsts.round().astype(int)]])
    cuts = np.searchsorted(started[queue], origins[1:])
    return _from_earlier(finished, started, np.split(queue, cuts))


def runs(history: History, length: int, most: int, by_date: bool = True, seed: int = 0) -> list[Holdout]:
    """Sets of rows to total, none in two sets: the next `length` to start, or as many at random."""
    if not by_date:
        folds = len(history.table) // length
        return in_folds(history, folds, seed, most) if folds > 1 else []
    finished, started = _dates(history)
    queue = _queue(finished, started, max(length, _FEWEST_EARLIER))
    ends = np.linspace(len(queue), length, min(len(queue) // length, most)).astype(int)
    return _from_earlier(finished, started, [queue[end - length : end] for end in ends[::-1]])


def whole_groups(history: History, most: int, by_date: bool = True) -> list[Holdout]:
    """The rows of each of the largest groups, from before the group began or from the other groups."""
    column = history.with_role(Role.GROUP)
    members = history.table.groupby(column.name).indices.values() if column else []
    groups = sorted((rows for rows in members if len(rows) > 1), key=len, reverse=True)
    if not by_date:
        return _from_the_rest(Sample.of(history, []).identifiers, groups[:most])
    finished, started = _dates(history)
    usable = np.isin(np.arange(len(started)), _queue(finished, started))
    return _from_earlier(finished, started, [rows for rows in groups if usable[rows].all()][:most])


def without_copies(history: History, holdouts: list[Holdout]) -> list[Holdout]:
    """An effort that was copied from the own estimate tests nothing, so it is not judged."""
    measured = ~copied_rows(history)
    return [Holdout(h.known, rows) for h in holdouts if len(rows := h.judged[measured[h.judged]])]


def _from_the_rest(identifiers: Integers, sets: list[Integers]) -> list[Holdout]:
    holdouts = [Holdout(np.flatnonzero(~np.isin(identifiers, identifiers[rows])), rows) for rows in sets]
    return [holdout for holdout in holdouts if len(holdout.known) >= FEWEST_PROJECTS]


def _from_earlier(finished: Floats, started: Floats, sets: list[Integers]) -> list[Holdout]:
    return [Holdout(np.flatnonzero(finished < started[rows].min()), rows) for rows in sets]


def dated_by(history: History) -> Literal["both", "start-and-duration", "end-and-duration", "start", "one"]:
    """What says when a row started and finished. With only a `start`, or `one` other date, that is both."""
    dates, start = time_column(history), history.with_role(Role.START)
    if dates is None or start:
        return "both" if dates and start and start.kind == dates.kind else "one"
    said, lasted = heading(dates.name), dates.kind == Kind.DATE and past_days(history) is not None
    if said.has(Sense.START):
        return "start-and-duration" if lasted else "start"
    return "end-and-duration" if lasted and said.has(Sense.END) else "one"


def _dates(history: History) -> tuple[Floats, Floats]:
    """When each row finished and started, NaN if undated. Rows that share an identifier start together."""
    finished = started = project_times(history)
    basis, days = dated_by(history), past_days(history)
    if basis == "both":
        started = np.fmin(finished, project_times(history, history.with_role(Role.START)))
    elif basis == "start-and-duration" and days is not None:
        finished = started + days.clip(0)
    elif basis == "end-and-duration" and days is not None:
        started = finished - np.fmax(days, 0)
    identifiers = Sample.of(history, []).identifiers
    return finished, pd.Series(started).groupby(identifiers).transform("min").to_numpy()


def _queue(finished: Floats, started: Floats, fewest_earlier: int = _FEWEST_EARLIER) -> Integers:
    """The rows with enough finished before them, in order of starting. None if most rows are undated."""
    dates = np.sort(finished[~np.isnan(finished)])
    if len(dates) < max(fewest_earlier, len(finished) / 2):
        return np.empty(0, dtype=np.intp)
    rows = np.flatnonzero(started > dates[fewest_earlier - 1])
    return rows[np.argsort(started[rows], kind="stable")]
