"""A plan's price, bridge, phases, roles and dates in sentences and tables."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from seedesk.common.figures import exact, rounded, significant
from seedesk.common.messages import message, say
from seedesk.common.region import region
from seedesk.estimates.estimate import Bridge, Estimate
from seedesk.history.notices import Notice
from seedesk.plans.splits import Part
from seedesk.wording.answers import inputs_words, sentences
from seedesk.wording.display import Display
from seedesk.wording.tables import Cell, Number, Table, given, given_share, share


def price_line(estimate: Estimate, under_way: bool = False, loss_now: float | None = None) -> str:
    """Price £340,000 · expected margin 28% · chance of a loss 4%. Empty with no price.

    `loss_now` is the latest update's chance of a loss, where that update is of this very plan.
    """
    if not (quote := estimate.quote):
        return ""
    price = Display.of(estimate).price(quote.price)
    if quote.margin is None or quote.loss_chance is None:
        return say("bids.price-only", price=price)
    key, loss = "bids.price-before" if under_way else "bids.price", quote.loss_chance
    if loss_now is not None:
        key, loss = "bids.price-now", loss_now
    return say(key, price=price, margin=share(quote.margin), loss=simulated_chance(loss))


def currency_notices(estimate: Estimate) -> list[Notice]:
    """For a price that is about to go to a client."""
    is_bare = estimate.quote and not estimate.costing.currency
    return [Notice("no-currency", message("bids.no-currency"))] if is_bare else []


def simulated_chance(chance: float) -> str:
    """A simulation never shows that something is impossible or certain."""
    if not 0.01 <= round(chance, 2) <= 0.99:
        return say("bids.under" if chance < 0.5 else "bids.over", share=0.01 if chance < 0.5 else 0.99)
    return share(chance).text


def bridge_table(estimate: Estimate) -> Table | None:
    """Base + named risks + contingency = bid, and on to the price. The figures on show add up."""
    display, bridge, quote = Display.of(estimate), estimate.bridge, estimate.quote
    if bridge is None:
        return None
    headers = [say("bids.bridge.step"), display.titled(say("display.effort"))]
    names = [say(f"bids.bridge.{step}") for step in ("base", "risks", "contingency", "bid")]
    efforts = _steps(bridge, display.shown, rounded, given)
    rows: list[list[Cell]] = [[name, effort] for name, effort in zip(names, efforts, strict=True)]
    if quote and (cost := quote.cost_bridge):
        headers.append(say("bids.bridge.cost"))
        costs = _steps(cost, float, significant, display.price)
        for row, money in zip(rows, costs, strict=True):
            row.append(money)
        profit = display.price(quote.price - costs[3].shown, quote.price - cost.bid)
        rows += [
            [say("bids.bridge.profit"), "", profit],
            [say("bids.bridge.price"), "", display.price(quote.price)],
        ]
    return Table(say("bids.bridge.title"), headers, rows)


def _steps(
    bridge: Bridge,
    in_unit: Callable[[float], float],
    as_elsewhere: Callable[[float], float],
    written: Callable[[float], Number],
) -> list[Number]:
    """The bid and the risks read as elsewhere. The contingency, or else the base, takes the rounding."""
    values = [*map(in_unit, (bridge.base, bridge.risks, bridge.contingency, bridge.bid))]
    base, risks, contingency, bid = map(as_elsewhere, values)
    base = min(base, bid - risks) if contingency else bid - risks
    shown = (round(each, 9) for each in (base, risks, bid - risks - base, bid))
    return [Number(value, written(each).text, each) for value, each in zip(values, shown, strict=True)]


def parts_table(estimate: Estimate, parts: Sequence[Part], kind: str) -> Table:
    """`kind` is "phases" or "roles". They divide the effort that is bid."""
    display = Display.of(estimate)
    ends = estimate.dates.phase_ends if estimate.dates and kind == "phases" else ()
    bid = estimate.bridge.bid if estimate.bridge else estimate.effort.median
    headers = [say(f"bids.{kind}.one"), say("bids.share"), display.titled(say("bids.bid-effort"))]
    whole = display.shown(bid)
    efforts = _adding_up(rounded(whole), parts, 10.0 ** (math.floor(math.log10(whole or 1)) - 2))
    rows: list[list[Cell]] = [
        [
            part.name,
            replace(given_share(percent / 100), value=part.share),
            Number(part.share * whole, exact(effort)),
        ]
        for part, percent, effort in zip(parts, percents_of(parts), efforts, strict=True)
    ]
    if ends and len(ends) == len(rows):
        headers.append(say("bids.phases.ends"))
        rows = [[*row, region().day(end)] for row, end in zip(rows, ends, strict=True)]
    return Table(say(f"bids.{kind}.title"), headers, rows)


def percents_of(parts: Sequence[Part]) -> list[float]:
    """Their shares, in tenths of a percent that add up to 100."""
    return _adding_up(100, parts, 0.1)


def _adding_up(whole: float, parts: Sequence[Part], step: float) -> list[float]:
    """The largest remainder method: it keeps the whole, and rounds as few parts as it can the wrong way."""
    steps = [whole * part.share / step for part in parts]
    counts = [math.floor(each) for each in steps]
    nearest = sorted(range(len(parts)), key=lambda i: counts[i] - steps[i])
    for i in nearest[: round(sum(steps)) - sum(counts)]:
        counts[i] += 1
    return [round(count * step, 9) for count in counts]


def whole_sentence(estimate: Estimate) -> str:
    return say("bids.whole", inputs=inputs_words(estimate.whole)) if estimate.whole else ""


def dates_line(estimate: Estimate) -> str:
    """Finish: 3 May (P50), 2 June (P80) · chance of meeting the deadline 72%. Empty with no dates."""
    if not (dates := estimate.dates):
        return ""
    if dates.deadline_chance is None:
        return say("bids.finish", p50=dates.p50, p80=dates.p80)
    return say(
        "bids.finish-deadline", p50=dates.p50, p80=dates.p80, chance=simulated_chance(dates.deadline_chance)
    )


def pace_sentences(estimate: Estimate) -> str:
    """What the dates rest on, and the team that the deadline needs."""
    if not (dates := estimate.dates):
        return ""
    schedule, display = estimate.plan.schedule, Display.of(estimate)
    key = "bids.by-throughput" if dates.until else "bids.by-people"
    pace = say(key, weekly=display.words(dates.weekly), tasks=dates.tasks, day=dates.until)
    if dates.updated:
        pace = sentences(say("bids.updated", day=dates.updated), pace if dates.weekly else "")
    elif spent := sum(item.spent for item in estimate.plan.items):
        pace = sentences(pace, say("bids.spent", spent=display.actual_words(spent)))
    if dates.load:
        key = "bids.small-tasks" if dates.load > dates.left else "bids.large-tasks"
        left, load = display.words(dates.left), display.words(dates.load)
        pace = sentences(pace, say(key, left=left, load=load, weeks=dates.load / dates.weekly))
    if dates.people_needed is None or not dates.people:
        return pace
    needed = math.ceil(dates.people_needed * 10 - 1e-6) / 10
    key, times = "bids.pace-needed" if dates.until else "bids.team", dates.people_needed / dates.people
    return sentences(pace, say(key, deadline=schedule.deadline, needed=needed, times=times))


def phases_sentence(estimate: Estimate) -> str:
    pairs = zip(estimate.phases, estimate.dates.phase_ends if estimate.dates else (), strict=False)
    ends = [say("bids.phase-end", phase=phase.name, day=day) for phase, day in pairs]
    return say("bids.phases-end", ends=ends) if ends else ""


def cut_sentences(estimate: Estimate) -> str:
    """The first 31 lines fit in 400 hours, at 80%."""
    cut, plan, level, parts = estimate.cut, estimate.plan, estimate.level, []

    def key(limit: str, count: int) -> str:
        return f"bids.{limit}.{'none' if not count else 'all' if count == len(plan.items) else 'some'}"

    if cut.in_budget is not None and plan.budget:
        budget = Display.of(estimate).actual_words(plan.budget)
        parts.append(say(key("in-budget", cut.in_budget), count=cut.in_budget, budget=budget, level=level))
    if cut.by_deadline is not None and not plan.one_project:
        count = cut.by_deadline
        parts.append(say(key("by-deadline", count), count=count, day=plan.schedule.deadline, level=level))
    return sentences(*parts)
