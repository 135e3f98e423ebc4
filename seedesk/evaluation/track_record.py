"""The track record: how a model's estimates and totals would have held on its own history."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import Message, message, say
from seedesk.common.progress import Progress, unwatched
from seedesk.conformal.ranks import checked_level
from seedesk.evaluation.holdouts import Holdout, in_folds, in_time_order, runs, whole_groups, without_copies
from seedesk.evaluation.outcomes import Coverage, Outcomes
from seedesk.evaluation.replay import judged_rows, own_estimates, replay
from seedesk.forecast.forecast import effort_from_log
from seedesk.history.columns import Column, Items
from seedesk.history.drivers import Integers
from seedesk.history.history import History
from seedesk.history.times import project_times
from seedesk.learners import baselines
from seedesk.learners.registry import DEFAULT_METHOD
from seedesk.models.copies import copied_rows
from seedesk.models.levels import OFFERED_LEVELS
from seedesk.models.model import FEWEST_PROJECTS, Model

_LEVELS = (0.6, *OFFERED_LEVELS)
_MOST_SINGLY, _MOST_SINGLY_SLOW = 120, 30
"""Up to this many rows, each gets a model of its own. A model with ranges from folds is many fits."""
_FOLDS, _BLOCKS = 10, 20
_LONG = 2000
"""Past this many rows, there are only as many blocks as folds."""
_RUN_LENGTHS = {Items.PROJECTS: (4, 12), Items.TASKS: (20, 200)}
_MOST_TOTALS, _FEWEST_TOTALS = 12, 3
_FEWEST_IN_A_CLASS = 3
_FEWEST_MEASURED = 5
_RECORDS_KEPT = 8
"""The page and the documents of one model share its back-tests."""

Titled = dict[Message | str, Outcomes]
"""The lines of a table."""


@dataclass(frozen=True, eq=False)
class TrackRecord:
    """Read at one level. `rows` and every `Outcomes` run from the first to finish to the last."""

    history: History
    size: Column | None
    rows: Integers
    """Positions in `history.table`."""
    outcomes: Outcomes
    baselines: Titled
    by_date: bool
    """Whether each row was estimated from earlier ones only."""
    datable: bool
    """Whether the history's dates allow that."""
    one_at_a_time: bool
    level: float

    @cached_property
    def of_copies(self) -> bool:
        """Whether too few efforts were measured to judge those alone. The misses then mean nothing."""
        return bool(copied_rows(self.history)[self.rows].any())

    @property
    def coverage(self) -> Coverage:
        return self.outcomes.coverage(self.level)

    @property
    def coverages(self) -> list[Coverage]:
        """Promised against achieved, at each level that had a bounded range."""
        return [each for each in map(self.outcomes.coverage, self.outcomes.ranges) if each.judged]

    @cached_property
    def projects(self) -> pd.DataFrame:
        """A line for each judged `row` of the history. Its `outcome` is held, over, under or unbounded."""
        outcomes, (low, high) = self.outcomes, self.outcomes.ranges[self.level]
        cases = [outcomes.held(self.level), ~outcomes.bounded(self.level), outcomes.errors > 0]
        figures = {"actual": outcomes.actual, "estimate": outcomes.median, "low": low, "high": high}
        outcome = np.select(cases, ["held", "unbounded", "over"], "under")
        return pd.DataFrame({"row": self.rows, **figures, "outcome": outcome})

    def worst_misses(self, most: int) -> pd.DataFrame:
        """Rows of `projects`, by the factor between estimate and actual."""
        return self.projects.iloc[np.argsort(-np.abs(self.outcomes.errors), kind="stable")[:most]]

    @cached_property
    def size_classes(self) -> Titled:
        """Thirds by size, or else by the estimate. By the actual, any estimate would look biased."""
        table, outcomes = self.history.table, self.outcomes
        sizes = table[self.size.name].to_numpy()[self.rows] if self.size else outcomes.median
        known = ~np.isnan(sizes)
        if known.sum() < 3 * _FEWEST_IN_A_CLASS or self.of_copies:
            return {}
        third = np.searchsorted(np.quantile(sizes[known], [1 / 3, 2 / 3]), sizes)
        return {
            message(f"record.{name}", low=sizes[among].min(), high=sizes[among].max()): outcomes.take(among)
            for number, name in enumerate(("small", "medium", "large"))
            if (among := known & (third == number)).any()
        }

    @cached_property
    def against_own(self) -> tuple[Outcomes, Outcomes] | None:
        """The user's own estimates and the model's, on the rows that had one."""
        given, own = own_estimates(self.history, self.rows)
        return (own, self.outcomes.take(given)) if len(own) else None

    @property
    def rivals(self) -> Titled:
        """The model, the plain baselines, and the user's own estimates."""
        if self.of_copies:
            return {}
        rivals = {message("record.model"): self.outcomes, **self.baselines}
        if self.against_own:
            rivals[message("record.own")], model = self.against_own
            if len(model) < len(self.rows):
                rivals[message("record.model-on-those")] = model
        return rivals


