"""The client's document."""

from seedesk.common.messages import say
from seedesk.reports.content import Block, KeyFigure, KeyFigures, Paragraph, Report, Section, byline
from seedesk.reports.offer import Offer, Quantity
from seedesk.wording.answers import sentences
from seedesk.wording.display import titled, with_unit
from seedesk.wording.tables import Cell, Table, given, share


def client_document(offer: Offer, paper: str) -> Report:
    sections = [Section(say("client.estimate"), _estimate(offer))]
    if offer.lines:
        sections.append(Section(say("client.lines"), _lines(offer)))
    for title, text in (("client.scope", offer.scope), ("client.exclusions", offer.exclusions)):
        if text:
            sections.append(Section(say(title), [Paragraph(text)]))
    if offer.with_method:
        held = (
            ""
            if offer.share_held is None
            else say("client.held", share=share(offer.share_held), level=offer.level)
        )
        sections.append(Section(say("client.method"), [Paragraph(sentences(say("client.how"), held))]))
    parties = byline(offer.author, offer.client, offer.day, offer.revision)
    return Report(say("client.kind"), offer.title, parties, sections, paper)


def _estimate(offer: Offer) -> list[Block]:
    effort, duration, level = offer.effort, offer.duration, offer.level
    figures = [KeyFigure(say("client.effort"), with_unit(effort.figure, effort.unit), number=effort.figure)]
    notes = [say("client.median")] if offer.is_median else []
    if effort.ends:
        figures.append(KeyFigure(say("display.range", level=level), _span(effort)))
        notes.append(say("client.range", level=level))
    if duration:
        note = say("client.duration-range", level=level, span=_span(duration)) if duration.ends else ""
        figures.append(KeyFigure(say("client.duration"), with_unit(duration.figure, duration.unit), note))
    return [KeyFigures(figures), *([Paragraph(sentences(*notes))] if notes else [])]


def _lines(offer: Offer) -> list[Block]:
    headers = [say("client.number"), say("documents.item")]
    rows: list[list[Cell]] = [[given(number), name] for number, (name, _) in offer.lines.items()]
    efforts = [effort for _, effort in offer.lines.values() if effort]
    if efforts:
        headers += [titled(say(f"documents.{end}"), offer.effort.unit) for end in ("median", "low", "high")]
        for row, effort in zip(rows, efforts, strict=True):
            row += [effort.figure, *(effort.ends or ("", ""))]
    table = Table(say("documents.items"), headers, rows, titled=False)
    return [table, Paragraph(say("client.no-sum"), "note")] if len(efforts) > 1 else [table]


def _span(quantity: Quantity) -> str:
    assert quantity.ends
    return say("display.span", low=quantity.ends[0], high=with_unit(quantity.ends[1], quantity.unit))
