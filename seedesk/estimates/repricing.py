"""The estimate of a plan that has been issued. The client has seen its prices, so they hold.

What the history has learnt since moves the margin and the chance of a loss, and never the price. A change of
scope is charged on the lines that changed, and new terms are one adjustment.
"""

from dataclasses import replace

import numpy as np

from seedesk.common.messages import message
from seedesk.common.progress import Progress, unwatched
from seedesk.estimates.changes import comparable, old_scope
from seedesk.estimates.dates import with_dates
from seedesk.estimates.estimate import Estimate, Quote
from seedesk.estimates.estimating import estimate_of, plan_draws, subtotals_of, undated_estimate
from seedesk.estimates.issued import Revision, Saved, SavedEstimate, named, without_outcome
from seedesk.estimates.pricing import face_values, line_prices, quotable, quote_of, shared_out, sharing_rate
from seedesk.estimates.updating import with_dates_under_way
from seedesk.forecast.lines import LineDraws
from seedesk.history.drivers import Floats
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.pairing import essence, paired
from seedesk.plans.plan import Plan, Pricing

_LEEWAY = 0.5
"""The changed lines close a gap to a typed price of up to this share of what they changed by."""


def estimate_work(
    model: Model,
    saved: Saved,
    work: Item | Plan,
    wanted: float,
    costing: Costing,
    progress: Progress = unwatched,
) -> Estimate:
    """As `estimate_of`, but in the light of the job of its name: its issued prices, updates and closing."""
    job = named(saved, work.name)
    if job is None or job.actual is None:
        return _of_job(model, job, work, wanted, costing, progress)
    if isinstance(work, Plan) and (issued := _as_issued(job.latest, work, model.history.unit, costing)):
        return issued
    new = _of_job(without_outcome(model, saved, job.name, progress), job, work, wanted, costing, progress)
    return replace(
        new, notices=(Notice("closed-job", message("changes.edited", name=job.name)), *new.notices)
    )


def _of_job(
    model: Model,
    job: SavedEstimate | None,
    work: Item | Plan,
    wanted: float,
    costing: Costing,
    progress: Progress,
) -> Estimate:
    if job is None or isinstance(work, Item):
        return estimate_of(model, work, wanted, costing, progress)
    draws = plan_draws(model, work, progress)
    new = undated_estimate(model, draws, wanted, costing)
    if not comparable(job.latest.estimate, new):
        return with_dates(model, new, draws)
    if job.standings and job.actual is None:
        new = with_dates_under_way(model, new, draws, job.standings[-1].update, progress)
    else:
        new = with_dates(model, new, draws)
    return _priced_from(model, job.latest, new, draws)


def _as_issued(revision: Revision, plan: Plan, unit: str, costing: Costing) -> Estimate | None:
    """Of a closed job. None once it is edited."""
    issued, was = revision.estimate, revision.estimate.plan
    unworded = replace(plan, name=was.name, client=was.client, scope=was.scope, exclusions=was.exclusions)
    if not (unworded == was and issued.is_plan and issued.lines and issued.unit == unit):
        return None
    notice = Notice("as-issued", message("changes.closed", number=revision.number))
    return replace(issued, plan=plan, costing=replace(issued.costing, show=costing.show), notices=(notice,))


def _priced_from(model: Model, revision: Revision, new: Estimate, draws: LineDraws) -> Estimate:
    old, plan = revision.estimate, new.plan
    has_prices = all(any(line.price for line in each.lines) for each in (old, new))  # risks have none
    if not has_prices or (plan.reprice and not plan.pricing.issued):
        return new
    prices, price = _revised_prices(model, old, new)
    quote = quote_of(draws, Pricing(price), new.bridge, new.costing, new.unit)
    assert quote
    revised: list[float | None] = prices.tolist()
    if plan.reprice:
        revised = line_prices(draws, quote, new.costing, new.unit)
    else:
        quote = replace(quote, kept_from=revision.number, adjustment=round(price - float(prices.sum()), 2))
    lines = tuple(
        line if line.price is None else replace(line, price=its)
        for line, its in zip(new.lines, revised, strict=True)
    )
    return replace(new, quote=quote, lines=lines, subtotals=subtotals_of(draws, lines, new.level))


