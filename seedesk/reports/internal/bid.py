"""The sections that reconcile a plan to the client's document: price, risks, roles, dates and changes.

In a workbook the rates give the lines' costs, those give the price, and the price is shared out again. The
formulas reach across tables by names, such as Cost_rate, Bid_effort, Expected_cost and Bid_price.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from seedesk.common.messages import say
from seedesk.estimates.changes import Change
from seedesk.estimates.pricing import PRICE_DIGITS, face_values
from seedesk.reports.content import Block, Figure, Paragraph, Section, Total
from seedesk.reports.internal.context import Context
from seedesk.reports.sums import FIRST_ROW, last_row, live, summed_rows, with_formulas
from seedesk.wording import bids
from seedesk.wording.answers import sentences
from seedesk.wording.changes import causes_table, lines_table
from seedesk.wording.charts.people import people_chart
from seedesk.wording.display import Display
from seedesk.wording.tables import Cell, Number, Table, given_share, share


def bid_sections(context: Context) -> list[Section]:
    """Each only where the plan uses it."""
    bridge = _bridge(context)
    sections: dict[str, list[Block | None]] = {
        "title": [bridge, bridge and Paragraph(say("bids.bridge.note"), "note"), _price(context)],
        "costs": _costs(context),
        "risks": [_risks(context)],
        "parts": [_parts(context, "phases"), _parts(context, "roles")],
        "dates": _dates(context),
        "cut": [Paragraph(words) if (words := bids.cut_sentences(context.estimate)) else None],
    }
    used = {name: list(filter(None, blocks)) for name, blocks in sections.items()}
    return [Section(say(f"documents.bid.{name}"), own, sheet="price") for name, own in used.items() if own]


def change_section(context: Context, change: Change) -> Section:
    lines = lines_table(change, context.display, context.names.clear)
    last, formulas = last_row(lines.rows), {"E": "D#-C#", "H": "G#-F#"}
    formulas |= {f"{column}{last}": f"SUM({column}2:{column}{last - 1})" for column in "FG"}
    for i, row in enumerate(lines.rows, start=FIRST_ROW):
        if not row[2]:  # the rest has only a difference in effort
            formulas[f"E{i}"] = f"E{last}-SUM(E1:E{i - 1})"
    lines = with_formulas(replace(lines, rows=[*lines.rows[:-1], _as_total(lines.rows[-1])]), formulas)
    causes = causes_table(change, context.display)
    causes = replace(causes, rows=[*causes.rows[:-1], _as_total(causes.rows[-1])])
    causes = with_formulas(causes, {"B5": "SUM(B2:B4)", "C5": "SUM(C2:C4)"})
    return Section(say("client.changes", number=change.since), [causes, lines], sheet="changes")


def _bridge(context: Context) -> Table | None:
    table, rate = bids.bridge_table(context.estimate), _rate_shown(context, context.estimate.costing.rate)
    if table is None or not context.estimate.ends[1]:
        return None
    table = _with_rounding_row(table)
    formulas = {"B6": "SUM(B2:B5)", "C6": "SUM(C2:C5)", "C7": "C8-C6", "C8": "Bid_price"}
    for row, (_, effort, *cost) in enumerate(table.rows[:4], start=FIRST_ROW):
        if cost and isinstance(effort, Number) and isinstance(cost[0], Number):
            money = round(cost[0].value - effort.value * rate, 4)
            formulas[f"C{row}"] = _at_rate(context, f"B{row}") + (f"{money:+.15g}" if money else "")
    rows = [_as_total(row) if i in (4, 6) else row for i, row in enumerate(table.rows)]
    return with_formulas(replace(table, rows=rows), formulas, {"B6": "Bid_effort"})


def _with_rounding_row(bridge: Table) -> Table:
    """In print the contingency takes up the rounding. A workbook, whose steps are unrounded, needs a row."""
    base, risks, (title, *figures), *rest = bridge.rows
    steps = [each for each in figures if isinstance(each, Number)]
    contingency: list[Cell] = [title, *(replace(each, value=each.shown) for each in steps)]
    rounding: list[Cell] = [say("bids.bridge.rounding")]
    rounding += [replace(each, value=each.value - each.shown) for each in steps]
    return replace(bridge, rows=[base, risks, contingency, rounding, *rest], unprinted={3})


def _price(context: Context) -> Table | None:
    estimate, display = context.estimate, context.display
    quote, pricing, costing = estimate.quote, estimate.plan.pricing, estimate.costing
    rows: dict[str, Cell] = {}
    for name, rate in (("Cost_rate", costing.rate), ("Sell_rate", costing.sell)):
        if rate and _rate_shown(context, rate):
            blend = f"SUMPRODUCT(Role_shares,{name}s)" if _parts(context, "roles") else ""
            rows[name] = live(_rate(context, rate), blend, name)
    if cost := estimate.expected_cost:
        rows["cost"] = live(display.money(cost), "Expected_cost")
    if quote:
        unrounded = ""
        if quote.kept_from:
            pass  # a revised price is the issued one plus its changes, which no formula gives
        elif cost and pricing.margin is not None:
            rows["target"] = live(given_share(pricing.margin), name="Target_margin")
            unrounded = "Expected_cost/(1-Target_margin)"
        elif pricing.price is None and not (cost and pricing.loss_chance) and estimate.ends[1]:
            unrounded = f"{_at_rate(context, 'Bid_effort', 'Sell_rate')}+{quote.expenses:.15g}"
        digits = f"{PRICE_DIGITS - 1}-INT(LOG10(MAX(ABS({unrounded}-{quote.expenses:.15g}),1)))"
        formula = unrounded and f"ROUND({unrounded},MIN(0,{digits}))"
        rows["price"] = live(display.price(quote.price), formula, "Bid_price")
        if quote.margin is not None:
            rows["margin"] = live(share(quote.margin), "1-Expected_cost/Bid_price")
    cells = [[say(f"documents.bid.rows.{name}"), cell] for name, cell in rows.items()]
    headers = [say("documents.what"), say("documents.value")]
    return Table(say("documents.bid.workings"), headers, cells) if rows else None


def _costs(context: Context) -> list[Block | None]:
    estimate, display, quote = context.estimate, context.display, context.estimate.quote
    if not (quote or estimate.expected_cost):
        return []

    faces = face_values(estimate.plan.items)

    def share_of_price(price: float, face: float = 0.0) -> str:
        """As a formula. Money stays at face value, unless there is no effort to carry a new price."""
        assert quote
        money = faces.sum()
        if quote.price - money < 1 or not any(line.price and line.expected for line in estimate.lines):
            money = face = 0.0
        return f"{face:.15g}+(Bid_price-{money:.15g})*{price - face:.15g}/{quote.price - money:.15g}"

    def row_of(i: int) -> list[Cell]:
        item, line = estimate.plan.items[i], estimate.lines[i]
        cost = _at_rate(context, "C#") + ("+D#" if item.chance == 1 else "+B#*D#")
        price = share_of_price(line.price, faces[i]) if quote and line.price else ""
        cells: list[Cell] = [
            context.item_names[i],
            "" if item.chance == 1 else given_share(item.chance),
            display.effort(line.expected) if line.expected else "",
            "" if item.money is None else display.price(item.money),
            "" if line.cost is None else live(display.money(line.cost), cost),
            "" if line.price is None else live(display.price(line.price), price),
        ]
        return cells[: len(headers)]

    headers = [say("documents.item"), say("changes.chance"), display.titled(say("documents.bid.expected"))]
    headers += [say("bids.bridge.money"), say("changes.expected-cost")]
    headers += [say("client.price")] if quote else []
    sums: dict[int, Callable[[float], Number]] = {
        2: lambda shown: display.effort(display.typed(shown)),
        4: display.money,
        **({5: display.price} if quote else {}),
    }
    adjustment: list[Cell] = []
    if quote and quote.adjustment:
        price = live(display.price(quote.adjustment), share_of_price(quote.adjustment))
        adjustment = [say("changes.adjustment"), "", "", "", "", price]
    rows = summed_rows(context.groups, [*map(row_of, range(len(estimate.lines)))], sums, adjustment)
    table = with_formulas(
        Table(say("documents.bid.costs"), headers, rows, False), {}, {f"E{last_row(rows)}": "Expected_cost"}
    )
    notes = [say("documents.bid.rounded")]
    if quote:
        key = "documents.bid.kept" if quote.kept_from else "documents.bid.shared-out"
        notes.append(say(key, number=quote.kept_from))
    return [table, Paragraph(sentences(*notes), "note")]


def _risks(context: Context) -> Table | None:
    estimate, display = context.estimate, context.display
    headers = [say("documents.bid.risk"), say("changes.chance"), display.titled(say("documents.bid.if-so"))]
    headers += [say("documents.bid.money-if-so"), display.titled(say("documents.bid.expected"))]
    rows: list[list[Cell]] = [
        [
            name,
            given_share(item.chance),
            display.effort(line.median) if line.median else "",
            "" if item.money is None else display.price(item.money),
            display.effort(line.expected) if line.median else "",
        ]
        for name, item, line in zip(context.item_names, estimate.plan.items, estimate.lines, strict=False)
        if item.chance < 1
    ]
    return Table(say("documents.bid.risks"), headers, rows, titled=False) if rows else None


def _parts(context: Context, kind: str) -> Table | None:
    estimate = context.estimate
    parts = estimate.phases if kind == "phases" else estimate.roles
    if not (parts and estimate.bridge and estimate.ends[1]):
        return None
    table = bids.parts_table(
        estimate, [replace(each, name=context.names.clear(each.name)) for each in parts], kind
    )
    if any(_rate_shown(context, part.cost or part.sell) for part in parts):
        rates = [[_rate(context, rate) if rate else "" for rate in (part.cost, part.sell)] for part in parts]
        headers = [*table.headers, say("documents.bid.rows.Cost_rate"), say("documents.bid.rows.Sell_rate")]
        table = replace(
            table, headers=headers, rows=[[*row, *own] for row, own in zip(table.rows, rates, strict=True)]
        )
    names = {"B": "Role_shares", "D": "Cost_rates", "E": "Sell_rates"} if kind == "roles" else {}
    return with_formulas(table, {"C": "B#*Bid_effort"}, names)


def _dates(context: Context) -> list[Block | None]:
    estimate, chart = context.estimate, people_chart(context.estimate)
    if not estimate.dates:
        return []
    start = say("documents.bid.start", day=estimate.plan.schedule.start)
    return [
        Paragraph(bids.dates_line(estimate), "lead"),
        Paragraph(sentences(start, bids.pace_sentences(estimate))),
        Figure([chart], 220, chart.description) if chart else None,
    ]


def _rate_shown(context: Context, rate: float | None) -> float:
    """For one of the unit in which efforts are shown. 0 where there is none."""
    estimate = context.estimate
    return (estimate.costing.for_one(rate, estimate.unit) or 0) / context.display.shown(1.0)


def _at_rate(context: Context, effort: str, rate: str = "Cost_rate") -> str:
    """A formula for what a cell of effort comes to. The rate may be for another unit, such as a day."""
    costing = context.estimate.costing
    if not _rate_shown(context, costing.rate if rate == "Cost_rate" else costing.sell):
        return "0"
    per = 1 / _rate_shown(context, 1)
    return f"{effort}*{rate}" if per == 1 else f"{effort}*{rate}/{per:.15g}"


def _rate(context: Context, rate: float) -> Number:
    estimate = context.estimate
    return Number(rate, Display(estimate.unit, replace(estimate.costing, rate=rate)).rate_words(), rate)


def _as_total(row: Sequence[Cell]) -> list[Cell]:
    return [Total(row[0]), *row[1:]]
