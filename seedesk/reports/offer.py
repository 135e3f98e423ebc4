"""The list of all that a client may see. The client's document is made from an `Offer` and nothing else."""

import math
from dataclasses import dataclass
from datetime import date

from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import Revision
from seedesk.plans.items import item_names
from seedesk.reports.options import DocumentOptions
from seedesk.wording.display import Display
from seedesk.wording.tables import Number


@dataclass(frozen=True)
class Quantity:
    figure: Number
    ends: tuple[Number, Number] | None
    unit: str


@dataclass(frozen=True)
class Offer:
    title: str
    author: str
    client: str
    day: date
    revision: int | None
    scope: str
    exclusions: str
    level: float
    effort: Quantity
    is_median: bool
    lines: dict[int, tuple[str, Quantity | None]]
    """Of a plan, by number: the name, and the effort unless the total was overridden."""
    duration: Quantity | None
    with_method: bool
    share_held: float | None


def offer_of(
    estimate: Estimate, revision: Revision | None, options: DocumentOptions, share_held: float | None
) -> Offer:
    """An override stands alone: the median, or lines that add up to it, would give away the contingency."""
    display, override = Display.of(estimate), revision.override if revision else None
    effort = _quantity(display, estimate.effort.median, estimate.ends)
    figures = [_quantity(display, line.median, line.ends) for line in estimate.lines]
    if override is not None:
        effort = Quantity(display.actual(override), effort.ends if options.with_range else None, display.unit)
        figures = []
    names = item_names(estimate.plan.items) if estimate.is_plan else []
    duration = None
    if (calendar := estimate.duration) and calendar.unit and override is None:
        forecast = calendar.forecast
        duration = _quantity(Display(calendar.unit), forecast.median, forecast.interval(estimate.level))
    return Offer(
        title=options.title,
        author=options.author,
        client=options.client,
        day=options.day,
        revision=revision.number if revision else None,
        scope=options.scope,
        exclusions=options.exclusions,
        level=estimate.level,
        effort=effort,
        is_median=override is None,
        lines={i + 1: (name, figures[i] if figures else None) for i, name in enumerate(names)},
        duration=duration,
        with_method=options.with_method,
        share_held=share_held if options.with_method else None,
    )


def _quantity(display: Display, median: float, ends: tuple[float, float] | None) -> Quantity:
    bounded = (display.effort(ends[0]), display.effort(ends[1])) if ends and math.isfinite(ends[1]) else None
    return Quantity(display.effort(median), bounded, display.unit)
