"""The sections that read an outlook, whether of one item or of a total."""

import math
from collections.abc import Sequence

import pandas as pd

from seedesk.common.figures import percent
from seedesk.forecast.outlook import Outlook
from seedesk.reports.basis.context import Context
from seedesk.reports.budgets import budgets_table
from seedesk.reports.charts import s_curve
from seedesk.reports.content import Block, KeyFigure, KeyFigures, Paragraph, Section
from seedesk.reports.units import Units


def answer_blocks(context: Context, outlook: Outlook, what: str) -> list[Block]:
    """`what` names the work: "this project", or "the 5 items together"."""
    units, level = context.units, percent(context.level)
    (low, high), p80 = outlook.interval(context.level), outlook.percentile(80)
    words = f"The median estimate for {what} is {units.words(outlook.median)}"
    words += f", or {units.cost(outlook.median)}." if units.price else "."
    costs = ""
    if math.isinf(high):
        words += f" The past projects give it no bounded {level} range."
    else:
        words += f" The {level} range is {units.span(low, high)}."
        costs = f"{units.cost(low)} to {units.cost(high)}" if units.price else ""
    figures = [
        KeyFigure("Median (P50)", units.words(outlook.median), str(units.cost(outlook.median))),
        KeyFigure(
            f"{level} range (P{50 - 50 * context.level:g} to P{50 + 50 * context.level:g})",
            units.span(low, high),
            costs,
        ),
        KeyFigure("80% chance budget (P80)", units.words(p80), str(units.cost(p80))),
    ]
    meaning = "The actual effort is as likely to pass the median as to stay under it."
    if not units.shown:
        meaning = (
            f"Efforts are in the unit of the history's column “{context.model.history.effort}”. {meaning}"
        )
    if math.isfinite(p80):
        contingency = f"{units.gap(p80, outlook.median)} {units.shown}".strip()
        meaning += (
            f" A contingency of {contingency} on top of it raises the chance of "
            "staying within the budget to 80%."
        )
    return [Paragraph(words, "lead"), KeyFigures(figures), Paragraph(meaning)]


def caution_blocks(context: Context, messages: Sequence[str], most: int = 5) -> list[Block]:
    more = [f"There are {len(messages) - most:,} more cautions like these."] * (len(messages) > most + 1)
    shown = [*messages[: most + (not more)], *more]
    return [Paragraph(context.retold("\n".join(shown)), "caution")] if shown else []


def curve_section(context: Context, outlook: Outlook) -> Section:
    units, (lowest, highest) = context.units, outlook.readable
    words = "P80 has an 80% chance of being enough. Contingency is what a budget adds to the median."
    if outlook.expected is not None:
        words += f" The expected value, the average of all outcomes, is {units.words(outlook.expected)}."
    if highest < 99:
        words += (
            f" The past projects support percentiles from P{math.ceil(lowest)} to P{math.floor(highest)}."
        )
    blocks: list[Block] = [
        s_curve(outlook, context.level, units),
        budgets_table(outlook, context.level, units),
    ]
    return Section(
        "S-curve and contingency", [*blocks, Paragraph(f"{words} All figures are rounded.", "note")]
    )


def curve_sheet(outlook: Outlook, units: Units) -> pd.DataFrame:
    efforts, chances = outlook.curve()
    costs = {"Cost": efforts * units.price} if units.price else {}
    return pd.DataFrame(
        {"Chance of staying within": chances, units.titled("Effort"): efforts * units.factor, **costs}
    )
