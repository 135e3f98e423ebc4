"""The client's document, and their change request."""

from dataclasses import replace

from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.plans.costing import Costing
from seedesk.reports.content import Block, KeyFigure, KeyFigures, Live, Paragraph, Report, Section, Total
from seedesk.reports.offer import Offer, OfferedChange, OfferedLine, Quantity
from seedesk.reports.sums import last_row, summed_rows, with_formulas
from seedesk.wording.answers import sentences
from seedesk.wording.display import Display, titled, with_unit
from seedesk.wording.tables import Cell, Number, Table, given, share

_LINES_ON_A_PAGE = 30


def client_document(offer: Offer) -> Report:
    sections = [_change(offer, offer.change) if offer.change else _estimate(offer)]
    lines = [Section(say("client.lines"), _lines(offer))] if offer.lines and not offer.change else []
    is_long = len(offer.lines) > _LINES_ON_A_PAGE
    sections += [] if is_long else lines
    for title, text in (("client.scope", offer.scope), ("client.exclusions", offer.exclusions)):
        if text:
            sections.append(Section(say(title), [Paragraph(text)]))
    if offer.with_method:
        record = offer.share_held
        held = "" if record is None else say("client.held", share=share(record), level=offer.level)
        how = say("reference.client.how" if offer.on_reference else "client.how")
        sections.append(Section(say("client.method"), [Paragraph(sentences(how, held))]))
    sections += lines if is_long else []  # as an annex, so that the terms stay on the first page
    return replace(offer.cover, sections=sections)


def _estimate(offer: Offer) -> Section:
    effort, duration, level = offer.effort, offer.duration, offer.level
    figures, notes = [], [say("client.median")] if offer.is_median and effort and effort.ends else []
    if offer.price is not None:
        price = _money(offer).price(offer.price)
        total = Live(price.value, price.text, formula="Total_price" if _is_summed(offer) else "")
        figures.append(KeyFigure(say("client.price"), price.text, number=total))
    if effort and not (offer.price and effort.ends):
        figures.append(
            KeyFigure(say("client.effort"), with_unit(effort.figure, effort.unit), number=effort.figure)
        )
    if effort and effort.ends:
        title = say("client.effort-range" if offer.price else "display.range", level=level)
        figures.append(KeyFigure(title, _span(effort)))
        notes.append(say("reference.client.range" if offer.on_reference else "client.range", level=level))
    if duration:
        note = say("client.duration-range", level=level, span=_span(duration)) if duration.ends else ""
        figures.append(KeyFigure(say("client.duration"), with_unit(duration.figure, duration.unit), note))
    title, tiles = (
        "client.estimate" if offer.price is None else "client.offer",
        KeyFigures(figures + _dates(offer)),
    )
    return Section(say(title), [tiles, Paragraph(sentences(*notes))] if notes else [tiles])


def _dates(offer: Offer) -> list[KeyFigure]:
    days = zip(("client.start", "client.finish"), offer.dates or (), strict=False)
    return [KeyFigure(say(label), region().day(day)) for label, day in days]


def _lines(offer: Offer) -> list[Block]:
    lines, money, headers = offer.lines, _money(offer), [say("documents.item")]
    efforts = [line.effort for line in lines if line.effort]
    if offer.price is not None:
        headers.append(say("client.price"))
    elif efforts:
        ends = ("low", "high") if any(each.ends for each in efforts) else ()
        headers += [titled(say(f"documents.{each}"), efforts[0].unit) for each in ("median", *ends)]

    def row_of(line: OfferedLine) -> list[Cell]:
        figures: list[Cell] = [money.price(line.price)] if line.price is not None else []
        if line.effort:
            figures = [line.effort.figure, *(line.effort.ends or ())]
        return [line.name, *figures, "", "", ""][: len(headers)]

    adjustment: list[Cell] = (
        [say("changes.adjustment"), money.price(offer.adjustment)] if offer.adjustment else []
    )
    sums = {1: money.price} if _is_summed(offer) else {}
    rows = summed_rows([line.group for line in lines], [*map(row_of, lines)], sums, adjustment)
    table = Table(say("documents.items"), headers, rows, titled=False)
    if _is_summed(offer):
        return [with_formulas(table, {}, {f"B{last_row(rows)}": "Total_price"})]
    return [table, Paragraph(say("client.no-sum"), "note")] if len(efforts) > 1 else [table]


def _change(offer: Offer, change: OfferedChange) -> Section:
    def number(value: float) -> Number:
        return _money(offer).price(value) if change.is_price else given(round(value, 9))

    def words(value: Number) -> str:
        return value.text if change.is_price else with_unit(value, change.unit)

    def figures(old: float, new: float) -> list[Number]:
        return [number(old), number(new), number(new - old).signed()]

    labels = [say("client.before", number=change.since), say("client.now"), say("changes.difference")]
    totals = figures(change.old, change.new)
    tiles = [KeyFigure(label, words(each), number=each) for label, each in zip(labels, totals, strict=True)]
    blocks: list[Block] = [KeyFigures([*tiles, *_new_finish(offer, change)])]
    headers = [say("documents.item"), say("changes.what")]
    rows: list[list[Cell]] = [[line.name, line.what] for line in change.lines]
    notes: list[Block] = []
    if change.by_scope is not None:
        scope = number(change.by_scope).signed()
        rest = number(change.new - change.old - change.by_scope).signed()
        if change.new != change.old or change.by_scope:
            key = "client.due" if round(rest.value, 2) else "client.all-due"
            blocks.append(Paragraph(say(key, scope=words(scope), rest=words(rest))))
        headers += [titled(label, "" if change.is_price else change.unit) for label in labels]
        rows = [[line.name, line.what, *figures(line.old, line.new)] for line in change.lines]
        old = round(change.old - change.adjustments[0] - sum(line.old for line in change.lines), 6)
        new = round(change.new - change.adjustments[1] - sum(line.new for line in change.lines), 6)
        rows += [[say("client.others"), "", *figures(old, new)]] if old or new else []
        if any(change.adjustments):
            rows.append([say("changes.adjustment"), "", *figures(*change.adjustments)])
        notes = [Paragraph(say("client.others-move"), "note")] if old != new else []
        rows.append([Total(say("changes.total")), "", *totals])
    last = last_row(rows)
    formulas = {"E": "D#-C#"} | {f"{column}{last}": f"SUM({column}1:{column}{last - 1})" for column in "CD"}
    if rows:
        blocks.append(with_formulas(Table(say("changes.what"), headers, rows, titled=False), formulas))
    return Section(say("client.changes", number=change.since), [*blocks, *notes])


def _new_finish(offer: Offer, change: OfferedChange) -> list[KeyFigure]:
    if offer.dates is None:
        return []
    old, new = change.old_finish, offer.dates[1]
    key = "client.same-finish" if old == new else "client.old-finish"
    return [KeyFigure(say("client.finish"), region().day(new), say(key, day=old) if old else "")]


def _is_summed(offer: Offer) -> bool:
    return any(line.price is not None for line in offer.lines)


def _money(offer: Offer) -> Display:
    return Display("", Costing(currency=offer.currency))


def _span(quantity: Quantity) -> str:
    assert quantity.ends
    return say("display.span", low=quantity.ends[0], high=with_unit(quantity.ends[1], quantity.unit))
