"""What a track record shows, in figures and in words. The page and the report both read it here."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.figures import figure, percent
from seedesk.common.words import count
from seedesk.evaluation.measures import Errors
from seedesk.evaluation.track_record import TrackRecord
from seedesk.forecast.forecast import effort_from_log
from seedesk.history.columns import Column, Role
from seedesk.history.drivers import Floats
from seedesk.history.notices import Notice

_FEW = 30
_FEWEST_IN_A_CLASS = 3
_FEWEST_RECENT = 6
_BEYOND_LUCK = 2.6
"""Standard errors: a steady history passes it about once in a hundred."""
_DRIFT_THAT_MATTERS = math.log(1.1)


@dataclass(frozen=True)
class Coverage:
    level: float
    held: int
    judged: int

    @property
    def share(self) -> float:
        return self.held / self.judged if self.judged else math.nan

    @property
    def plausible(self) -> tuple[float, float]:
        """The true rates that such a count could come from: Clopper and Pearson's 95% interval."""
        from scipy.special import betaincinv  # slow to load, and the page is built on the window's thread

        missed = self.judged - self.held
        low = betaincinv(self.held, missed + 1, 0.025) if self.held else 0.0
        return float(low), float(betaincinv(self.held + 1, missed, 0.975) if missed else 1.0)

    @property
    def falls_short(self) -> bool:
        return self.plausible[1] < self.level

    def __str__(self) -> str:
        return f"{self.held:,} of {self.judged:,} ({self.share:.0%})" if self.judged else "no range"


@dataclass(frozen=True)
class SizeClass:
    title: str
    coverage: Coverage
    errors: Errors
    lean: float
    """The median of actual ÷ estimate."""


@dataclass(frozen=True)
class Rival:
    title: str
    projects: int
    errors: Errors


