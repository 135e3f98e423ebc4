"""What changed between two estimates of a plan, and why: the scope, the history or the rates."""

from dataclasses import dataclass, replace

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.estimating import estimate_of
from seedesk.history.columns import Role
from seedesk.models.model import Model
from seedesk.plans.items import Item
from seedesk.plans.pairing import essence, paired
from seedesk.plans.plan import Plan, Pricing
from seedesk.plans.whole import adds_up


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


def change_between(
    model: Model, old: Estimate, since: int, new: Estimate, progress: Progress = unwatched
) -> Change | None:
    """`new` is by this model. None unless both are in one unit and have figures for their lines."""
    if old.unit != new.unit or not (old.lines and old.is_plan and new.is_plan):
        return None
    is_price = bool(old.quote and new.quote)
    has_money = is_price or None not in (old.expected_cost, new.expected_cost)
    # The old scope is estimated again: with today's history, then with today's rates and risks.
    today = estimate_of(model, _repriced(old, old), new.level, old.costing, part_of(progress, 0, 2))
    rated = estimate_of(model, _repriced(old, new), new.level, new.costing, part_of(progress, 1, 2))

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
    causes = total(today) - total(old), total(rated) - total(today), total(new) - total(rated)
    return Change(since, is_price, has_money, total(old), total(new), tuple(lines), *causes)


def _repriced(was: Estimate, like: Estimate) -> Plan:
    """A typed price says nothing of another scope, so its margin stands in, or else its ratio to effort."""
    pricing, quote = like.plan.pricing, like.quote
    if pricing.price is not None and quote and quote.margin is not None and -1 < quote.margin < 1:
        pricing = Pricing(margin=quote.margin)
    elif (
        pricing.price is not None
        and (sizes := [sum(line.expected for line in each.lines) for each in (was, like)])[1]
    ):
        pricing = Pricing(price=pricing.price * sizes[0] / sizes[1] or None)
    return replace(was.plan, items=_with_risks(was.plan, like.plan), pricing=pricing, roles=like.plan.roles)


def _with_risks(was: Plan, like: Plan) -> tuple[Item, ...]:
    """The old lines with the new risks. A risk that became certain, or the reverse, is a change of scope."""
    pairs = paired(was.items, like.items)
    risks = {j: item for j, item in enumerate(like.items) if item.chance < 1}
    now = {i: risks.get(j, was.items[i]) for j, i in pairs.items()}
    kept = (item if item.chance == 1 else now.get(i) for i, item in enumerate(was.items))
    return (*filter(None, kept), *(item for j, item in risks.items() if j not in pairs)) or was.items
