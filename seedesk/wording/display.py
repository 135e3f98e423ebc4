"""How figures are written: their unit, money and rounding, with the user's own marks."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from seedesk.common.figures import exact, figure, recorded, significant
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.common.units import TIME_UNITS
from seedesk.estimates.estimate import Estimate
from seedesk.forecast.forecast import Value
from seedesk.plans.costing import Costing
from seedesk.wording.tables import Number

_RECORDED_DIGITS = 12


@dataclass(frozen=True)
class Display:
    """Every `effort` is in the history's unit. Nothing is rounded until it is written."""

    history_unit: str
    costing: Costing = Costing()  # noqa: RUF009

    @classmethod
    def of(cls, estimate: Estimate) -> Self:
        return cls(estimate.unit, estimate.costing)

    @cached_property
    def unit(self) -> str:
        """In which efforts are shown. One that Seedesk does not know cannot be converted."""
        if self.history_unit not in TIME_UNITS:
            return self.history_unit
        return say(f"display.units.{self.costing.show or self.history_unit}")

    @property
    def priced(self) -> bool:
        return self.costing.price(self.history_unit) is not None

    def shown(self, effort: Value) -> Value:
        """In `unit`."""
        return effort * self._factor

    def typed(self, number: float, *, money: bool = False) -> float:
        """The effort that a number in `unit`, or a sum of money, stands for."""
        return number / (self.cost(1).value if money else self._factor)

    def effort(self, effort: float) -> Number:
        """4,200"""
        return Number(self.shown(effort), figure(self.shown(effort)))

    def actual(self, effort: float) -> Number:
        """A recorded or typed effort, which keeps its digits: 4,213."""
        return Number(self.shown(effort), figure(recorded(self.shown(effort)), _RECORDED_DIGITS))

    def words(self, effort: float) -> str:
        """4,200 hours"""
        return with_unit(self.effort(effort), self.unit)

    def actual_words(self, effort: float) -> str:
        return with_unit(self.actual(effort), self.unit)

    def span(self, low: float, high: float, unit: bool = True) -> str:
        """2,600 to 6,900 hours"""
        if math.isinf(high):
            return say("display.no-limit")
        return say("display.span", low=self.effort(low), high=(self.words if unit else self.effort)(high))

    def titled(self, title: str) -> str:
        return titled(title, self.unit)

    def cost(self, effort: float) -> Number:
        """With no text where there is no rate."""
        return self.money(effort * (self.costing.price(self.history_unit) or math.nan))

    def money(self, amount: float) -> Number:
        """€400,000 or 400,000 CHF, to three digits."""
        if not math.isfinite(amount):
            return Number(amount, "" if math.isnan(amount) else say("display.no-limit"))
        return self.price(round(significant(amount), 2), amount)

    def price(self, amount: float, unrounded: float | None = None) -> Number:
        """A sum that was set or agreed, with all its digits."""
        digits = region().number(abs(amount), ",.0f" if round(amount, 2) == round(amount) else ",.2f")
        text = ("-" if round(amount, 2) < 0 else "") + _in_currency(digits, self.costing.currency)
        return Number(amount if unrounded is None else unrounded, text, amount)

    def rate_words(self) -> str:
        """€95 per hour. Empty where there is no rate."""
        rate, per = self.costing.rate, self.costing.per or self.history_unit
        if rate is None or not self.priced:
            return ""
        key = f"display.rate.{per if per in TIME_UNITS else 'other'}"
        return say(key, money=_in_currency(rate_digits(rate), self.costing.currency))

    @cached_property
    def _factor(self) -> float:
        unit, costing = self.history_unit, self.costing
        return costing.hours_in(unit) / costing.hours_in(costing.show or unit) if unit in TIME_UNITS else 1.0


def rate_digits(rate: float) -> str:
    """95, or 424.37 for a blend of roles, which has no last digit."""
    rate = round(rate, 2) if rate >= 10 else rate
    return region().number(rate, ",.2f") if round(rate, 2) == rate != int(rate) else exact(rate)


def titled(title: str, unit: str) -> str:
    """For an axis or a column: Effort (hours)."""
    return say("display.titled", title=title, unit=unit) if unit else title


def with_unit(number: Number, unit: str) -> str:
    """The unit is a currency where the history has costs instead of efforts."""
    return _in_currency(number.text, unit) if math.isfinite(number.value) else number.text


def _in_currency(digits: str, currency: str) -> str:
    is_symbol = currency and not currency[-1].isalpha()
    return f"{currency}{digits}" if is_symbol and region().currency_first else f"{digits} {currency}".strip()
