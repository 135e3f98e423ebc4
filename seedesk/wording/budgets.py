"""An estimate read as budgets: a chance for a budget, a budget for a chance, and a table of them."""

import math
from dataclasses import dataclass, replace

from seedesk.common.figures import exact, rounded
from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.forecast.forecast import range_percents
from seedesk.wording.answers import sentences, with_cost
from seedesk.wording.display import Display, with_unit
from seedesk.wording.reference import on_reference
from seedesk.wording.tables import Cell, Number, Table, share

_TABLED = (10, 50, 70, 80, 90, 95)
_TYPED_DIGITS = 5


@dataclass(frozen=True)
class Reading:
    sentence: str
    mark: tuple[float, float] | None = None
    """An effort and its chance, to mark on the S-curve."""


def budget_for(estimate: Estimate, percent: float | None) -> Reading:
    if percent is None or not 1 <= percent < 100:
        return Reading(say("budgets.ask-chance"))
    budget = estimate.effort.percentile(percent)
    if not 0 < budget < math.inf:
        lowest, highest = estimate.effort.readable
        return Reading(say("budgets.unsupported", lowest=lowest / 100, highest=highest / 100))
    words = say("budgets.budget", chance=percent / 100, budget=with_cost(Display.of(estimate), budget))
    words = sentences(words, contingency_sentence(estimate, budget), _source(estimate, percent))
    return Reading(words, (budget, percent / 100))


def chance_of(estimate: Estimate, budget: float | None) -> Reading:
    if budget is None or budget <= 0:
        return Reading(say("budgets.ask-budget"))
    chance = estimate.effort.chance_within(budget)
    words = sentences(
        say("budgets.chance", chance=chance), contingency_sentence(estimate, budget, typed=True)
    )
    return Reading(
        sentences(words, _source(estimate, 100 * chance.share)),
        None if chance.limit else (budget, chance.share),
    )


def contingency_sentence(estimate: Estimate, budget: float, typed: bool = False) -> str:
    display, (extra, part) = Display.of(estimate), _contingency(estimate, budget, typed)
    if extra.shown <= 0:
        return say("budgets.not-above-median" if estimate.is_plan else "budgets.no-contingency")
    words = with_unit(extra, display.unit)
    if display.priced:
        whole, median = display.cost(budget), display.cost(estimate.effort.median)
        cost = display.price((round(whole.value) if typed else whole.shown) - median.shown)
        words = say("answers.with-cost", effort=words, cost=cost)
    # A plan has one contingency: the step of its bridge, which leaves out the named risks.
    return say("budgets.above-median" if estimate.is_plan else "budgets.contingency", extra=words, share=part)


def expected_sentence(estimate: Estimate) -> str:
    if (expected := estimate.effort.expected) is None:
        return say("budgets.no-expected")
    return say("budgets.expected", effort=with_cost(Display.of(estimate), expected))


def money_lines_sentence(estimate: Estimate) -> str:
    """Empty unless costs of effort are on show beside a plan that has money lines too."""
    has_money = Display.of(estimate).priced and any(item.money for item in estimate.plan.items)
    return say("budgets.without-money") if has_money else ""


def budgets_table(estimate: Estimate) -> Table:
    """Only the percentiles that the history supports."""
    display = Display.of(estimate)
    headers = [
        say("budgets.columns.percentile"),
        display.titled(say("budgets.columns.budget")),
        display.titled(say("budgets.columns.above" if estimate.is_plan else "budgets.columns.contingency")),
        say("budgets.columns.share"),
    ]
    if display.priced:
        headers.append(say("budgets.columns.cost"))
    rows = []
    for percent in sorted({*_TABLED, *range_percents(estimate.level)}):
        if 0 < (budget := estimate.effort.percentile(percent)) < math.inf:
            extra, part = _contingency(estimate, budget)
            name = say("budgets.median" if percent == 50 else "display.percentile", percent=percent)
            if estimate.effort.own_level and on_reference(estimate.effort, percent):
                name = say("reference.marked", name=name)
            above: list[Cell] = [extra, part] if percent > 50 else ["", ""]
            row: list[Cell] = [name, display.effort(budget), *above, display.cost(budget)]
            rows.append(row[: len(headers)])
    return Table(say("budgets.title"), headers, rows)


def _source(estimate: Estimate, percent: float) -> str:
    return say("reference.this-figure") if on_reference(estimate.effort, percent) else ""


def _contingency(estimate: Estimate, budget: float, typed: bool = False) -> tuple[Number, Number]:
    """What a budget adds to the median, and that as a share of the median.

    Both come from the two figures as the reader sees them, so that the reader's own sum agrees.
    """
    whole, median = map(Display.of(estimate).shown, (budget, estimate.effort.median))
    extra = rounded(whole, _TYPED_DIGITS if typed else 2) - rounded(median)
    part = replace(share(extra / rounded(median)), value=whole / median - 1) if median else share(math.nan)
    return Number(whole - median, exact(extra), extra), part
