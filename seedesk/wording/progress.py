"""Where a job stands, in sentences and as a table."""

import math

from seedesk.common.figures import figure, rounded
from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate, Line
from seedesk.estimates.issued import SavedEstimate
from seedesk.estimates.standing import Standing
from seedesk.forecast.forecast import Basis
from seedesk.plans.items import item_name
from seedesk.plans.updates import LineStatus
from seedesk.wording.answers import sentences
from seedesk.wording.bids import simulated_chance
from seedesk.wording.display import Display
from seedesk.wording.revisions import bid_words
from seedesk.wording.tables import Cell, Table


def headline(standing: Standing, display: Display) -> str:
    effort, level = standing.effort, standing.level
    if _is_known(standing):
        return say("updates.all-finished", effort=display.actual_words(standing.update.spent))
    span = display.span(*effort.interval(level), unit=False)
    return say("updates.final", median=display.words(effort.median), level=level, span=span)


def findings(job: SavedEstimate, standing: Standing) -> list[str]:
    """What is left, then the bid, the cost, the dates and earned value, each where it is known."""
    revision = job.revisions[standing.revision - 1]
    display, bid = Display.of(revision.estimate), bid_words(revision)
    if _is_known(standing):
        return _outcome(standing, display, bid)
    spent, level, found = standing.update.spent, standing.level, []
    low, high = standing.effort.interval(level)
    if standing.left_of(high) > 1e-6 * spent:
        left, lower, upper = (_left(standing, each, display) for each in (standing.effort.median, low, high))
        span = say("display.span", low=lower, high=upper) if math.isfinite(high) else display.span(low, high)
        found.append(say("updates.left", spent=display.actual_words(spent), left=left, span=span))
    found.append(_chance("within", standing.within_bid, bid=bid))
    if standing.cost:
        median, least, most = map(display.money, standing.cost)
        cost = say("updates.cost", median=median, low=least, high=most)
        found.append(sentences(cost, _chance("loss", standing.loss_chance)))
    if standing.finish:
        found.append(say("updates.finish", p50=standing.finish[0], p80=standing.finish[1]))
        found.append(_chance("deadline", standing.deadline_chance))
    if standing.earned_value:
        found.append(say("updates.earned-value", effort=display.words(standing.earned_value)))
    if unbooked := sum(status.unbooked for status in standing.update.statuses):
        found.append(say("updates.unbooked", count=unbooked))
    if standing.effort.basis_at(level) == Basis.REFERENCE:
        found.append(say("updates.reference"))
    return [*filter(None, found)]


def _is_known(standing: Standing) -> bool:
    """Whether no effort is left to forecast. A sum of money needs no tick."""
    pairs = zip(standing.update.items, standing.update.statuses, strict=True)
    return any(status.finished for status in standing.update.statuses) and all(
        (status.finished and not status.unbooked) or (item.is_only_money and item.chance == 1)
        for item, status in pairs
    )


def _outcome(standing: Standing, display: Display, bid: str) -> list[str]:
    """The findings of a job with no effort left: facts, in place of ranges and chances."""
    side = "stayed-within" if standing.within_bid > 0.5 else "went-over"
    found = [say(f"updates.{side}", bid=bid)]
    if standing.cost:
        cost = display.price(round(standing.cost[0]))
        loss = say("updates.made-a-loss") if (standing.loss_chance or 0) > 0.5 else ""
        found.append(sentences(say("updates.known-cost", cost=cost), loss))
    if standing.finish:
        found.append(say("updates.done-by", day=standing.finish[0]))
    return found


def _left(standing: Standing, final: float, display: Display) -> str:
    """The final effort on show less what is spent, unless its rounding would swamp what is left."""
    left, on_show = standing.left_of(final), standing.left_of(display.typed(rounded(display.shown(final))))
    is_estimated = any(status.unbooked for status in standing.update.statuses)  # so no sum on show adds up
    if is_estimated or not math.isclose(left, on_show, rel_tol=0.15):
        return display.effort(left).text
    return figure(shown := display.shown(on_show), max(len(f"{shown:.0f}"), 2))


def _chance(key: str, chance: float | None, **more: str) -> str:
    return "" if chance is None else say(f"updates.{key}", chance=simulated_chance(chance), **more)


def stage_word(status: LineStatus, chance: float = 1) -> str:
    if status.finished:
        return say("updates.stage.dropped" if status.is_dropped else "updates.stage.finished")
    if chance < 1 and not status.spent:
        return say("updates.stage.risk", chance=chance)
    return say(
        "updates.stage.running" if status.spent or status.done or status.begun else "updates.stage.open"
    )


def issued_figure(issued: Estimate, i: int, display: Display) -> Cell:
    """A line's median in the revision, or a word for one that is not in it."""
    if i >= len(issued.plan.items):
        return say("updates.added")
    return display.effort(issued.lines[i].median) if issued.lines and issued.lines[i].median else ""


def final_figure(status: LineStatus, line: Line, display: Display) -> Cell:
    if status.finished and not status.unbooked:
        return display.actual(status.spent)
    return display.effort(line.median) if line.median else ""


def progress_table(issued: Estimate, standing: Standing, display: Display) -> Table:
    headers = [
        say(f"updates.titles.{each}") for each in ("line", "stage", "issued", "spent", "final", "range")
    ]
    headers[2:5] = map(display.titled, headers[2:5])
    update, rows = standing.update, list[list[Cell]]()
    for i, (item, status, line) in enumerate(zip(update.items, update.statuses, standing.lines, strict=True)):
        stage, spent = stage_word(status, item.chance), display.actual(status.spent)
        span = display.span(*line.ends, unit=False) if line.ends and line.ends[0] < line.ends[1] else ""
        cells: list[Cell] = [
            stage,
            issued_figure(issued, i, display),
            spent,
            final_figure(status, line, display),
            span,
        ]
        if item.is_only_money and item.chance == 1:
            cells = [say("updates.stage.money"), "", "", "", ""]
        rows.append([item_name(item, i), *cells])
    return Table(say("updates.by-line"), headers, rows, titled=False)
