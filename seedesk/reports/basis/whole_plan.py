"""The sections of a report on a plan."""

import numpy as np
import pandas as pd

from seedesk.common.figures import percent
from seedesk.common.words import count
from seedesk.estimates.similar import similar_projects
from seedesk.forecast.three_point import usable_spreads
from seedesk.forecast.totals import Total
from seedesk.plans.plan import Plan
from seedesk.reports.basis.answer import answer_blocks
from seedesk.reports.basis.context import Context
from seedesk.reports.basis.one_item import input_words
from seedesk.reports.charts import item_ranges
from seedesk.reports.content import Block, Cell, Paragraph, Section, Table
from seedesk.reports.units import share

_MOST_DRAWN = 20
_MOST_COMPARED = 10


def plan_answer(context: Context, total: Total) -> list[Block]:
    words = (
        f"The items' own medians add up to {context.units.words(total.items.median.sum())}. Medians do "
        "not add, since an overrun can be larger than a saving. The total is simulated from the items' "
        "ranges, and carries no guarantee of its own."
    )
    what = f"the {count(len(total.items), 'item')} together"
    return [*answer_blocks(context, total, what), Paragraph(words)]


def plan_inputs(context: Context, plan: Plan, total: Total) -> list[Section]:
    units, history, names = context.units, context.model.history, _names(context, total)
    (lows, highs), medians = total.items.interval(context.level), total.items.median
    rows: list[list[Cell]] = [
        [
            name,
            *map(units.effort, (medians[i], lows[i], highs[i])),
            share(total.risk_shares[i]),
            *[units.cost(medians[i])] * bool(units.price),
        ]
        for i, name in enumerate(names)
    ]
    headers = ["Item", *map(units.titled, ("Median", "Low", "High")), "Share of risk"]
    headers += ["Cost at the median"] * bool(units.price)
    caption = f"Each item's median and {percent(context.level)} range"
    caption += f", for the {_MOST_DRAWN} that carry most risk." if len(names) > _MOST_DRAWN else "."
    drawn = [(names[i], lows[i], medians[i], highs[i]) for i in sorted(_riskiest(total, _MOST_DRAWN))]
    items: list[Block] = [item_ranges(drawn, units, caption), Table("Items", headers, rows, titled=False)]

    inputs = []
    for name, item, values in zip(names, plan.items, total.items.projects.table.to_numpy(), strict=True):
        spreads = usable_spreads(item, history)
        parts = [
            f"{column.name}: {context.names.clear(input_words(value, spreads.get(column.name)))}"
            for column, value in zip(history.inputs, values, strict=True)
            if not pd.isna(value)
        ]
        inputs.append((name, "; ".join(parts) or "None is known"))
    return [Section("Items", items), Section("Inputs", [Table("Inputs", ("Item", "Drivers"), inputs, False)])]


def plan_sensitivity(context: Context, plan: Plan, total: Total) -> Section:
    units, first = context.units, _riskiest(total, 1)[0]
    source = "set by the estimator" if plan.shared_error is not None else "measured from the history"
    words = (
        f"{_names(context, total)[first]} carries the most risk, {share(total.risk_shares[first])} of it. "
        "When one item overruns, the others tend to as well, so their errors do not cancel out. This report "
        f"takes {percent(total.shared_error)} of the error as shared, as {source}."
    )
    cases = {0.0: "each item on its own", 0.5: "", 1.0: "all overrun together"}
    cases |= {total.measured.share: "measured"} | {total.shared_error: "this report"}
    rows: list[list[Cell]] = []
    for shared, meaning in sorted(cases.items()):
        case = total if shared == total.shared_error else Total(total.items, shared)
        efforts = case.median, *case.interval(context.level), case.percentile(80)
        rows.append([percent(shared) + f" ({meaning})" * bool(meaning), *map(units.effort, efforts)])
    headers = ("Shared error", *map(units.titled, ("Median", "Low", "High", "P80")))
    return Section("Sensitivity", [Paragraph(words), Table("The total by shared error", headers, rows)])


def plan_similar(context: Context, plan: Plan, total: Total) -> Section:
    units, names = context.units, _names(context, total)
    rows: list[list[Cell]] = [
        [
            names[i],
            units.effort(total.items.median[i]),
            context.names.of_row(nearest.row),
            units.actual(nearest.effort),
            "" if nearest.adjusted is None else units.effort(nearest.adjusted),
        ]
        for i in sorted(_riskiest(total, _MOST_COMPARED))
        for nearest in similar_projects(context.model, plan.items[i], 1)
    ]
    if not rows:
        return Section(
            "Similar projects", [Paragraph("No driver was given, so there is nothing to compare.")]
        )
    headers = ("Item", units.titled("Median"), "Most similar project", units.titled("Actual"), "At this size")
    note = "“At this size” is the actual effort in proportion to the item's size."
    note += f" Shown for the {_MOST_COMPARED} items that carry most risk." * (len(names) > _MOST_COMPARED)
    return Section(
        "Similar projects", [Table("Similar projects", headers, rows, False), Paragraph(note, "note")]
    )


def _names(context: Context, total: Total) -> list[str]:
    return [context.names.of_item(name, i) for i, name in enumerate(total.items.projects.names)]


def _riskiest(total: Total, most: int) -> list[int]:
    return np.argsort(-total.risk_shares, kind="stable")[:most].tolist()
