"""The price of an issued plan. The client has seen its lines' prices, so unchanged lines keep them.

A change of scope is charged on the lines that changed. Whatever else moves the price is one adjustment.
"""

from dataclasses import replace

import numpy as np

from seedesk.common.progress import Progress, unwatched
from seedesk.estimates.changes import comparable, expected_costs, old_scope, same_terms
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.estimating import estimate_from, plan_draws, subtotals_of
from seedesk.estimates.issued import Saved, named
from seedesk.estimates.parts import Quote
from seedesk.estimates.pricing import quotable, quote_of, shared_out, sharing_rate
from seedesk.history.drivers import Floats
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.pairing import essence, paired
from seedesk.plans.plan import Plan, Pricing

_NEGLIGIBLE = 0.01
"""Of the price. On the same terms, a smaller gap to the target is rounding and the simulation's noise."""
_LEEWAY = 0.5
"""The changed lines close a gap to the target of up to this share of what they changed by."""


def estimate_plan(
    model: Model, saved: Saved, plan: Plan, wanted: float, costing: Costing, progress: Progress = unwatched
) -> Estimate:
    """As `estimate_of`, but priced from the plan's latest revision where that has a price."""
    draws = plan_draws(model, plan, progress)
    new, job = estimate_from(model, draws, wanted, costing), named(saved, plan.name)
    if not (job and new.quote and (old := job.latest.estimate).quote and comparable(old, new)):
        return new
    if not all(any(line.price for line in each.lines) for each in (old, new)):
        return new  # there are only risks
    if plan.reprice and not plan.pricing.issued:
        return new
    prices, price = _revised_prices(old, old_scope(model, old, new), new)
    quote = quote_of(draws, Pricing(price), new.bridge, new.costing, new.unit)
    assert quote
    if plan.reprice:
        prices = shared_out(price, np.array([line.price or 0 for line in new.lines]))
    else:
        quote = replace(quote, kept_from=job.latest.number, adjustment=round(price - float(prices.sum()), 2))
    lines = tuple(
        line if line.price is None else replace(line, price=its)
        for line, its in zip(new.lines, prices.tolist(), strict=True)
    )
    return replace(new, quote=quote, lines=lines, subtotals=subtotals_of(draws, lines, new.level))


def _revised_prices(old: Estimate, rated: Estimate, new: Estimate) -> tuple[Floats, float]:
    """Of each line, and in all. `rated` is the old scope on the new terms."""
    issued, target, pricing = _quote(old), _quote(new).price, new.plan.pricing
    base = rated.quote.price if pricing.price is None and rated.quote else issued.price
    prices, changed, change = _line_prices(old, rated, new, base)
    is_typed = pricing.price is not None and not pricing.issued
    gap = target - base - (prices.sum() - (issued.price - issued.adjustment))
    if not pricing.issued and (is_typed or abs(gap) > _NEGLIGIBLE * target):
        closed = prices[changed].sum() + gap
        if abs(gap) <= _LEEWAY * change and 0 < closed != gap:
            prices[changed] = shared_out(round(closed, 2), prices[changed])
    price = round(float(prices.sum()) + issued.adjustment, 2)
    if price <= 0:  # an old discount is more than all that is left
        price = float(prices.sum()) or target
    stands = pricing.issued or (
        not is_typed and same_terms(old, new) and abs(target - price) <= _NEGLIGIBLE * target
    )
    return prices, price if stands else target


def _line_prices(
    old: Estimate, rated: Estimate, new: Estimate, base: float
) -> tuple[Floats, np.ndarray, float]:
    """Each line's price, which lines changed, and by how much in all. `base` is the price of `rated`."""
    rate = sharing_rate(_quote(old), sum(line.expected for line in rated.lines), new.costing, new.unit)
    rate = rate or sharing_rate(_quote(new), sum(line.expected for line in new.lines), new.costing, new.unit)
    was, now = expected_costs(rated, rate), expected_costs(new, rate)
    markup = base / (was[[item.chance == 1 for item in rated.plan.items]].sum() or now.sum())
    pairs, items = paired(old.plan.items, new.plan.items), new.plan.items
    before, prices, changed = np.zeros(len(items)), np.zeros(len(items)), np.zeros(len(items), dtype=bool)
    moved = 0.0
    for j in (j for j, line in enumerate(new.lines) if line.price is not None):
        i = pairs.get(j)
        before[j], cost = (0, 0) if i is None else (old.lines[i].price or 0, was[i])
        if i is not None and before[j] and essence(old.plan.items[i]) == essence(items[j]):
            prices[j], moved = before[j], moved + now[j] - cost
        else:
            # Of a risk that became certain, the other lines carry the expected part already.
            prices[j] = before[j] * now[j] / cost if before[j] and cost else markup * max(now[j] - cost, 0)
            changed[j] = True
    # One part of a project moves the shares of all the others, and is charged for that.
    parts = changed & np.array([bool(item.values) and not item.effort for item in items])
    if new.whole and prices[parts].any():
        prices[parts] *= max(1 + markup * moved / prices[parts].sum(), _LEEWAY)
    prices[changed] = [quotable(price) for price in prices[changed]]
    return prices, changed, float(np.abs(prices - before).sum())


def _quote(estimate: Estimate) -> Quote:
    assert estimate.quote
    return estimate.quote
