"""Working out an estimate: the one place where that happens."""

import math
from dataclasses import replace

import numpy as np

from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.common.version import __version__
from seedesk.estimates import pricing
from seedesk.estimates.cautions import item_cautions, notices_of_item, plan_notices
from seedesk.estimates.dates import is_one_project, with_dates
from seedesk.estimates.estimate import Estimate, Line, Provenance, Quote, Subtotal
from seedesk.estimates.own_figure import stale_figures
from seedesk.forecast.duration import duration
from seedesk.forecast.forecast import Basis, Forecast
from seedesk.forecast.lines import LineDraws
from seedesk.forecast.uncertain_inputs import forecast_items, triangular
from seedesk.forecast.under_way import draw_final
from seedesk.history.notices import Notice
from seedesk.models.levels import too_short, usable_level
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item, require
from seedesk.plans.plan import Plan
from seedesk.plans.splits import blended, parts_of
from seedesk.plans.updates import LineStatus


def estimate_of(
    model: Model, work: Item | Plan, wanted: float, costing: Costing, progress: Progress = unwatched
) -> Estimate:
    if isinstance(work, Plan):
        draws = plan_draws(model, work, progress)
        return with_dates(model, undated_estimate(model, draws, wanted, costing), draws)
    effort = forecast_items(model, [work], progress).row(0)
    outline = _outline(model, Plan(work.name, (work,)), effort, wanted, costing)
    rescaled, stale = stale_figures(model, [work]).get(0, (None, None))
    return replace(
        outline,
        is_plan=False,
        lines=(Line(effort.median, _bounded(*outline.ends), rescaled=rescaled),),
        duration=duration(model, effort),
        notices=_with_model_notices(
            model, wanted, [*filter(None, [stale]), *notices_of_item(model, outline)]
        ),
    )


def plan_draws(model: Model, plan: Plan, progress: Progress) -> LineDraws:
    """A line that is under way has more to come than it has spent."""
    require(bool(plan.items), "nothing-to-add")
    draws = draw_final(model, plan, [LineStatus(item.spent) for item in plan.items], progress)
    return replace(draws, plan=plan)


def undated_estimate(model: Model, draws: LineDraws, wanted: float, costing: Costing) -> Estimate:
    effort, whole = draws.forecast(), draws.modelled.whole if draws.modelled else None
    outline, bridge = (
        _outline(model, draws.plan, effort, wanted, costing),
        pricing.effort_bridge(draws, effort),
    )
    quote = pricing.quote_of(draws, draws.plan.pricing, bridge, outline.costing, outline.unit)
    lines = _lines(model, outline, draws, quote)
    return replace(
        outline,
        lines=lines,
        duration=duration(model, effort) if is_one_project(draws) and effort.median > 0 else None,
        notices=_with_model_notices(model, wanted, plan_notices(model, outline, lines, whole, costing)),
        shared_error=draws.shared_error,
        whole=whole,
        subtotals=subtotals_of(draws, lines, outline.level),
        bridge=bridge,
        quote=quote,
    )


def _with_model_notices(model: Model, wanted: float, notices: list[Notice]) -> tuple[Notice, ...]:
    short = [] if usable_level(model, wanted) == wanted else [too_short(model, wanted)]
    return *short, *notices, *model.notices


def _outline(model: Model, plan: Plan, effort: Forecast[float], wanted: float, costing: Costing) -> Estimate:
    history, level = model.history, usable_level(model, wanted)
    phases, roles = parts_of(plan, history, costing)
    on_reference = model.on_reference or effort.basis == Basis.REFERENCE
    method = say("reference.method") if on_reference else model.choice.learner.title
    made = Provenance(method, model.sample.distinct, model.choice.seed, __version__, history.items)
    return Estimate(
        plan, True, history.unit, blended(costing, roles), level, effort, made, phases=phases, roles=roles
    )


def _lines(model: Model, outline: Estimate, draws: LineDraws, quote: Quote | None) -> tuple[Line, ...]:
    items, level, modelled = outline.plan.items, outline.level, draws.modelled
    figures = np.zeros((3, len(items)))
    if own := [i for i, item in enumerate(items) if item.effort]:
        low, likely, high = np.array([items[i].effort for i in own], dtype=float).T
        figures[:, own] = triangular(low, likely, high, 0.5 + level * np.array([[0], [-0.5], [0.5]]))
    cautions: dict[int, list[Notice]] = {}
    if modelled:
        rows = modelled.rows.tolist()
        figures[:, rows] = modelled.lines.median, *modelled.lines.interval(level)
        # A part of a project is smaller than any in the history, which is nothing unusual.
        if not modelled.whole:
            found = item_cautions(model, [items[i] for i in rows], figures[2, rows], level)
            cautions = dict(zip(rows, found, strict=True))
    stale = stale_figures(model, items)
    rate = pricing.cost_rate(draws, outline.costing, outline.unit)
    costs = None if rate is None else rate * draws.means + pricing.expected_money(items)
    prices = (
        pricing.line_prices(draws, quote, outline.costing, outline.unit) if quote else [None] * len(items)
    )
    shares, means = draws.risk_shares().tolist(), draws.means.tolist()
    return tuple(
        Line(
            median,
            _bounded(low, high),
            shares[i],
            stale[i][0] if i in stale else None,
            means[i],
            None if costs is None else float(costs[i]),
            prices[i],
            (stale[i][1], *cautions.get(i, ())) if i in stale else tuple(cautions.get(i, ())),
        )
        for i, (median, low, high) in enumerate(figures.T.tolist())
    )


def subtotals_of(draws: LineDraws, lines: tuple[Line, ...], level: float) -> tuple[Subtotal, ...]:
    groups, subtotals = np.array([item.group for item in draws.plan.items], dtype=object), []
    for group in dict.fromkeys(filter(None, groups)):
        forecast, own = draws.forecast(groups == group), [lines[i] for i in np.flatnonzero(groups == group)]
        cost, price = _sum([line.cost for line in own]), _sum([line.price for line in own])
        risk, ends = sum(line.risk_share for line in own), _bounded(*forecast.interval(level))
        subtotals.append(Subtotal(group, forecast.median, ends, risk, cost, price))
    return tuple(subtotals)


def _sum(amounts: list[float | None]) -> float | None:
    return None if amounts.count(None) == len(amounts) else sum(filter(None, amounts))


def _bounded(low: float, high: float) -> tuple[float, float] | None:
    return (low, high) if math.isfinite(high) else None
