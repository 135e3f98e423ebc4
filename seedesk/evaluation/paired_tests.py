"""Paired significance tests: whether one method's errors are larger than another's by more than luck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from seedesk.common.messages import Message, message
from seedesk.evaluation.outcomes import Outcomes
from seedesk.history.drivers import Floats

_SIGNIFICANCE = 0.05
_SIZES = ((0.71, "much"), (0.64, "clearly"), (0.0, "slightly"))
"""Vargha and Delaney's large and medium effects, and the rest."""
_MOST_EXACT = 50


@dataclass(frozen=True)
class PairedTest:
    a12: float
    """The chance that one of its errors is larger than one of the other's: 0.5 is no difference."""
    p: float
    """Of Wilcoxon's signed-rank test on the paired errors, after Holm's correction."""
    worse: bool
    """Which way the signed ranks lean."""

    @property
    def real(self) -> bool:
        return self.p < _SIGNIFICANCE

    @property
    def outcome(self) -> str:
        """`same`, `worse` or `better`."""
        return "same" if not self.real else "worse" if self.worse else "better"

    @property
    def verdict(self) -> Message:
        if not self.real:
            return message("comparison.verdict.same")
        effect = self.a12 if self.worse else 1 - self.a12
        size = next(name for least, name in _SIZES if effect >= least)
        return message(f"comparison.verdict.{size}-{self.outcome}")


def paired_tests(pairs: Sequence[tuple[Outcomes, Outcomes]]) -> list[PairedTest]:
    """For each pair of outcomes of the same rows, the first's absolute log errors against the second's."""
    misses = [(np.abs(first.errors), np.abs(second.errors)) for first, second in pairs]
    tests = [wilcoxon(first - second) for first, second in misses]
    corrected = holm(np.array([p for p, _ in tests]))
    return [
        PairedTest(a12(*pair), float(p), worse)
        for pair, p, (_, worse) in zip(misses, corrected, tests, strict=True)
    ]


def a12(first: Floats, second: Floats) -> float:
    ordered = np.sort(second)
    beaten = np.searchsorted(ordered, first, "left") + np.searchsorted(ordered, first, "right")
    return float(beaten.mean() / (2 * len(second)))


def holm(p: Floats) -> Floats:
    order = np.argsort(p)
    corrected = np.empty(len(p))
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(corrected, 1)


def wilcoxon(gaps: Floats) -> tuple[float, bool]:
    """The two-sided p of the signed-rank test, and whether the gaps lean above zero.

    Not scipy's: loading scipy.stats stalls the window, and its exact test does not allow for ties.
    """
    gaps = gaps.round(9)
    gaps = gaps[gaps != 0]
    sizes = np.sort(np.abs(gaps))
    # Twice the ranks, so that the mean rank of a tie is a whole number.
    ranks = np.searchsorted(sizes, np.abs(gaps), "left") + np.searchsorted(sizes, np.abs(gaps), "right") + 1
    above, below = ranks[gaps > 0].sum(), ranks[gaps < 0].sum()
    if len(gaps) > _MOST_EXACT:
        return math.erfc(abs(above - below) / math.sqrt(2 * (ranks**2.0).sum())), bool(above > below)
    chances = np.zeros(ranks.sum() + 1)
    chances[0] = 1
    for rank in ranks:
        chances = (chances + np.roll(chances, rank)) / 2
    return min(2 * float(chances[: min(above, below) + 1].sum()), 1.0), bool(above > below)
