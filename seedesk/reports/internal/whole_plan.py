"""The sections on a plan: its items, where its risk lies, and the projects like its items."""

import math
from dataclasses import replace

from seedesk.common.figures import percent
from seedesk.common.messages import say
from seedesk.estimates.estimate import Line, Subtotal
from seedesk.estimates.estimating import estimate_of
from seedesk.estimates.similar import similar_projects
from seedesk.forecast.forecast import Basis
from seedesk.models.model import Model
from seedesk.plans.items import Item
from seedesk.reports.content import Block, Figure, Paragraph, Section, bars_height
from seedesk.reports.internal.context import Context, modelled_positions
from seedesk.reports.sums import group_heading, grouped
from seedesk.wording.answers import inputs_words, sentences
from seedesk.wording.bids import whole_sentence
from seedesk.wording.changes import line_inputs
from seedesk.wording.charts.ranges import item_bars, range_bars
from seedesk.wording.tables import Cell, Table, share

_MOST_DRAWN = 20
_MOST_COMPARED = 10


def item_sections(context: Context) -> list[Section]:
    """A revision from a project file of format 1 has its items' inputs, but not their figures."""
    estimate, clear, title = context.estimate, context.names.clear, say("documents.inputs")
    rows = [
        (name, clear(_described(item, context)))
        for name, item in zip(context.item_names, estimate.plan.items, strict=True)
    ]
    inputs: list[Block] = [Table(title, (say("documents.item"), say("documents.described")), rows, False)]
    inputs += [Paragraph(clear(whole_sentence(estimate)))] if estimate.whole else []
    return [*([_figures_section(context)] if context.riskiest(1) else []), Section(title, inputs)]


def _described(item: Item, context: Context) -> str:
    inputs = line_inputs(item, context.display).items()
    words = (say("answers.input", column=name, value=value) for name, value in inputs)
    return "; ".join(words) or inputs_words(item)


def risk_section(context: Context, model: Model) -> Section:
    estimate, display, first = context.estimate, context.display, context.riskiest(1)[0]
    shared = estimate.shared_error or 0.0
    measured = "reference.shared" if estimate.effort.basis == Basis.REFERENCE else "documents.shared-measured"
    risk = share(estimate.lines[first].risk_share)
    words = sentences(
        say("documents.riskiest", name=context.item_names[first], share=risk),
        say(measured if estimate.plan.shared_error is None else "documents.shared-set", share=shared),
    )
    rows: list[list[Cell]] = []
    for each in sorted({0.0, 0.5, 1.0, shared}):
        case, name = estimate, say("documents.as-estimated", share=each)
        if each != shared:
            plan, name = replace(estimate.plan, shared_error=each), percent(each)
            case = estimate_of(model, plan, estimate.level, estimate.costing)
        rows.append(
            [name, *map(display.effort, (case.effort.median, *case.ends, case.effort.percentile(80)))]
        )
    headers = [say("documents.shared-error"), *_effort_headers(context), display.titled("P80")]
    table = Table(say("documents.by-shared-error"), headers, rows)
    return Section(say("documents.sensitivity"), [Paragraph(words), table])


def similar_section(context: Context, model: Model) -> Section:
    estimate, display, title = context.estimate, context.display, say("evidence.similar")
    rows: list[list[Cell]] = [
        [
            context.item_names[i],
            display.effort(estimate.lines[i].median),
            context.names.of_row(nearest.row),
            display.actual(nearest.effort),
            "" if nearest.adjusted is None else display.effort(nearest.adjusted),
        ]
        for i in sorted(context.riskiest(_MOST_COMPARED, modelled_positions(estimate)))
        for nearest in similar_projects(model, estimate.plan.items[i], 1)
    ]
    if not rows:
        return Section(title, [Paragraph(say("documents.nothing-similar"))])
    headers = [
        say("documents.item"),
        display.titled(say("documents.median")),
        say("documents.most-similar"),
        display.titled(say("evidence.actual")),
        say("evidence.at-this-size"),
    ]
    note = sentences(say("documents.at-this-size"), _only_riskiest(context, _MOST_COMPARED))
    return Section(title, [Table(title, headers, rows, False), Paragraph(note, "note")])


def _figures_section(context: Context) -> Section:
    estimate, display, title = context.estimate, context.display, say("documents.items")
    headers = [say("documents.item"), *_effort_headers(context), say("documents.risk-share")]

    def row(name: str, of: Line | Subtotal | None) -> list[Cell]:
        if of is None or not (of.median or of.risk_share):
            return [name, "", "", "", ""]
        return [name, *map(display.effort, (of.median, *(of.ends or (0.0, math.inf)))), share(of.risk_share)]

    rows, subtotals = [], {each.group: each for each in estimate.subtotals}
    items = estimate.plan.items
    for group, positions in grouped([item.group for item in items]).items():
        if subtotals:
            rows.append(row(group_heading(context.names.clear(group)), subtotals.get(group)))
        rows += [
            row(context.item_names[i], estimate.lines[i]) for i in positions if not items[i].is_only_money
        ]
    bars = item_bars(estimate)
    drawn = [replace(bars[i], name=context.item_names[i]) for i in sorted(context.riskiest(_MOST_DRAWN))]
    caption = sentences(say("charts.items", level=estimate.level), _only_riskiest(context, _MOST_DRAWN))
    figure = Figure([range_bars(drawn, display)], bars_height(len(drawn)), caption)
    return Section(title, [figure, Table(title, headers, rows, titled=False)])


def _effort_headers(context: Context) -> list[str]:
    return [context.display.titled(say(f"documents.{end}")) for end in ("median", "low", "high")]


def _only_riskiest(context: Context, most: int) -> str:
    return say("documents.only-riskiest", count=most) if len(context.estimate.lines) > most else ""
