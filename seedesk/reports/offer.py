"""The list of all that a client may see. The client's document is made from an `Offer` and nothing else."""

import math
from dataclasses import dataclass
from datetime import date

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import rounded
from seedesk.common.messages import say
from seedesk.estimates.changes import Amount, Change, LineChange
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import Revision
from seedesk.forecast.forecast import Basis
from seedesk.plans.items import Item, item_names
from seedesk.reports.content import Report
from seedesk.reports.options import DocumentOptions
from seedesk.wording.answers import value_words
from seedesk.wording.display import Display
from seedesk.wording.tables import Number


@dataclass(frozen=True)
class Quantity:
    figure: Number
    ends: tuple[Number, Number] | None
    unit: str


@dataclass(frozen=True)
class OfferedLine:
    name: str
    group: str
    price: float | None
    effort: Quantity | None


@dataclass(frozen=True)
class ChangedLine:
    name: str
    what: str
    old: float
    new: float


@dataclass(frozen=True)
class OfferedChange:
    """In price, or else in effort as it was shown to the client."""

    since: int
    is_price: bool
    unit: str
    old: float
    new: float
    lines: tuple[ChangedLine, ...]
    by_scope: float | None
    """None beside an override, and then the lines' figures are 0."""
    adjustments: tuple[float, float]
    """The part of the old price and of the new that is on no line."""
    old_finish: date | None
    """At P80, as the earlier revision offered it."""


@dataclass(frozen=True)
class Offer:
    cover: Report
    """The title, the parties, the date, the revision and the logo."""
    scope: str
    exclusions: str
    level: float
    price: float | None
    adjustment: float
    """The part of the price that is on no line."""
    currency: str
    effort: Quantity | None
    """Beside a price, only if the user ticked it."""
    is_median: bool
    lines: tuple[OfferedLine, ...]
    dates: tuple[date, date] | None
    """The start, and the finish at P80."""
    duration: Quantity | None
    with_method: bool
    share_held: float | None
    on_reference: bool
    """Whether the range rests on reference figures, for which the firm has no track record."""
    change: OfferedChange | None


def offer_of(
    estimate: Estimate,
    revision: Revision | None,
    options: DocumentOptions,
    share_held: float | None,
    change: OfferedChange | None = None,
) -> Offer:
    """An override stands alone: the median, or lines that add up to it, would give away the contingency."""
    display, override = Display.of(estimate), revision.override if revision else None
    quote, start = estimate.quote, estimate.plan.schedule.start
    if not (quote or override or estimate.effort.median or change):
        raise SeedeskError(say("client.nothing"))
    effort = _quantity(display, estimate.effort.median, estimate.ends)
    if override is not None:
        effort = Quantity(display.actual(override), effort.ends if options.with_range else None, display.unit)
    is_median, duration = override is None and not quote, None
    if (calendar := estimate.duration) and calendar.unit and is_median and not estimate.dates:
        forecast = calendar.forecast
        duration = _quantity(Display(calendar.unit), forecast.median, forecast.interval(estimate.level))
    on_reference = estimate.effort.basis_at(estimate.level) == Basis.REFERENCE
    kind = "client.change-request" if change else "client.quotation" if quote else "client.kind"
    return Offer(
        cover=options.blank_report(say(kind), revision.number if revision else None),
        scope=options.scope,
        exclusions=options.exclusions,
        level=estimate.level,
        price=quote.price if quote else None,
        adjustment=quote.adjustment if quote else 0.0,
        currency=estimate.costing.currency if quote else "",
        effort=effort if options.with_range or not quote else None,
        is_median=is_median,
        lines=_lines(estimate, with_efforts=is_median) if estimate.is_plan else (),
        dates=(start, estimate.dates.p80) if start and estimate.dates else None,
        duration=duration,
        with_method=options.with_method,
        share_held=share_held if options.with_method and not on_reference else None,
        on_reference=on_reference,
        change=change,
    )


def offered_change(
    change: Change, before: Revision, estimate: Estimate, override: float | None
) -> OfferedChange:
    """A risk counts as no line, so one that became certain was added."""
    display = Display.of(estimate)
    stands_alone = not change.is_price and (override or before.override) is not None

    def amount(of: Amount, override: float | None = None) -> float:
        if change.is_price:
            return of.money
        return display.shown(override) if override else rounded(display.shown(of.effort))

    def figure(item: Item | None, of: Amount) -> float:
        return amount(of) if item and not stands_alone else 0.0

    lines = []
    for line in change.lines:
        was, now = _if_offered(line.before, line.old.effort), _if_offered(line.after, line.new.effort)
        if line.edited and (item := now or was):
            name = item.name or say("client.unnamed")
            lines.append(
                ChangedLine(name, _what(line, was, now), figure(was, line.old), figure(now, line.new))
            )
    old, new = amount(change.old, before.override), amount(change.new, override)
    by_scope = None if stands_alone else new - amount(change.new - change.by_scope)
    # Where nothing that the client can see has moved, the edit was to something that is not theirs to see.
    seen = (line for line in lines if line.old != line.new or line.what != say("client.revised"))
    finish = before.estimate.dates.p80 if before.estimate.dates else None
    return OfferedChange(
        change.since,
        change.is_price,
        display.unit,
        old,
        new,
        tuple(seen),
        by_scope,
        change.adjustments,
        finish,
    )


def _what(line: LineChange, was: Item | None, now: Item | None) -> str:
    if not (was and now):
        return say("changes.added" if now else "changes.removed")
    values = ((name, was.values.get(name), now.values.get(name)) for name in line.scope_inputs)
    edits = (
        say("issuing.change", what=name, was=value_words(a), now=value_words(b)) for name, a, b in values
    )
    return "; ".join(edits) or say("client.revised")


def _if_offered(item: Item | None, median: float) -> Item | None:
    """Never a risk, nor a line with only a name."""
    return item if item and item.chance == 1 and (median or item.effort or item.money is not None) else None


def _lines(estimate: Estimate, with_efforts: bool) -> tuple[OfferedLine, ...]:
    display, items = Display.of(estimate), estimate.plan.items
    if not estimate.lines:  # issued in a project file of format 1
        return tuple(OfferedLine(name, "", None, None) for name in item_names(items))
    offered = [
        pair for pair in zip(items, estimate.lines, strict=True) if _if_offered(pair[0], pair[1].median)
    ]
    offered = [pair for pair in offered if estimate.quote or not pair[0].is_only_money]
    # Named by their places among these, so that no gap shows where a risk stands.
    names = item_names([item for item, _ in offered])
    return tuple(
        OfferedLine(
            name,
            item.group,
            line.price,
            _quantity(display, line.median, line.ends) if with_efforts and line.median else None,
        )
        for name, (item, line) in zip(names, offered, strict=True)
    )


def _quantity(display: Display, median: float, ends: tuple[float, float] | None) -> Quantity:
    if not (ends and ends[0] < ends[1] < math.inf):
        return Quantity(display.effort(median), None, display.unit)
    return Quantity(display.effort(median), (display.effort(ends[0]), display.effort(ends[1])), display.unit)
