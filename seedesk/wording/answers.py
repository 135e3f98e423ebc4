"""An estimate in sentences."""

import math
from collections.abc import Sequence

import pandas as pd

from seedesk.common.figures import entered
from seedesk.common.messages import Message, message, say
from seedesk.conformal.ranks import projects_needed
from seedesk.estimates.estimate import Estimate, Line, Subtotal
from seedesk.forecast.duration import Duration
from seedesk.forecast.forecast import Basis, range_percents
from seedesk.history.notices import Notice
from seedesk.models.levels import BAND_LEVELS
from seedesk.models.model import FEWEST_PROJECTS, Model
from seedesk.plans.items import Item
from seedesk.wording.display import Display
from seedesk.wording.reference import take_over


def sentences(*parts: Message | str) -> str:
    """Whole sentences as a paragraph, without the empty ones."""
    return " ".join(map(str, filter(None, parts)))


def first_notices(notices: Sequence[Notice], most: int) -> list[Notice]:
    """The first few, and one that counts the rest."""
    if (more := len(notices) - most) > 1:
        return [*notices[:most], Notice("more", message("answers.more-notes", count=more))]
    return list(notices)


def median_sentence(estimate: Estimate) -> str:
    effort = Display.of(estimate).words(estimate.effort.median)
    return say("answers.median-total" if estimate.is_plan else "answers.median", effort=effort)


def range_sentence(estimate: Estimate) -> str:
    if math.isinf(estimate.ends[1]):
        return say("answers.unbounded", level=estimate.level)
    return say("answers.range", level=estimate.level, span=Display.of(estimate).span(*estimate.ends, False))


def promise(estimate: Estimate) -> str:
    """What stands behind the range."""
    (low, high), made = range_percents(estimate.level), estimate.provenance
    basis = estimate.effort.basis_at(estimate.level)
    if basis == Basis.REFERENCE:
        unlike = made.past >= FEWEST_PROJECTS and not estimate.effort.own_level
        source = "unlike" if unlike else made.items if made.past else "reference"
        return say(f"reference.promise.{source}", low=low, high=high, count=made.past)
    if made.past < FEWEST_PROJECTS and basis == Basis.SIMULATED:
        return say("reference.promise.own-hours", low=low, high=high)
    key = f"answers.promise.{basis}.{made.items}"
    return say(key, low=low, high=high, level=estimate.level, past=made.past)


def next_level(model: Model, shown: float = 0.8) -> str:
    """For a short history: what the next band would take."""
    if model.choice.reference:
        return take_over(model, shown)
    level = next((level for level in BAND_LEVELS if not model.supports(level)), None)
    if level is None:
        return ""
    return say("answers.next-level", level=level, count=projects_needed(level) - model.predictor.scores)


def with_cost(display: Display, effort: float) -> str:
    """4,200 hours (€400,000)"""
    words = display.words(effort)
    return say("answers.with-cost", effort=words, cost=display.cost(effort)) if display.priced else words


def cost_words(estimate: Estimate) -> str:
    """Empty without a rate."""
    display, (low, high) = Display.of(estimate), estimate.ends
    if any(item.money for item in estimate.plan.items) and (cost := estimate.expected_cost):
        return say("bids.expected-cost", cost=display.money(cost))
    if not display.priced:
        return ""
    key = "answers.cost-range" if math.isfinite(high) else "answers.cost"
    return say(
        key, median=display.cost(estimate.effort.median), low=display.cost(low), high=display.cost(high)
    )


def duration_figures(duration: Duration, level: float) -> tuple[str, str]:
    """The median, and the range."""
    display, median = Display(duration.unit), duration.forecast.median
    words = (
        display.words(median)
        if duration.unit
        else say("answers.in-column-unit", figure=median, column=duration.column)
    )
    return words, display.span(*duration.forecast.interval(level), False)


def summary(estimate: Estimate) -> str:
    """The line under the answer."""
    display, parts = Display.of(estimate), [cost_words(estimate)]
    if estimate.duration and not estimate.dates:
        median, span = duration_figures(estimate.duration, estimate.level)
        if estimate.duration.unit:
            parts.append(say("answers.duration", median=median, span=span))
        else:
            figures = {"median": estimate.duration.forecast.median, "span": span}
            parts.append(say("answers.bare-duration", column=estimate.duration.column, **figures))
    if estimate.is_plan and math.isfinite(p80 := estimate.effort.percentile(80)):
        # The cost of that effort alone would leave out the money lines.
        has_money = any(item.money for item in estimate.plan.items)
        parts.append(say("answers.p80", budget=display.words(p80) if has_money else with_cost(display, p80)))
    if len(estimate.lines) > 1 and not estimate.whole:
        parts.append(say("answers.sum-of-medians", sum=display.effort(sum_of_medians(estimate))))
    return "  ·  ".join(filter(None, parts))


def sum_of_medians(estimate: Estimate) -> float:
    return sum(
        line.median * item.chance for item, line in zip(estimate.plan.items, estimate.lines, strict=False)
    )


def line_ends(line: Line | Subtotal) -> tuple[float, float]:
    return line.ends or (0.0, math.inf)


def value_words(value: float | str | None) -> str:
    """A driver's value as the user gave it."""
    if value is None or pd.isna(value):
        return say("display.not-known")
    return value if isinstance(value, str) else entered(value)


def input_words(item: Item, name: str) -> str:
    """420, or 420 (300 to 600), or a level."""
    likely, spread = value_words(item.values.get(name)), item.spreads.get(name)
    return say("display.three-points", likely=likely, low=spread[0], high=spread[1]) if spread else likely


def inputs_words(item: Item) -> str:
    """Size: 420; Platform: Web"""
    pairs = (say("answers.input", column=name, value=input_words(item, name)) for name in item.values)
    return "; ".join(pairs) or say("answers.no-inputs")
