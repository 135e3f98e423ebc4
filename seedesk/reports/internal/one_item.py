"""The sections on one item: its inputs, what drives it, and the projects like it."""

from dataclasses import replace

import pandas as pd

from seedesk.common.messages import say
from seedesk.estimates.cross_check import cross_check
from seedesk.estimates.sensitivity import tornado
from seedesk.estimates.similar import SimilarProject, similar_projects
from seedesk.history.columns import Column, Kind
from seedesk.models.model import Model
from seedesk.reports.content import Block, Figure, Paragraph, Section, bars_height
from seedesk.reports.internal.context import Context
from seedesk.reports.internal.names import Names
from seedesk.wording.answers import input_words, value_words
from seedesk.wording.charts.tornado import MOST_BARS, tornado_chart
from seedesk.wording.evidence import cross_check_table, similar_table, verdict
from seedesk.wording.tables import Cell, Table


def input_section(context: Context, model: Model | None) -> Section:
    item, clear, title = context.estimate.item, context.names.clear, say("documents.inputs")
    headers = [say("documents.driver"), say("documents.this-work")]
    if model:
        headers.append(say("documents.in-history"))
        past = model.history.table
        seen = {
            c.name: _seen(past[c.name].dropna(), c, item.values.get(c.name)) for c in model.history.inputs
        }
        rows = [[name, input_words(item, name), words] for name, words in seen.items()]
    else:
        rows = [[name, input_words(item, name)] for name in item.values]
    table = Table(title, headers, [[clear(cell) for cell in row] for row in rows], titled=False)
    return Section(title, [table if rows else Paragraph(say("documents.no-inputs"))])


def sensitivity_section(context: Context, model: Model) -> Section:
    estimate, display, title = context.estimate, context.display, say("documents.sensitivity")

    def told(column: str, value: float | str) -> float | str:
        return context.names.of_value(column, value, estimate.item.values.get(column))

    swings = [
        replace(swing, at_low=told(swing.column, swing.at_low), at_high=told(swing.column, swing.at_high))
        for swing in tornado(model, estimate.item, estimate.effort.median)
    ]
    if not swings:
        return Section(title, [Paragraph(say("documents.no-swing"))])
    at, ends = say("documents.at"), [display.titled(say(f"documents.{end}")) for end in ("lowest", "highest")]
    rows: list[list[Cell]] = [
        [
            s.column,
            display.effort(s.low),
            value_words(s.at_low),
            display.effort(s.high),
            value_words(s.at_high),
        ]
        for s in swings
    ]
    numbers = Table(title, [say("documents.driver"), ends[0], at, ends[1], at], rows, titled=False)
    words = say(
        "documents.widest-swing", column=swings[0].column, span=display.span(swings[0].low, swings[0].high)
    )
    chart = tornado_chart(estimate, swings)
    figure = Figure([chart], bars_height(min(max(len(swings), 5), MOST_BARS)), chart.description)
    return Section(title, [Paragraph(words), figure], [numbers])


def similar_section(context: Context, model: Model) -> Section:
    estimate, title = context.estimate, say("evidence.similar")
    similar = similar_projects(model, estimate.item)
    if not similar:
        return Section(title, [Paragraph(say("documents.nothing-similar"))])
    blocks: list[Block] = [
        similar_table([_as_told(each, context.names) for each in similar], context.display)
    ]
    if model.size:
        blocks.append(Paragraph(say("evidence.scaled-by", column=model.size.name), "note"))
    check = cross_check(model, estimate, similar)
    blocks += [
        cross_check_table(check, estimate),
        Paragraph(verdict(check), "body" if check.agrees else "caution"),
    ]
    return Section(title, blocks)


def _as_told(project: SimilarProject, names: Names) -> SimilarProject:
    told = [
        replace(
            d,
            theirs=names.of_value(d.column, d.theirs, d.ours),
            ours=names.of_value(d.column, d.ours, d.ours),
        )
        for d in project.differences
    ]
    return replace(project, name=names.of_row(project.row), differences=told)


def _seen(past: pd.Series, column: Column, value: float | str | None) -> str:
    if past.empty:
        return say("documents.no-values")
    if column.kind == Kind.NUMERIC:
        return say("display.span", low=past.min(), high=past.max())
    if value is None:
        return say("documents.different-values", count=past.nunique())
    return say("documents.same-in", same=int((past == value).sum()), all=len(past))
