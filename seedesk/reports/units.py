"""Efforts as cells and words, in the unit and currency that the user chose."""

import math
from dataclasses import dataclass

from seedesk.common.figures import exact, figure
from seedesk.common.words import titled
from seedesk.plans.costing import Costing
from seedesk.reports.content import Number


@dataclass(frozen=True)
class Units:
    """Every `effort` is in the history's unit."""

    costing: Costing
    of_history: str

    @property
    def shown(self) -> str:
        return self.costing.shown_unit(self.of_history)

    @property
    def factor(self) -> float:
        return self.costing.factor(self.of_history)

    @property
    def price(self) -> float | None:
        return self.costing.price(self.of_history)

    def titled(self, title: str) -> str:
        return titled(title, self.shown)

    def effort(self, effort: float) -> Number:
        return Number(effort * self.factor, self.costing.effort_figure(effort, self.of_history))

    def actual(self, effort: float) -> Number:
        """A recorded effort, which deserves more digits than an estimate."""
        return Number(effort * self.factor, figure(effort * self.factor, 4))

    def gap(self, larger: float, smaller: float) -> Number:
        """Worded as the difference of the two rounded figures, so that a reader's own subtraction agrees."""
        shown = self.costing.contingency(larger, smaller, self.of_history)
        return Number((larger - smaller) * self.factor, figure(shown * self.factor, 4))

    def gap_share(self, larger: float, smaller: float) -> Number:
        shown = self.costing.contingency(larger, smaller, self.of_history)
        return Number(
            larger / smaller - 1, share(shown / self.costing.as_shown(smaller, self.of_history)).text
        )

    def cost(self, effort: float) -> Number:
        return Number(effort * (self.price or math.nan), self.costing.cost_words(effort, self.of_history))

    def words(self, effort: float) -> str:
        return self.costing.effort_words(effort, self.of_history)

    def span(self, low: float, high: float, with_unit: bool = True) -> str:
        """2,600 to 6,900 hours"""
        if math.isinf(high):
            return "no limit"
        return f"{self.effort(low)} to {self.words(high) if with_unit else self.effort(high)}"


def share(value: float) -> Number:
    if 0 < value < 0.005:
        return Number(value, "<1%")
    return Number(value, "–" if math.isnan(value) else f"{value:,.0%}" if value < 100 else "over 10,000%")


def given(value: float) -> Number:
    """A number that the user gave, or a count."""
    return Number(value, exact(value))
