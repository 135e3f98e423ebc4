"""From simulated costs to a price, its margin and its chance of a loss, and the price of each line."""

import math
from collections.abc import Sequence

import numpy as np

from seedesk.estimates.estimate import Bridge, Quote
from seedesk.forecast.drawn import Drawn
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.lines import LineDraws
from seedesk.history.drivers import Floats
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Pricing

BID_PERCENTILE = 80
PRICE_DIGITS = 3


def effort_bridge(draws: LineDraws, total: Forecast[float]) -> Bridge | None:
    """None where the history cannot bound P80."""
    base = total if draws.certain.all() else draws.forecast(draws.certain)
    bid = total.percentile(BID_PERCENTILE)
    return _bridge(base.median, float(draws.means[~draws.certain].sum()), bid) if math.isfinite(bid) else None


def cost_rate(draws: LineDraws, costing: Costing, unit: str) -> float | None:
    """None where some effort has no rate."""
    return costing.price(unit) or (None if draws.means.any() else 0.0)


def quote_of(
    draws: LineDraws, pricing: Pricing, bridge: Bridge | None, costing: Costing, unit: str
) -> Quote | None:
    """None until there is a sell rate or a target, and what that needs."""
    expenses = float(expected_money(draws.plan.items).sum())
    rate, sell = cost_rate(draws, costing, unit), costing.for_one(costing.sell, unit)
    cost = None if rate is None else Drawn(rate * draws.totals + draws.money)
    if pricing.price is not None:
        price = pricing.price
    elif cost and pricing.margin is not None:
        price = quotable(cost.mean() / (1 - pricing.margin), expenses)
    elif cost and pricing.loss_chance is not None:
        price = quotable(cost.at(1 - pricing.loss_chance), expenses, up=True)
    elif sell and bridge:
        price = quotable(sell * bridge.bid + expenses, expenses)
    else:
        return None
    if not price or not (draws.means.any() or expenses):
        return None
    if cost is None:
        return Quote(price, expenses)
    cost_bridge = bridge and _cost_bridge(draws, bridge, cost, rate or 0)
    return Quote(price, expenses, cost.mean(), 1 - cost.mean() / price, cost.share_above(price), cost_bridge)


def sharing_rate(quote: Quote, effort: float, costing: Costing, unit: str) -> float:
    """Weighs effort against money lines. With no cost rate, those pass through and effort has the rest."""
    return costing.price(unit) or max(quote.price - quote.expenses, 0) / max(effort, 1e-300)


def line_prices(draws: LineDraws, quote: Quote, costing: Costing, unit: str) -> list[float | None]:
    """Money at face value, and the rest in proportion to the certain lines' expected efforts."""
    faces, efforts = face_values(draws.plan.items), np.where(draws.certain, draws.means, 0)
    costs = faces + efforts * sharing_rate(quote, draws.means.sum(), costing, unit)
    rest = round(quote.price - faces.sum(), 6)
    if efforts.any() and rest > 0:
        prices = faces + shared_out(rest, efforts)
    else:  # there is only money, or the price does not even cover it
        prices = shared_out(quote.price, costs) if costs.any() and rest else faces
    return [price if cost else None for price, cost in zip(prices.tolist(), costs, strict=True)]


def face_values(items: Sequence[Item]) -> Floats:
    """The money of the lines that are certain."""
    return np.array([(item.money or 0) * (item.chance == 1) for item in items], dtype=float)


def shared_out(price: float, weights: Floats) -> Floats:
    """Round sums in proportion to the weights that add up to the price exactly (largest remainder method)."""
    exact = price * weights / weights.sum()
    step = max(10.0 ** math.floor(math.log10(price / np.count_nonzero(weights)) - 2), 1.0)
    prices = np.floor(exact / step) * step
    steps_left = int((price - prices.sum()) / step + 1e-9)
    prices[np.argsort(prices - exact, kind="stable")[:steps_left]] += step
    prices[exact.argmax()] = round(prices[exact.argmax()] + price - prices.sum(), 6)
    return prices


def _cost_bridge(draws: LineDraws, effort: Bridge, cost: Drawn, rate: float) -> Bridge:
    money = expected_money(draws.plan.items)
    certain, risks = float(money[draws.certain].sum()), float(money[~draws.certain].sum())
    # Without a risk in money, the bid's cost is that of the bid's effort to the last digit.
    bid = cost.at(BID_PERCENTILE / 100) if risks else rate * effort.bid + certain
    return _bridge(rate * effort.base + certain, rate * effort.risks + risks, bid)


def _bridge(base: float, risks: float, bid: float) -> Bridge:
    return Bridge(base, risks, max(bid - base - risks, 0.0))


def expected_money(items: Sequence[Item]) -> Floats:
    return np.array([(item.money or 0) * item.chance for item in items], dtype=float)


def quotable(price: float, expenses: float = 0.0, up: bool = False) -> float:
    """Rounded to a figure that one would quote. The digits are the work's, or a licence would drown it."""
    work = abs(round(price - expenses, 6))
    if price <= 0 or not work:
        return round(max(price, 0.0), 2)
    step = max(10.0 ** (math.floor(math.log10(work)) + 1 - PRICE_DIGITS), 1.0)
    return step * (math.ceil(price / step - 1e-6) if up else math.floor(price / step + 0.5))
