"""The sections of a report on one project."""

import math
from dataclasses import replace

import pandas as pd

from seedesk.common.figures import exact, figure, percent
from seedesk.common.words import amount, count
from seedesk.estimates.cross_check import cross_check
from seedesk.estimates.sensitivity import Swing, tornado
from seedesk.estimates.similar import SimilarProject, similar_projects, value_words
from seedesk.forecast.duration import duration
from seedesk.forecast.outlook import Outlook
from seedesk.forecast.three_point import usable_spreads
from seedesk.history.columns import Column, Kind
from seedesk.plans.items import Item, as_projects
from seedesk.reports.basis.answer import answer_blocks
from seedesk.reports.basis.context import Context
from seedesk.reports.basis.names import Names
from seedesk.reports.charts import tornado_chart
from seedesk.reports.content import Block, Cell, Paragraph, Section, Table

_MOST_BARS = 10


def item_answer(context: Context, outlook: Outlook) -> list[Block]:
    blocks = answer_blocks(context, outlook, "this project")
    blocks += [Paragraph(context.names.clear(n.message)) for n in outlook.cautions if n.code == "simulated"]
    if calendar := duration(context.model, outlook):
        low, high = calendar.outlook.interval(context.level)
        words = f"Calendar duration: a median of {amount(calendar.outlook.median, calendar.unit)}"
        words += "" if calendar.unit else f" in the unit of the history's column “{calendar.column}”"
        if math.isfinite(high):
            words += f"; the {percent(context.level)} range is {figure(low)} to {amount(high, calendar.unit)}"
        blocks.append(Paragraph(f"{words}. This rests on {count(calendar.projects, 'past duration')}."))
    return blocks


def item_inputs(context: Context, item: Item) -> Section:
    history, clear = context.model.history, context.names.clear
    if not history.inputs:
        return Section("Inputs", [Paragraph("The history has no drivers, so the estimate takes no inputs.")])
    values, spreads = as_projects([item], history).table.iloc[0], usable_spreads(item, history)
    rows = [
        (
            column.name,
            clear(input_words(values[column.name], spreads.get(column.name))),
            clear(_seen(history.table[column.name].dropna(), column, values[column.name])),
        )
        for column in history.inputs
    ]
    return Section(
        "Inputs", [Table("Inputs", ("Driver", "This project", "In the history"), rows, titled=False)]
    )


def input_words(value: float | str, spread: tuple[float, float] | None) -> str:
    return value_words(value) + (f" (low {exact(spread[0])}, high {exact(spread[1])})" if spread else "")


def item_sensitivity(context: Context, item: Item, outlook: Outlook) -> tuple[Section, pd.DataFrame]:
    """The section, and its numbers."""
    units = context.units

    def value(swing: Swing, words: str) -> str:
        return context.names.of_value(swing.column, words, item.values.get(swing.column))

    swings = [
        replace(swing, at_low=value(swing, swing.at_low), at_high=value(swing, swing.at_high))
        for swing in tornado(context.model, item, outlook.median)
    ]
    numbers = pd.DataFrame(
        [(s.column, s.at_low, s.low * units.factor, s.at_high, s.high * units.factor) for s in swings],
        columns=["Driver", "At", units.titled("Lowest median"), "At", units.titled("Highest median")],
    )
    if not swings:
        return Section("Sensitivity", [Paragraph("No driver moves this estimate.")]), numbers
    first = swings[0]
    words = (
        f"{first.column} matters most: across the history it moves the median from "
        f"{units.span(first.low, first.high)}."
    )
    words += f" The chart shows the {_MOST_BARS} largest of {len(swings)}." * (len(swings) > _MOST_BARS)
    chart = tornado_chart(swings[:_MOST_BARS], outlook.median, units)
    return Section("Sensitivity", [Paragraph(words), chart]), numbers


def item_similar(context: Context, item: Item, outlook: Outlook) -> Section:
    model, units, names = context.model, context.units, context.names
    similar = similar_projects(model, item)
    if not similar:
        return Section(
            "Similar projects", [Paragraph("No driver was given, so there is nothing to compare.")]
        )
    rows: list[list[Cell]] = [
        [
            names.of_row(project.row),
            units.actual(project.effort),
            "" if project.adjusted is None else units.effort(project.adjusted),
            names.clear(_as_told(project, names).differences_words()),
        ]
        for project in similar
    ]
    headers = ("Project", units.titled("Actual"), "At this size", "How it differs")
    blocks: list[Block] = [Table("Similar projects", headers, rows, titled=False)]
    if model.size:
        blocks.append(
            Paragraph(f"“At this size” is the actual effort in proportion to {model.size.name}.", "note")
        )
    check = cross_check(model, item, outlook, similar, context.level)
    opinions = [
        (
            each.source,
            units.effort(each.effort),
            units.span(*each.ends, False) if each.ends else "",
            each.note,
        )
        for each in check.opinions
    ]
    blocks.append(Table("Cross-check", ("Source", units.titled("Effort"), "Spread", "What it is"), opinions))
    return Section(
        "Similar projects", [*blocks, Paragraph(check.verdict, "body" if check.agrees else "caution")]
    )


def _as_told(project: SimilarProject, names: Names) -> SimilarProject:
    told = [replace(d, theirs=names.of_value(d.column, d.theirs, d.ours)) for d in project.differences]
    return replace(project, differences=told)


def _seen(past: pd.Series, column: Column, value: float | str) -> str:
    if past.empty:
        return "no values"
    if column.kind == Kind.NUMERIC:
        return f"{exact(past.min())} to {exact(past.max())}"
    if pd.isna(value):
        return count(past.nunique(), "different value")
    return f"the same in {int((past == value).sum()):,} of {count(len(past), 'project')}"
