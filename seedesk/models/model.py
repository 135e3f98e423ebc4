"""A model trained on a history. forecast/rows.py turns its ranges into forecasts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.interrupting import interruptible
from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.conformal.ranks import checked_level, supports
from seedesk.history.columns import Column, Role
from seedesk.history.drivers import MISSING, Drivers, Integers, Sample, SharedFolds
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.history.reference_figures import likely_sizes, reference_figures
from seedesk.history.size import size_column
from seedesk.history.times import time_column, time_of
from seedesk.learners.level_change import LevelChange
from seedesk.learners.protocol import Predictor
from seedesk.models.calibrating import Trained, allows_for_gaps, calibrate_sorted, checked_choice
from seedesk.models.choice import ModelChoice
from seedesk.models.copies import Copies, copied_rows
from seedesk.models.memo import Memo
from seedesk.models.reference import ReferencePredictor
from seedesk.models.training_notices import change_notice, copied_notices, stray_notices

FEWEST_PROJECTS = 3
_ORDINARY_GAPS = 0.05
"""Where this share of the history lacks a rating or category, the ranges already allow for such a gap."""
_REDUCED_KEPT = 16
_BATCH_CELLS = 1_000_000
"""New projects × past projects in one batch, which bounds the memory of an estimate."""


@dataclass(frozen=True)
class Batch:
    """Rows of a table that one predictor estimates together."""

    rows: Integers
    drivers: Drivers
    predictor: Callable[[Progress], Predictor]


class Model:
    def __init__(
        self,
        history: History,
        choice: ModelChoice,
        progress: Progress = unwatched,
        folds: SharedFolds | None = None,
    ) -> None:
        if not isinstance(history, History):
            raise SeedeskError(say("model.no-history"))
        self.on_reference = len(history.table) < FEWEST_PROJECTS
        """Whether the history is too short for any method, so that every estimate is the reference's."""
        if self.on_reference and not choice.reference:
            raise SeedeskError(
                say("model.history-too-short", count=len(history.table), needed=FEWEST_PROJECTS)
            )
        self.history = history
        self.choice = choice
        self.sample = interruptible(lambda _: Sample.of(history, folds=folds), progress, len(history.table))
        self.memo = Memo()
        copied = copied_rows(history)
        self.copies = Copies(history, self.sample, copied) if copied.any() else None
        self.predictor: Trained | ReferencePredictor
        if self.on_reference:
            checked_choice(self.sample, choice)
            self.predictor = self.reference
        else:
            self._known_change = _known_change(history, self.sample, choice)
            self.predictor = calibrate_sorted(self.sample, choice, progress, self._known_change)

    @cached_property
    def reference(self) -> ReferencePredictor:
        """What the reference figures say, once this history has corrected them."""
        shown = [self.size] if self.size and self.size.role == Role.DRIVER else []
        sizes = shown + [column for column in likely_sizes(self.history) if column not in shown]
        return ReferencePredictor(self.history, self.sample, sizes, reference_figures())

    @property
    def own_level(self) -> float:
        """The highest level whose ranges rest on the history alone. Above it, reference figures stand in."""
        if not self.choice.reference:
            return 1.0
        return 0.0 if self.on_reference else self.predictor.scores / (self.predictor.scores + 1)

    def reference_rows(self, new: Drivers) -> NDArray[np.bool_]:
        """Rows that only the reference figures can estimate: too few past rows gave any of their numbers."""
        if self.on_reference or not self.choice.reference:
            return np.full(len(new), self.on_reference)
        learnt = (~np.isnan(self.sample.drivers.numeric)).sum(axis=0) >= FEWEST_PROJECTS
        usable = [j for j in np.flatnonzero(~learnt) if new.layout.numeric[j] in self.reference.columns]
        gives = (new.numeric[:, usable] > 0).any(axis=1)
        return np.logical_and(gives, np.isnan(new.numeric[:, learnt]).all(axis=1))

    @property
    def guaranteed(self) -> bool:
        """Whether theory proves that the ranges hold; otherwise they are called tested."""
        return self.predictor.guaranteed and not self.copies

    def guaranteed_for(self, batches: list[Batch]) -> bool:
        """Likewise for these rows. The allowance that one pass makes for a blank driver has no proof."""
        if allows_for_gaps(self.choice):
            return self.guaranteed and not any(
                each.drivers.without_own_estimate().gaps.any() for each in batches
            )
        return self.guaranteed and all(each.predictor(unwatched).guaranteed for each in batches)

    @property
    def change(self) -> LevelChange:
        """Whether, since when and by how much the level of effort has moved."""
        return self.predictor.change

    @property
    def change_notice(self) -> Notice | None:
        """That in a sentence, where there is something to say. It is also the first of `notices`."""
        return None if self.on_reference else change_notice(self.history, self.choice, self.change)

    @property
    def notices(self) -> list[Notice]:
        named = [self._with_name(notice) for notice in self.predictor.notices]
        cells = [*copied_notices(self.history), *stray_notices(self.history, self.sample)]
        return [*filter(None, [self.change_notice]), *cells, *named]

    @cached_property
    def size(self) -> Column | None:
        if self.on_reference:
            known = (each for each in likely_sizes(self.history) if self.history.table[each.name].count())
            return next(known, self.history.with_role(Role.OWN_ESTIMATE))
        return size_column(self.history)

    def supports(self, level: float) -> bool:
        """Whether there is a bounded range at this level, from the history or from reference figures."""
        return supports(checked_level(level), self.predictor.scores) or self.choice.reference

    def log_medians(self, table: pd.DataFrame) -> NDArray[np.float64]:
        """Only the median log efforts of a table of typed values: far cheaper than their ranges."""
        medians = np.empty(len(table))
        for batch in self.batches(self.drivers(table)):
            medians[batch.rows] = batch.predictor(unwatched).predict(batch.drivers)
        return medians

    def past_estimates(self, rows: Integers) -> NDArray[np.float64]:
        """Log estimates of the history's own rows, each at the level of its own time.

        Each is made without the row itself, or with it where the history is too long to feel one.
        """
        sample, residuals = self.sample, self.predictor.residuals
        if len(residuals) == len(sample):
            return (sample.log_effort - residuals)[rows]
        to_today = 0 if sample.times is None else self.change.offsets(sample.times)[rows]
        return self.predictor.predict(sample.drivers.take(rows)) - to_today

    def _with_name(self, notice: Notice) -> Notice:
        if notice.project is None:
            return notice
        name = self.history.names[int(np.argmax(self.sample.identifiers == notice.project))]
        return notice.about(name)

    def drivers(self, table: pd.DataFrame) -> Drivers:
        """From typed values in a column for each of the history's inputs."""
        return Drivers.of(table, self.history.inputs)

    def batches(self, new: Drivers) -> list[Batch]:
        """Unless the method allows for gaps, a project that lacks drivers goes to a model without them.

        Filling the gap with a typical value would give it the narrow range of a project whose value is known.
        """
        on_reference, batches = self.reference_rows(new), []
        if on_reference.any():
            batches.append(
                Batch(np.flatnonzero(on_reference), new.take(on_reference), lambda _: self.reference)
            )
        if on_reference.all():
            return batches
        lacking, step = self._lacking(new), max(1, _BATCH_CELLS // min(self.predictor.scores, 5000))
        for pattern in np.unique(lacking[~on_reference], axis=0) if lacking.any() else lacking[:1]:
            alike = np.flatnonzero((lacking == pattern).all(axis=1) & ~on_reference)
            for rows in np.split(alike, range(step, len(alike), step)):
                batches.append(Batch(rows, new.take(rows).without(pattern), partial(self._without, pattern)))
        return batches

    def _lacking(self, new: Drivers) -> NDArray[np.bool_]:
        """(m, `layout.columns`): the drivers that each row must be estimated without."""
        past, numbers, first = self.sample.drivers, new.numeric.shape[1], -new.categorical.shape[1]
        if allows_for_gaps(self.choice):
            return np.zeros((len(new), len(new.layout.columns)), dtype=bool)
        lacking = new.gaps
        lacking[:, numbers:] &= past.gaps[:, numbers:].mean(axis=0) < _ORDINARY_GAPS
        # Conformal ranges widen for a new category by themselves. Those from folds would not notice it.
        for j, column in enumerate(() if self.predictor.guaranteed else new.layout.categorical):
            if column in self.history.inputs:  # and so not one of several values in a cell
                seen = np.zeros(len(column.levels) + 2, dtype=bool)
                seen[past.categorical[:, j]] = seen[MISSING] = True
                lacking[:, first + j] |= ~seen[new.categorical[:, j]]
        return lacking

    def _without(self, dropped: NDArray[np.bool_], progress: Progress) -> Predictor:
        if not dropped.any():
            return self.predictor

        def train() -> Predictor:
            sample = replace(self.sample, drivers=self.sample.drivers.without(dropped))
            return calibrate_sorted(sample, self.choice, progress, self._known_change)

        return self.memo.get("fewer drivers", train, dropped.tolist(), _REDUCED_KEPT)


def _known_change(history: History, sample: Sample, choice: ModelChoice) -> float | None:
    if choice.changed_since is None:
        return None
    column = time_column(history)
    if column is None or sample.times is None:
        raise SeedeskError(say("model.since-needs-dates"))
    return time_of(column, choice.changed_since)
