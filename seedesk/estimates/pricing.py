"""From simulated costs to a price, its margin and its chance of a loss, and the price of each line."""

import math

import numpy as np

from seedesk.estimates.parts import Bridge, Quote
from seedesk.forecast.drawn import Drawn
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.lines import LineDraws
from seedesk.history.drivers import Floats
from seedesk.plans.costing import Costing

BID_PERCENTILE = 80
PRICE_DIGITS = 3


def effort_bridge(draws: LineDraws, total: Forecast[float]) -> Bridge | None:
    """None where the history cannot bound P80."""
    base = total if draws.certain.all() else draws.forecast(draws.certain)
    bid = total.percentile(BID_PERCENTILE)
    return _bridge(base.median, float(draws.means[~draws.certain].sum()), bid) if math.isfinite(bid) else None


def line_costs(draws: LineDraws, rate: float | None) -> Floats | None:
    """Expected. None where some effort has no rate."""
    if rate is None and draws.means.any():
        return None
    return (rate or 0) * draws.means + _expected_money(draws)


def quote_of(draws: LineDraws, bridge: Bridge | None, costing: Costing, unit: str) -> Quote | None:
    """None until there is a sell rate or a target, and what that needs."""
    pricing, expenses = draws.plan.pricing, float(_expected_money(draws).sum())
    rate, sell = costing.price(unit), costing.sell_price(unit)
    cost = None if line_costs(draws, rate) is None else Drawn((rate or 0) * draws.totals + draws.money)
    if pricing.price is not None:
        price = pricing.price
    elif cost and pricing.margin is not None:
        price = _rounded(cost.mean() / (1 - pricing.margin))
    elif cost and pricing.loss_chance is not None:
        price = _rounded(cost.at(1 - pricing.loss_chance), up=True)
    elif sell and bridge:
        price = _rounded(sell * bridge.bid + expenses)
    else:
        return None
    if not price or not (draws.means.any() or expenses):
        return None
    if cost is None:
        return Quote(price, expenses)
    margin, loss_chance = 1 - cost.mean() / price, cost.share_above(price)
    return Quote(
        price,
        expenses,
        cost.mean(),
        margin,
        loss_chance,
        bridge and _cost_bridge(draws, bridge, cost, rate or 0),
    )


def line_prices(draws: LineDraws, quote: Quote, costing: Costing, unit: str) -> list[float | None]:
    """In proportion to the certain lines' expected costs, and adding up to the price exactly."""
    # With no rate at all, the money lines pass through and the effort carries the rest.
    rate = costing.price(unit) or max(quote.price - quote.expenses, 0) / max(draws.means.sum(), 1e-300)
    costs = rate * draws.means + _expected_money(draws)
    priced = draws.certain & (costs > 0)
    if not priced.any():
        return [None] * len(costs)
    exact = quote.price * np.where(priced, costs, 0) / costs[priced].sum()
    step = max(10.0 ** math.floor(math.log10(quote.price / priced.sum()) - 2), 1.0)
    prices = np.floor(exact / step) * step
    # The largest remainders get one step more, and the largest line whatever is left of a step.
    prices[np.argsort(prices - exact, kind="stable")[: int((quote.price - prices.sum()) / step + 1e-9)]] += (
        step
    )
    prices[exact.argmax()] = round(prices[exact.argmax()] + quote.price - prices.sum(), 6)
    return [price if has else None for price, has in zip(prices.tolist(), priced, strict=True)]


def _cost_bridge(draws: LineDraws, effort: Bridge, cost: Drawn, rate: float) -> Bridge:
    money = _expected_money(draws)
    certain, risks = float(money[draws.certain].sum()), float(money[~draws.certain].sum())
    # Without a risk in money, the bid's cost is that of the bid's effort to the last digit.
    bid = cost.at(BID_PERCENTILE / 100) if risks else rate * effort.bid + certain
    return _bridge(rate * effort.base + certain, rate * effort.risks + risks, bid)


def _bridge(base: float, risks: float, bid: float) -> Bridge:
    return Bridge(base, risks, max(bid - base - risks, 0.0))


def _expected_money(draws: LineDraws) -> Floats:
    return np.array([(item.money or 0) * item.chance for item in draws.plan.items], dtype=float)


def _rounded(price: float, up: bool = False) -> float:
    """To a figure that one would quote."""
    if price <= 0:
        return 0.0
    step = max(10.0 ** (math.floor(math.log10(price)) + 1 - PRICE_DIGITS), 1.0)
    return step * (math.ceil(price / step - 1e-6) if up else math.floor(price / step + 0.5))
