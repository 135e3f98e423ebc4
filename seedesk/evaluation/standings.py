"""The table of a comparison: a row for each method tried, with its figures and what they mean."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from seedesk.common.figures import figure, percent
from seedesk.common.words import count
from seedesk.evaluation.differences import Difference, differences
from seedesk.evaluation.measures import Errors, share_held, typical_width
from seedesk.evaluation.trials import Trial
from seedesk.history.drivers import Floats
from seedesk.learners.registry import method_named
from seedesk.models.choice import ModelChoice

_NO_ERRORS = Errors(*[math.nan] * 5)


@dataclass(frozen=True, eq=False)
class Row:
    choice: ModelChoice
    title: str
    misses: Floats
    """The absolute log error of each project tested."""
    errors: Errors = _NO_ERRORS
    held: float = math.nan
    width: float = math.nan
    refusal: str = ""
    against_best: Difference | None = None
    against_plain: Difference | None = None
    """For a row with synthetic projects, against the same method without them."""
    verdict: str = ""

    @classmethod
    def of(cls, trial: Trial) -> Self:
        choice = trial.choice
        title = method_named(choice.method).title + (" (your settings)" if choice.settings else "")
        if choice.augmentation:
            title += " + automatic synthetic" if choice.augmentation.automatic else " + synthetic"
        if trial.estimates is None:
            return cls(choice, title, np.empty(0), refusal=trial.refusal, verdict="could not run")
        actual, median, low, high = trial.estimates
        ranges = share_held(actual, low, high), typical_width(low, high)
        return cls(choice, title, np.abs(actual - median), Errors.of(actual, median), *ranges)

    def in_words(self, level: float) -> str:
        if self.refusal:
            return self.refusal
        parts = [
            f"Half of its estimates were within {_share(self.errors.median_relative)} of the actual effort."
        ]
        if math.isfinite(self.held):
            parts.append(f"Its {percent(level)} range held for {_share(self.held)} of the projects.")
        for other, gap in (
            ("the first row", self.against_best),
            ("the same without synthetic projects", self.against_plain),
        ):
            if gap:
                p = "p < 0.01" if gap.p < 0.01 else f"p = {gap.p:.2f}"
                parts.append(f"Against {other}: {gap.words} (for statisticians: A12 {gap.a12:.2f}, {p}).")
        return "\n".join(parts)


@dataclass(frozen=True)
class Measure:
    name: str
    heading: str
    meaning: str
    value: Callable[[Row], float]
    written: Callable[[float], str]

    def text(self, row: Row) -> str:
        value = self.value(row)
        return self.written(value) if math.isfinite(value) else figure(value)


def _share(value: float) -> str:
    return (
        f"{round(value * 100):,}%" if abs(value) < 100 else ("over 9,999%" if value > 0 else "below −9,999%")
    )


MEASURES = (
    Measure(
        "log_error",
        "Log error",
        "The mean error in the logarithm of effort, which ranks the table. 0.40 is a miss "
        "by a factor of 1.5, and 0.69 by a factor of 2.",
        lambda row: row.errors.log_error,
        "{:.2f}".format,
    ),
    Measure(
        "mae",
        "Mean miss",
        "The mean absolute error (MAE), in the unit of effort. The largest projects weigh most.",
        lambda row: row.errors.mae,
        figure,
    ),
    Measure(
        "median_relative_error",
        "Typical miss",
        "Half of the estimates were closer to the actual effort than this (the median relative error).",
        lambda row: row.errors.median_relative,
        _share,
    ),
    Measure(
        "pred25",
        "Within 25%",
        "The share of estimates within 25% of the actual effort, known as Pred(25).",
        lambda row: row.errors.pred25,
        _share,
    ),
    Measure(
        "standardised_accuracy",
        "Beats guessing",
        "How much smaller the mean miss is than with a random past effort (standardised accuracy).",
        lambda row: row.errors.standardised_accuracy,
        _share,
    ),
    Measure(
        "held",
        "Range held",
        "How often the actual effort fell inside the range.",
        lambda row: row.held,
        _share,
    ),
    Measure(
        "width",
        "Range width",
        "The top of a typical range divided by its bottom. Narrower is better, if the range holds.",
        lambda row: row.width,
        lambda width: f"×{width:.1f}" if width < 100 else f"×{figure(width)}",
    ),
)


@dataclass(frozen=True)
class Comparison:
    rows: tuple[Row, ...]
    """From the least log error to the greatest, then any that could not run."""
    level: float

    @classmethod
    def of(cls, rows: Sequence[Row], level: float) -> Self:
        def place(row: Row) -> tuple[float, bool, str]:
            error = math.inf if row.refusal else round(row.errors.log_error, 9)
            return error, bool(row.choice.augmentation), row.title

        return cls(tuple(sorted(rows, key=place)), level)

    def judged(self) -> Self:
        """With each difference tested. Holm's correction needs the whole table, so this comes last."""
        ran = [row for row in self.rows if not row.refusal]
        against_best = dict(
            zip(ran[1:], differences([(r.misses, ran[0].misses) for r in ran[1:]]), strict=True)
        )
        plain = {
            row: other
            for row in ran
            for other in ran
            if row.choice.augmentation and other.choice == replace(row.choice, augmentation=None)
        }
        against_plain = dict(
            zip(plain, differences([(a.misses, b.misses) for a, b in plain.items()]), strict=True)
        )

        def with_tests(row: Row) -> Row:
            gap = against_best.get(row)
            verdict = row.verdict or (gap.words if gap else "lowest error")
            return replace(row, against_best=gap, against_plain=against_plain.get(row), verdict=verdict)

        return replace(self, rows=tuple(map(with_tests, self.rows)))

    @property
    def best(self) -> Row:
        return self.rows[0]

    @property
    def summary(self) -> str:
        """What to make of the table, in a few sentences."""
        best = self.best
        if best.refusal:
            return best.refusal
        text = (
            f"{best.title} had the lowest error on {count(len(best.misses), 'project')} that it had not seen."
        )
        default = next((r for r in self.rows if r.choice == ModelChoice(seed=r.choice.seed)), None)
        if default and default.against_best:
            if default.against_best.real and default.against_best.worse:
                text += (
                    f" The recommended method was {default.against_best.words}, by more than luck explains."
                )
            else:
                text += " The recommended method was behind by no more than luck explains."
        if best.width == math.inf:
            text += f" The history is too short to test {percent(self.level)} ranges."
        return text

    @property
    def table(self) -> pd.DataFrame:
        """The figures as numbers. `a12` and `p` are against the first row."""
        return pd.DataFrame(
            {
                "title": row.title,
                "method": row.choice.method,
                "synthetic": row.choice.augmentation is not None,
                **{measure.name: measure.value(row) for measure in MEASURES},
                "a12": row.against_best.a12 if row.against_best else math.nan,
                "p": row.against_best.p if row.against_best else math.nan,
                "verdict": row.refusal or row.verdict,
                "against_no_synthetic": row.against_plain.words if row.against_plain else "",
            }
            for row in self.rows
        )

    def __str__(self) -> str:
        lines = [["Method", *(measure.heading for measure in MEASURES), "Against the first"]]
        lines += [[row.title, *(measure.text(row) for measure in MEASURES), row.verdict] for row in self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = [
            "  ".join([first.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), last]).rstrip()
            for first, *figures, last in lines
        ]
        refusals = [f"{row.title}: {row.refusal}" for row in self.rows if row.refusal]
        return "\n".join([*table, "", f"Ranges are at {percent(self.level)}. {self.summary}", *refusals])