@dataclass(frozen=True)
class Findings:
    """At one level. Efforts here are in the history's unit."""

    record: TrackRecord
    level: float
    size: Column | None

    def coverage(self, level: float, among: NDArray[np.bool_] | slice = slice(None)) -> Coverage:
        held, bounded = self.record.held(level)[among], self.record.bounded(level)[among]
        return Coverage(level, int(held.sum()), int(bounded.sum()))

    @property
    def coverages(self) -> list[Coverage]:
        """Promised against achieved, at each level that had a bounded range."""
        return [each for each in map(self.coverage, self.record.bounds) if each.judged]

    def headline(self, whose: str = "Your") -> str:
        coverage, ranges = self.coverage(self.level), f"{percent(self.level)} ranges"
        if not coverage.judged:
            return f"Too few projects to test {ranges}"
        return f"{whose} {ranges} held for {coverage.held:,} of {count(coverage.judged, 'project')}"

    @property
    def verdict(self) -> str:
        """Whether the count keeps the promise, and how much it proves."""
        coverage, promise = self.coverage(self.level), percent(self.level)
        if not coverage.judged:
            return "With one project set aside, the rest give no bounded range at this level."
        low, high = coverage.plausible
        if coverage.falls_short:
            reading = f"short of the promised {promise} by more than luck. Allow more than the ranges say"
        elif low > self.level:
            reading = f"more than the promised {promise}: the ranges err on the wide side"
        else:
            reading = f"in line with the promised {promise}"
        true_rate = f"the true rate could be anywhere from {low:.0%} to {high:.0%}"
        proof = f"So few projects prove little: {true_rate}." if coverage.judged < _FEW else ""
        return f"That is {coverage.share:.0%}, {reading}. {proof}".strip()

    @property
    def method(self) -> str:
        record, dates = self.record, self.record.history.with_role(Role.DATE)
        unjudged = len(record.history.table) - len(record.rows)
        if record.by_date and dates:
            words = [f"Each project was estimated from earlier projects only, going by “{dates.name}”"]
            words[0] += "." if record.one_at_a_time else ", a block at a time."
            words.append(f"Not judged: {unjudged:,} with no date or too few before them.")
        else:
            blocks = "" if record.one_at_a_time else ", a tenth of the history at a time"
            words = [f"Each project was estimated from the others, without itself{blocks}."]
            words.append("Such a test cannot show whether projects change over time.")
        if unbounded := int((~record.bounded(self.level)).sum()):
            words.append(f"Not counted: {unbounded:,} with no bounded {percent(self.level)} range.")
        return " ".join(words)

    @cached_property
    def projects(self) -> pd.DataFrame:
        """A line for each judged `row` of the history. Its `outcome` is held, over, under or no range."""
        record, (low, high) = self.record, self.record.bounds[self.level]
        missed = np.where(record.actual > record.median, "over", "under")
        return pd.DataFrame(
            {
                "row": record.rows,
                "actual": record.history.table[record.history.effort].to_numpy()[record.rows],
                "estimate": effort_from_log(record.median),
                "low": effort_from_log(low),
                "high": effort_from_log(high),
                "outcome": np.select(
                    [record.held(self.level), record.bounded(self.level)], ["held", missed], "no range"
                ),
            }
        )

    def worst_misses(self, most: int) -> pd.DataFrame:
        """Rows of `projects`, by the factor between estimate and actual."""
        misses = np.abs(self.record.actual - self.record.median)
        return self.projects.iloc[np.argsort(-misses, kind="stable")[:most]]

    @cached_property
    def size_classes(self) -> list[SizeClass]:
        """Thirds by size, or else by the estimate. By the actual, any estimate would look biased."""
        record = self.record
        sizes = effort_from_log(record.median)
        if self.size:
            sizes = record.history.table[self.size.name].to_numpy()[record.rows]
        known = ~np.isnan(sizes)
        if known.sum() < 3 * _FEWEST_IN_A_CLASS:
            return []
        third = np.searchsorted(np.quantile(sizes[known], [1 / 3, 2 / 3]), sizes)
        classes = []
        for number, word in enumerate(("Small", "Medium", "Large")):
            if (among := known & (third == number)).any():
                span = f"{figure(sizes[among].min(), 3)} to {figure(sizes[among].max(), 3)}"
                actual, median = record.actual[among], record.median[among]
                lean = float(effort_from_log(np.median(actual - median, keepdims=True))[0])
                coverage = self.coverage(self.level, among)
                classes.append(SizeClass(f"{word} ({span})", coverage, Errors.of(actual, median), lean))
        return classes

    @property
    def sized_by(self) -> str:
        return self.size.name if self.size else "Estimate"

    @cached_property
    def rivals(self) -> list[Rival]:
        """The model first. Own estimates are set against the model on the very projects that had one."""
        record = self.record

        def rival(title: str, logs: Floats, among: NDArray[np.bool_] | slice = slice(None)) -> Rival:
            return Rival(title, len(logs[among]), Errors.of(record.actual[among], logs[among]))

        rivals = [rival("The model", record.median)]
        rivals += [rival(title, logs) for title, logs in record.baselines.items()]
        given = ~np.isnan(record.own)
        if given.any():
            rivals.append(rival("Own estimates at the time", record.own, given))
            if not given.all():
                rivals.append(rival("The model on those projects", record.median, given))
        return rivals

    @cached_property
    def drift(self) -> Notice | None:
        """Whether the latest third of the projects lean one way, or miss by more than those before them."""
        errors = self.record.actual - self.record.median
        n = len(errors) // 3
        if not self.record.by_date or n < _FEWEST_RECENT:
            return None
        recent, before = errors[-n:], errors[:-n]
        start, lean = f"Errors drift: the latest {n:,} projects", float(np.median(recent))
        advice = "Older projects may no longer be like today's. Consider leaving them out of the history."
        signed_ranks = _ranks(np.abs(recent)) @ np.sign(recent) / math.sqrt(n * (n + 1) * (2 * n + 1) / 6)
        if abs(signed_ranks) > _BEYOND_LUCK and abs(lean) > _DRIFT_THAT_MATTERS:
            return Notice(
                "drift", f"{start} typically took {against(math.exp(lean))} than estimated. {advice}"
            )
        rank_sum = _ranks(np.abs(errors))[-n:].sum() - n * (len(errors) + 1) / 2
        grown = np.median(np.abs(recent)) - np.median(np.abs(before)) > _DRIFT_THAT_MATTERS
        if grown and rank_sum > _BEYOND_LUCK * math.sqrt(n * len(before) * (len(errors) + 1) / 12):
            return Notice("drift", f"{start} were missed by more than the earlier ones. {advice}")
        return None


def against(ratio: float) -> str:
    """Actual ÷ estimate in words: 35% more, 20% less, or 6.1 times as much."""
    if ratio >= 3:
        return f"{figure(ratio)} times as much"
    change = max(round(100 * (ratio - 1)), -99)
    return f"{abs(change)}% {'less' if change < 0 else 'more'}" if change else "the same"


def _ranks(values: Floats) -> Floats:
    return pd.Series(values).rank().to_numpy()