def _revised_prices(model: Model, old: Estimate, new: Estimate) -> tuple[Floats, float]:
    """Of each line, and in all."""
    issued, target, pricing = _quote(old), _quote(new).price, new.plan.pricing
    is_new_target = pricing != old.plan.pricing and not pricing.issued
    # A file's plans share their rates, so today's may have been set for another.
    terms = new if is_new_target or new.plan.new_rates else replace(new, costing=old.costing, roles=old.roles)
    rated, by_terms, base = old_scope(model, old, terms), 0.0, issued.price
    if pricing.price is None and rated.quote:
        # Both are by today's history, so that what it has learnt cancels out.
        today = old_scope(model, old, old).quote
        by_terms = rated.quote.price - today.price if today else 0.0
        base = rated.quote.price if is_new_target else base + by_terms
    prices, changed, change = _line_prices(old, rated, new, base)
    faces = face_values(new.plan.items)
    if is_new_target and pricing.price is not None:
        gap = target - issued.adjustment - prices.sum() - faces.sum()
        closed = prices[changed].sum() + gap
        if abs(gap) <= _LEEWAY * change and 0 < closed != gap:
            prices[changed] = shared_out(round(closed, 2), prices[changed])
    prices += faces
    if is_new_target:
        return prices, target
    price = round(float(prices.sum()) + issued.adjustment + by_terms, 2)
    return prices, price if price > 0 else float(prices.sum()) or target  # an old discount can exceed all


def _line_prices(
    old: Estimate, rated: Estimate, new: Estimate, base: float
) -> tuple[Floats, np.ndarray, float]:
    """Each line's price less its money, the lines whose effort changed, and by how much in all.

    `base` is the price of `rated`, which is the old scope on the new terms.
    """
    items, pairs = new.plan.items, paired(old.plan.items, new.plan.items)
    old_costs, costs, markup = _costs_and_markup(old, rated, new, base)
    issued, prices, changed = np.zeros(len(items)), np.zeros(len(items)), np.zeros(len(items), dtype=bool)
    faces, spill = face_values(old.plan.items), 0.0
    for j in (j for j, line in enumerate(new.lines) if line.price is not None):
        i, old_cost = pairs.get(j), 0.0
        if i is not None:
            issued[j], old_cost = (old.lines[i].price or 0) - faces[i], old_costs[i]
        if i is not None and old.lines[i].price and _work(old.plan.items[i]) == _work(items[j]):
            if faces[i] and not old_cost:  # money that had to bear a margin or a discount, in proportion
                issued[j] *= (items[j].money or 0) / faces[i]
            prices[j] = issued[j]
            spill += costs[j] - old_cost
        else:
            prices[j], changed[j] = _changed_price(issued[j], old_cost, costs[j], markup), True
    # One part of a project moves the costs of the unchanged ones too, and is charged for that spill.
    parts = changed & np.array([bool(item.values) and not item.effort for item in items])
    if new.whole and prices[parts].any():
        prices[parts] *= max(1 + markup * spill / prices[parts].sum(), _LEEWAY)
    prices[changed] = [quotable(price) for price in prices[changed]]
    return prices, changed, float(np.abs(prices - issued).sum())


def _changed_price(issued: float, old_cost: float, cost: float, markup: float) -> float:
    """In step with its cost. Of a risk that became certain, the other lines carry the expected part."""
    return issued * cost / old_cost if issued > 0 and old_cost else (markup or 1) * max(cost - old_cost, 0)


def _costs_and_markup(
    old: Estimate, rated: Estimate, new: Estimate, base: float
) -> tuple[Floats, Floats, float]:
    """The expected cost of each old and each new line's effort, at one rate, and price ÷ cost."""
    was, now = (np.array([line.expected for line in each.lines]) for each in (rated, new))
    rate = sharing_rate(_quote(old), was.sum(), new.costing, new.unit)
    rate = rate or sharing_rate(_quote(new), now.sum(), new.costing, new.unit)
    certain = [item.chance == 1 for item in rated.plan.items]
    markup = _markup(base, face_values(old.plan.items), rate * was[certain])
    markup = markup or _markup(_quote(new).price, face_values(new.plan.items), rate * now)
    return rate * was, rate * now, markup


def _markup(price: float, faces: Floats, costs: Floats) -> float:
    """On the cost of effort, since money passes at face value. 0 where no price is left for effort."""
    return max(price - faces.sum(), 0) / costs.sum() if costs.any() else 0.0


def _work(item: Item) -> Item:
    return replace(essence(item), money=None)


def _quote(estimate: Estimate) -> Quote:
    assert estimate.quote
    return estimate.quote
