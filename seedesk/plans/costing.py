"""The user's rates and working calendar. wording/display.py applies them."""

from dataclasses import dataclass, replace
from functools import partial

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.units import DAYS_PER_MONTH, HOURS_PER_DAY, TIME_UNITS, hours_in
from seedesk.plans.items import require


@dataclass(frozen=True)
class RoleRate:
    name: str
    cost: float | None = None
    sell: float | None = None

    def __post_init__(self) -> None:
        _check_rates(self.cost, self.sell)


@dataclass(frozen=True)
class Costing:
    rate: float | None = None
    """The blended cost rate."""
    per: str = ""
    """What the rate buys one of: one of `TIME_UNITS`, or empty for the history's own unit."""
    currency: str = ""
    hours_per_day: float = HOURS_PER_DAY
    days_per_month: float = DAYS_PER_MONTH
    show: str = ""
    """The unit to show efforts in: one of `TIME_UNITS`, or empty for the history's own."""
    sell: float | None = None
    """The blended sell rate."""
    roles: tuple[RoleRate, ...] = ()

    def __post_init__(self) -> None:
        _check_rates(self.rate, self.sell)
        require(0 < self.hours_per_day <= 24, "no-day")
        require(0 < self.days_per_month <= 31, "no-month")
        for unit in (self.per, self.show):
            if unit and unit not in TIME_UNITS:
                raise SeedeskError(say("plans.no-unit", unit=unit))

    def hours_in(self, unit: str) -> float:
        return hours_in(unit, self.hours_per_day, self.days_per_month)

    def price(self, unit: str) -> float | None:
        """The cost of one of this unit. None without a rate that suits the unit."""
        return self.for_one(self.rate, unit)

    def for_one(self, rate: float | None, unit: str) -> float | None:
        """Any rate for one of `per`, as the rate for one of this unit."""
        if rate is None or not self.per:
            return rate
        return rate * self.hours_in(unit) / self.hours_in(self.per) if unit in TIME_UNITS else None

    def paid_per(self, per: str, unit: str) -> "Costing":
        """The same rates, each for one of `per`. `unit` is the history's."""
        convert = partial(replace(self, per=self.per or unit).for_one, unit=per)
        roles = tuple(RoleRate(role.name, convert(role.cost), convert(role.sell)) for role in self.roles)
        return replace(self, per=per, rate=convert(self.rate), sell=convert(self.sell), roles=roles)


def _check_rates(*rates: float | None) -> None:
    require(all(rate is None or 0 < rate < 1e12 for rate in rates), "no-rate")