def track_record(
    model: Model, level: float = 0.8, by_date: bool = True, progress: Progress = unwatched
) -> TrackRecord:
    """Each past row estimated as if it were new. `by_date` is ignored where the dates are of no use."""
    work = partial(_track_record, model, level, by_date, progress)
    return replace(
        model.memo.get("track record", work, (by_date, _levels(level)), _RECORDS_KEPT), level=level
    )


def share_held(model: Model, level: float, progress: Progress = unwatched) -> float | None:
    """Of the history's ranges at this level. None where it is too short to test them."""
    try:
        record = track_record(model, level, progress=progress)
    except SeedeskError:
        return None
    return record.coverage.share if record.coverage.judged and not record.of_copies else None


def totals_record(
    model: Model, level: float = 0.8, by_date: bool = True, progress: Progress = unwatched
) -> Titled:
    """Totals of short runs, of long runs and of whole groups, each where the history has a few to test."""
    work = partial(_totals_record, model, level, by_date, progress)
    return model.memo.get("totals record", work, (by_date, _levels(level)), _RECORDS_KEPT)


def _totals_record(model: Model, level: float, by_date: bool, progress: Progress) -> Titled:
    kinds = _kinds_of_total(model.history, by_date, model.choice.seed)
    if not kinds:
        return {}
    # In turn, so that a short run stands beside the long one whose model it shares.
    cases = [
        (title, kinds[title][i]) for i in range(_MOST_TOTALS) for title in kinds if i < len(kinds[title])
    ]
    holdouts, of_kind = [each for _, each in cases], np.array([title for title, _ in cases])
    outcomes = replay(model.history, model.choice, holdouts, _levels(level), progress, totals=True)
    return {title: outcomes.take(of_kind == title) for title in kinds}


def _kinds_of_total(history: History, by_date: bool, seed: int) -> dict[Message | str, list[Holdout]]:
    by_date, (few, many) = by_date and bool(in_time_order(history, 1)), _RUN_LENGTHS[history.items]
    long = runs(history, many, _MOST_TOTALS, by_date, seed)
    if len(long) == _MOST_TOTALS:  # then the start of each does as a short run, and needs no model of its own
        short = [Holdout(each.known, each.judged[:few]) for each in long]
    else:
        short = runs(history, few, _MOST_TOTALS, by_date, seed)
    run = f"record.{'next' if by_date else 'any'}.{history.items}"
    kinds = {
        message(run, length=few): short,
        message(run, length=many): long,
        message("record.whole-groups"): whole_groups(history, _MOST_TOTALS, by_date),
    }
    kinds = {title: without_copies(history, holdouts) for title, holdouts in kinds.items()}
    return {title: holdouts for title, holdouts in kinds.items() if len(holdouts) >= _FEWEST_TOTALS}


def _track_record(model: Model, level: float, by_date: bool, progress: Progress) -> TrackRecord:
    history, sample, n = model.history, model.sample, len(model.sample)
    quick = model.guaranteed or (model.choice.method == DEFAULT_METHOD and not model.choice.augmentation)
    singly = n <= (_MOST_SINGLY if quick else _MOST_SINGLY_SLOW)
    in_order = in_time_order(history, n if singly else _BLOCKS if n <= _LONG else _FOLDS)
    by_date = by_date and bool(in_order)
    holdouts = in_order if by_date else in_folds(history, n if singly else _FOLDS, model.choice.seed)
    if not holdouts:
        raise SeedeskError(say("record.too-short", needed=FEWEST_PROJECTS + 1, known=FEWEST_PROJECTS))
    measured = without_copies(history, holdouts)
    if sum(len(each.judged) for each in measured) >= _FEWEST_MEASURED:
        holdouts = measured
    rows = judged_rows(holdouts)
    order = np.lexsort((rows, project_times(history)[rows]))
    outcomes = replay(history, model.choice, holdouts, _levels(level), progress).take(order)
    plain: Titled = {}
    for method in baselines.METHODS:  # medians only: ranges would take ten more fits for each holdout
        logs = [method.fit(sample.take(h.known), {}).predict(sample.drivers.take(h.judged)) for h in holdouts]
        plain[method.title] = Outcomes(outcomes.actual, effort_from_log(np.concatenate(logs)[order]))
    return TrackRecord(
        history, model.size, rows[order], outcomes, plain, by_date, bool(in_order), singly, level
    )


def _levels(level: float) -> tuple[float, ...]:
    return tuple(sorted({*_LEVELS, checked_level(level)}))
