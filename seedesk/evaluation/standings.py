"""The table of a comparison: a row for each method tried, with its figures and what they mean."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import pandas as pd

from seedesk.common.figures import figure
from seedesk.common.messages import Message, message, say
from seedesk.common.readable import Parts, Readable
from seedesk.common.region import region
from seedesk.evaluation.outcomes import Outcomes
from seedesk.evaluation.paired_tests import PairedTest, paired_tests
from seedesk.history.drivers import Integers
from seedesk.learners.registry import DEFAULT_METHOD
from seedesk.models.choice import ModelChoice


@dataclass(frozen=True, eq=False)
class Standing:
    """One row of the table."""

    choice: ModelChoice | None
    """None for the user's own estimates."""
    outcomes: Outcomes | None
    refusal: str = ""
    """Why there are no outcomes."""
    among: Integers | None = None
    """For own estimates: which of the tested rows had one."""
    against_best: PairedTest | None = None
    against_plain: PairedTest | None = None
    """For a row with synthetic projects, against the same method without them."""
    verdict: Message | str = ""

    @property
    def synthetic(self) -> bool:
        return bool(self.choice and self.choice.augmentation)

    @property
    def title(self) -> str:
        return self.choice.title if self.choice else say("record.own")

    def figures(self, level: float) -> dict[str, float]:
        """By the names of `MEASURES`. NaN where there is none."""
        figures, outcomes = dict.fromkeys(MEASURES, math.nan), self.outcomes
        if outcomes:
            figures |= {
                "log_error": outcomes.log_error,
                "mae": outcomes.mae,
                "median_relative_error": outcomes.typical_miss,
                "pred25": outcomes.pred25,
                "standardised_accuracy": outcomes.standardised_accuracy,
            }
        if outcomes and outcomes.ranges:
            figures |= {"held": outcomes.coverage(level).share, "width": outcomes.width(level)}
        return figures

    def cells(self, level: float) -> list[str]:
        figures = self.figures(level).items()
        texts = [MEASURES[name](value) if math.isfinite(value) else figure(value) for name, value in figures]
        return [self.title, *texts, str(self.verdict)]

    def in_words(self, level: float) -> str:
        if not self.outcomes:
            return self.refusal
        lines = [say("comparison.row.miss", miss=self.outcomes.typical_miss, count=len(self.outcomes))]
        if math.isfinite(held := self.figures(level)["held"]):
            lines.append(say("comparison.row.held", level=level, share=held))
        for key, test in (("best", self.against_best), ("plain", self.against_plain)):
            if test:
                p = say(f"comparison.row.{'p-small' if test.p < 0.01 else 'p'}", p=max(test.p, 0.01))
                lines.append(say(f"comparison.row.against-{key}", verdict=test.verdict, a12=test.a12, p=p))
        return "\n".join(lines)


def _share(value: float) -> str:
    if abs(value) < 100:
        return region().number(value, "z,.0%")
    return say("comparison.over" if value > 0 else "comparison.below", limit=math.copysign(99.99, value))


MEASURES: dict[str, Callable[[float], str]] = {
    "log_error": lambda error: region().number(error, ".2f"),
    "mae": figure,
    "median_relative_error": _share,
    "pred25": _share,
    "standardised_accuracy": _share,
    "held": _share,
    "width": lambda width: f"×{region().number(width, '.1f') if width < 100 else figure(width)}",
}
"""Each column's name in Python and CSV, and how it is written. Its heading and meaning are in the words."""


def headings() -> list[str]:
    return [say(f"comparison.heading.{name}") for name in ("method", *MEASURES, "verdict")]


@dataclass(frozen=True, repr=False)
class Comparison(Readable):
    rows: tuple[Standing, ...]
    """From the least log error to the greatest, then any that could not run. The first is always a method."""
    level: float
    by_date: bool = False

    @classmethod
    def of(cls, rows: Sequence[Standing], level: float, by_date: bool) -> Self:
        def place(row: Standing) -> tuple[float, bool, str]:
            return round(row.outcomes.log_error, 9) if row.outcomes else math.inf, row.synthetic, row.title

        ranked = sorted(rows, key=place)
        if ranked[0].choice is None:
            ranked.insert(1, ranked.pop(0))
        return cls(tuple(ranked), level, by_date)

    def judged(self) -> Self:
        """With each difference tested. Holm's correction needs the whole table, so this comes last."""
        ran = {row: row.outcomes for row in self.rows if row.outcomes}
        best = self.best.outcomes
        to_best = {
            row: (outcomes, best if row.among is None else best.take(row.among))
            for row, outcomes in ran.items()
            if best and row is not self.best
        }
        to_plain = {
            row: (ran[row], ran[other])
            for row in ran
            for other in ran
            if row.choice and row.synthetic and other.choice == replace(row.choice, augmentation=None)
        }
        against_best, against_plain = (
            dict(zip(pairs, paired_tests(list(pairs.values())), strict=True)) for pairs in (to_best, to_plain)
        )

        def with_tests(row: Standing) -> Standing:
            test = against_best.get(row)
            untested = message("comparison.verdict.lowest" if row.outcomes else "comparison.verdict.refused")
            verdict = test.verdict if test else untested
            return replace(row, against_best=test, against_plain=against_plain.get(row), verdict=verdict)

        return replace(self, rows=tuple(map(with_tests, self.rows)))

    @property
    def best(self) -> Standing:
        return self.rows[0]

    @property
    def summary(self) -> str:
        """What to make of the table, in a few sentences."""
        best = self.best
        if not best.outcomes:
            return best.refusal
        key = "comparison.best-by-date" if self.by_date else "comparison.best"
        said = [say(key, title=best.title, count=len(best.outcomes))]
        default = best.choice and replace(best.choice, method=DEFAULT_METHOD, settings={}, augmentation=None)
        for row in self.rows:
            if row.against_best and row.choice in (None, default):
                said.append(
                    say(f"comparison.{'recommended' if row.choice else 'own'}.{row.against_best.outcome}")
                )
        if not best.outcomes.coverage(self.level).judged:
            said.append(say("comparison.no-ranges", level=self.level))
        return " ".join(said)

    @property
    def table(self) -> pd.DataFrame:
        """The figures as numbers. `a12` and `p` are against the first row."""
        return pd.DataFrame(
            {
                "title": row.title,
                "method": row.choice.method if row.choice else "own-estimate",
                "synthetic": row.synthetic,
                **row.figures(self.level),
                "a12": row.against_best.a12 if row.against_best else math.nan,
                "p": row.against_best.p if row.against_best else math.nan,
                "verdict": row.refusal or str(row.verdict),
                "against_no_synthetic": str(row.against_plain.verdict) if row.against_plain else "",
            }
            for row in self.rows
        )

    def _parts(self) -> Parts:
        table = pd.DataFrame([row.cells(self.level) for row in self.rows], columns=headings())
        refusals = [
            say("lists.about", subjects=[row.title], text=row.refusal) for row in self.rows if row.refusal
        ]
        return [table, f"{say('comparison.level', level=self.level)} {self.summary}", *refusals]
