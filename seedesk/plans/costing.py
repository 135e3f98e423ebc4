"""From the history's unit of effort to the unit that the user wants to read, and to money."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import exact, figure, rounded
from seedesk.common.units import DAYS_PER_MONTH, DAYS_PER_WEEK, HOURS_PER_DAY, TIME_UNITS
from seedesk.common.words import amount


@dataclass(frozen=True)
class Costing:
    """In every method, `effort` is in the history's unit, and `unit` is `history.unit`."""

    rate: float | None = None
    per: str = ""
    """What the rate buys one of: one of `TIME_UNITS`, or empty for the history's own unit."""
    currency: str = ""
    hours_per_day: float = HOURS_PER_DAY
    days_per_month: float = DAYS_PER_MONTH
    show: str = ""
    """The unit to show efforts in: one of `TIME_UNITS`, or empty for the history's own."""

    def __post_init__(self) -> None:
        if self.rate is not None and not 0 < self.rate < 1e12:
            raise SeedeskError("The rate must be a number above 0. Leave it empty to show no cost.")
        if not 0 < self.hours_per_day <= 24:
            raise SeedeskError("A working day has more than 0 and at most 24 hours.")
        if not 0 < self.days_per_month <= 31:
            raise SeedeskError("A working month has more than 0 and at most 31 days.")
        for unit in (self.per, self.show):
            if unit and unit not in TIME_UNITS:
                raise SeedeskError(f"There is no unit {unit!r}. Choose hours, days, weeks or months.")

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(**data)

    def shown_unit(self, unit: str) -> str:
        """A unit that Seedesk does not know cannot be converted, and is shown as it is."""
        return self.show if self.show and unit in TIME_UNITS else unit

    def factor(self, unit: str) -> float:
        """What to multiply an effort by to have it in `shown_unit`."""
        return self._hours_in(unit) / self._hours_in(self.show or unit) if unit in TIME_UNITS else 1.0

    def price(self, unit: str) -> float | None:
        """What to multiply an effort by to have its cost. None without a rate that suits the unit."""
        if self.rate is None or not self.per:
            return self.rate
        return self.rate * self._hours_in(unit) / self._hours_in(self.per) if unit in TIME_UNITS else None

    def effort_figure(self, effort: float, unit: str) -> str:
        """4,200"""
        return figure(effort * self.factor(unit))

    def effort_words(self, effort: float, unit: str) -> str:
        """4,200 hours"""
        return amount(effort * self.factor(unit), self.shown_unit(unit))

    def as_shown(self, effort: float, unit: str) -> float:
        """Rounded as it is worded. Differences start from this, so that a reader's own sums agree."""
        return rounded(effort * self.factor(unit)) / self.factor(unit)

    def contingency(self, budget: float, median: float, unit: str) -> float:
        return self.as_shown(budget, unit) - self.as_shown(median, unit)

    def cost_words(self, effort: float, unit: str, *, given: bool = False) -> str:
        """€400,000 or 400,000 CHF. Empty where there is no price. A `given` effort is not rounded first."""
        price = self.price(unit)
        if price is None:
            return ""
        if not math.isfinite(effort):
            return figure(effort)
        # From the effort as rounded in the history's unit, so that the unit on show does not move the money.
        cost = (effort if given else rounded(effort)) * price
        return self._money(figure(float(f"{cost:.3g}"), 3))

    def given_words(self, effort: float, unit: str) -> str:
        """An effort that is no estimate, such as an actual, with its digits: 4,213 hours."""
        return f"{figure(effort * self.factor(unit), 5)} {self.shown_unit(unit)}".strip()

    def rate_words(self, unit: str) -> str:
        """€95 per hour. Empty where there is no price."""
        if self.rate is None or self.price(unit) is None:
            return ""
        per = self.per or unit
        digits = (
            f"{self.rate:,.2f}" if round(self.rate, 2) == self.rate != int(self.rate) else exact(self.rate)
        )
        return f"{self._money(digits)} per {per.removesuffix('s') if per in TIME_UNITS else 'unit of effort'}"

    def _money(self, digits: str) -> str:
        symbol = self.currency and not self.currency[-1].isalpha()
        return f"{self.currency}{digits}" if symbol else f"{digits} {self.currency}".strip()

    def _hours_in(self, unit: str) -> float:
        days = {"days": 1, "weeks": DAYS_PER_WEEK, "months": self.days_per_month}
        return 1.0 if unit == "hours" else days[unit] * self.hours_per_day
