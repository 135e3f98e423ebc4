"""What changed between two estimates of a plan, and why: the scope, the history or the rates."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.estimating import estimate_of
from seedesk.estimates.pricing import expected_money, sharing_rate
from seedesk.forecast.tabulated import tabulated
from seedesk.history.columns import Role
from seedesk.models.model import Model
from seedesk.plans.costing import RoleRate
from seedesk.plans.items import Item
from seedesk.plans.pairing import essence, paired
from seedesk.plans.plan import Plan, Pricing
from seedesk.plans.whole import adds_up

_NOTHING = Item(effort=(0, 0, 0))
_OLD_SCOPES_KEPT = 3
"""Every edit of an issued plan asks for the same again."""


@dataclass(frozen=True)
class Amount:
    """A median effort, and money: the price, or the expected cost where there is none. Also a difference."""

    effort: float = 0.0
    money: float = 0.0

    def __sub__(self, other: "Amount") -> "Amount":
        return Amount(self.effort - other.effort, self.money - other.money)


@dataclass(frozen=True)
class LineChange:
    before: Item | None
    after: Item | None
    """One is None for a line that was added or removed."""
    old: Amount
    new: Amount
    scope_inputs: tuple[str, ...] = ()
    """The changed drivers that describe the work: its sizes, and no rating, category or own estimate."""

    @property
    def item(self) -> Item:
        item = self.after or self.before
        assert item
        return item

    @property
    def edited(self) -> bool:
        """False where only the history, the rates or the other lines moved its figures."""
        return not (self.before and self.after) or essence(self.before) != essence(self.after)


@dataclass(frozen=True)
class Change:
    since: int
    """The number of the earlier revision."""
    is_price: bool
    """Whether the money is the price, in both. Otherwise it is the cost, which no client sees."""
    has_money: bool
    old: Amount
    new: Amount
    lines: tuple[LineChange, ...]
    by_history: Amount
    by_rates: Amount
    """Rates, roles, the margin and named risks: all that a client is not shown."""
    by_scope: Amount
    """The three add up to new − old."""
    adjustments: tuple[float, float] = (0.0, 0.0)
    """The part of the old price and of the new that is on no line."""


def comparable(old: Estimate, new: Estimate) -> bool:
    """Two plans in one unit and one currency, with figures for their lines."""
    currencies = {each.costing.currency for each in (old, new) if each.quote} - {""}
    return old.is_plan and new.is_plan and bool(old.lines) and old.unit == new.unit and len(currencies) < 2


def change_between(
    model: Model, old: Estimate, since: int, new: Estimate, progress: Progress = unwatched
) -> Change | None:
    """`new` is by this model. None unless the two are `comparable`."""
    if not comparable(old, new):
        return None
    is_price = bool(old.quote and new.quote)
    has_money = is_price or None not in (old.expected_cost, new.expected_cost)
    is_issued = new.effort is old.effort  # as a closed job is shown
    today = old if is_issued else old_scope(model, old, old, part_of(progress, 0, 2))
    rated = old if is_issued else old_scope(model, old, new, part_of(progress, 1, 2))

    def total(estimate: Estimate) -> Amount:
        money = estimate.quote.price if is_price and estimate.quote else estimate.expected_cost
        return Amount(estimate.effort.median, (has_money and money) or 0.0)

    def line(estimate: Estimate, i: int | None) -> tuple[Item | None, Amount]:
        if i is None:
            return None, Amount()
        figures = estimate.lines[i]
        return estimate.plan.items[i], Amount(
            figures.median, (has_money and (figures.price if is_price else figures.cost)) or 0.0
        )

    scope = [
        each.name
        for each in model.history.numeric_inputs
        if each.role == Role.DRIVER and adds_up(each, model.history)
    ]
    pairs, lines = paired(old.plan.items, new.plan.items), []
    removed = sorted(set(range(len(old.lines))) - set(pairs.values()))
    for i, j in [*((pairs.get(j), j) for j in range(len(new.lines))), *((i, None) for i in removed)]:
        (before, was), (after, now) = line(old, i), line(new, j)
        inputs = (
            name for name in scope if before and after and before.values.get(name) != after.values.get(name)
        )
        lines.append(LineChange(before, after, was, now, tuple(inputs)))
    steps = [total(each) for each in (old, today, rated, new)]
    if is_price and not is_issued:
        prices = _prices_between(old, today, rated, new)
        steps[1:3] = (replace(step, money=price) for step, price in zip(steps[1:3], prices, strict=True))
    by_history, by_rates, by_scope = (after - before for before, after in pairwise(steps))
    adjustments = (old.quote.adjustment, new.quote.adjustment) if old.quote and new.quote else (0.0, 0.0)
    return Change(
        since,
        is_price,
        has_money,
        total(old),
        total(new),
        tuple(lines),
        by_history,
        by_rates,
        by_scope,
        adjustments,
    )


def old_scope(model: Model, old: Estimate, like: Estimate, progress: Progress = unwatched) -> Estimate:
    """The old lines by today's history, on the terms of `like`: its rates, its target and its risks.

    A typed price says nothing of another scope, and is left out.
    """
    terms = like.plan
    plan = Plan(
        items=_with_risks(old.plan, terms),
        shared_error=terms.shared_error,
        one_project=terms.one_project,
        roles=terms.roles,
        pricing=terms.pricing if terms.pricing.price is None else Pricing(),
    )
    # Blended afresh, since the roles' shares can have moved with the history.
    rates = tuple(RoleRate(role.name, role.cost, role.sell) for role in like.roles)
    costing = replace(like.costing, roles=rates)
    key = plan, like.level, costing

    def work() -> Estimate:
        found = estimate_of(model, *key, progress)
        # A live forecast refers to the model.
        return replace(found, effort=tabulated(found.effort, found.level), duration=None)

    return model.memo.get("old scope", work, key, _OLD_SCOPES_KEPT)


def _prices_between(old: Estimate, today: Estimate, rated: Estimate, new: Estimate) -> tuple[float, float]:
    """The price of the old scope by today's history, and then on today's terms too."""
    assert old.quote and new.quote
    if new.quote.kept_from:
        return old.quote.price, old.quote.price + new.quote.adjustment - old.quote.adjustment
    is_typed = old.plan.pricing.price is not None
    has_moved = not (is_typed or math.isclose(today.effort.median, old.effort.median, rel_tol=1e-6))
    by_history = today.quote.price if has_moved and today.quote else old.quote.price
    if new.plan.pricing.price is None and rated.quote:
        return by_history, rated.quote.price
    rate = sharing_rate(new.quote, sum(line.expected for line in new.lines), new.costing, new.unit)
    was, now = (
        sum(rate * line.expected for line in each.lines) + expected_money(each.plan.items).sum()
        for each in (rated, new)
    )
    return by_history, float(round(new.quote.price * was / now) if now and was != now else new.quote.price)


def _with_risks(was: Plan, like: Plan) -> tuple[Item, ...]:
    """The old lines, in their places, with the new risks.

    A risk that became certain, or the reverse, is a change of scope.
    """
    pairs = paired(was.items, like.items)
    risks = {j: item for j, item in enumerate(like.items) if item.chance < 1}
    now = {i: risks.get(j, was.items[i]) for j, i in pairs.items()}
    kept = (item if item.chance == 1 else now.get(i, _NOTHING) for i, item in enumerate(was.items))
    return *kept, *(item for j, item in risks.items() if j not in pairs)
