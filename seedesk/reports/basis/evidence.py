"""The sections on the history: its track record, and the data used and left out."""

import pandas as pd

from seedesk.common.words import count, listing
from seedesk.evaluation.track_record_findings import Findings
from seedesk.history.columns import Kind, Role
from seedesk.history.history import History
from seedesk.reports.basis.context import Context
from seedesk.reports.charts import record_chart
from seedesk.reports.content import Block, Paragraph, Section, Table
from seedesk.reports.record_tables import TYPICAL_MISS, misses_table, rivals_table, size_table

_MOST_LEFT_OUT = 40
_ALL_INPUTS = "The model had all of each project's recorded inputs. With fewer, it misses by more."
_NOT_DRIVERS = {
    Role.AFTERWARDS: "Known only once a project has finished.",
    Role.IGNORED: "Not chosen as a driver.",
    Role.DURATION: "Used for the calendar duration only.",
}


def record_section(context: Context, findings: Findings | None) -> Section:
    if findings is None:
        return Section("Track record", [Paragraph("The history is too short to test the method on it.")])
    blocks: list[Block] = [Paragraph(f"{findings.headline('The')}. {findings.verdict}")]
    blocks += [Paragraph(findings.drift.message, "caution")] if findings.drift else []
    blocks += [record_chart(findings, context.units), Paragraph(findings.method), rivals_table(findings)]
    blocks.append(Paragraph(f"{TYPICAL_MISS} {_ALL_INPUTS}", "note"))
    blocks += [size_table(findings)] if findings.size_classes else []
    return Section("Track record", [*blocks, misses_table(findings, context.units, 5, context.names.of_row)])


def record_sheets(context: Context, findings: Findings) -> dict[str, pd.DataFrame]:
    projects, units = findings.projects, context.units
    efforts = {
        units.titled(name.title()): projects[name] * units.factor
        for name in ("actual", "estimate", "low", "high")
    }
    every = {"Project": projects.row.map(context.names.of_row), **efforts, "Outcome": projects.outcome}
    levels = [(each.level, each.held, each.judged, each.share) for each in findings.coverages]
    return {
        "Track record": pd.DataFrame(every),
        "Promised and held": pd.DataFrame(levels, columns=["Promised", "Held", "Out of", "Share held"]),
    }


def data_section(context: Context) -> Section:
    history, units, clear = context.model.history, context.units, context.names.clear
    efforts = history.table[history.effort]
    words = f"The estimate rests on {count(len(efforts), 'finished project')}{_period(history)}, which took "
    words += (
        f"from {units.actual(efforts.min())} to {units.actual(efforts.max())} {units.shown}".strip() + "."
    )
    drivers = [column.name for column in history.inputs]
    words += f" It uses {listing(drivers, 30)}." if drivers else ""
    words += " The projects' names are withheld." * context.names.withheld
    unused = history.records[history.effort][~history.used]
    repeats = any(notice.code == "repeated-rows" for notice in history.notices)
    words += " Rows that repeated a project were counted once." * repeats
    blocks: list[Block] = [Paragraph(words + " No project was left out." * unused.empty)]
    if len(unused):
        # The estimator's own exclusions come first: they are what a reader will ask about.
        ids = sorted(unused.index, key=lambda each: each not in history.left_out)[:_MOST_LEFT_OUT]
        rows = [(context.names.of_record(each), clear(_why(history, each, unused[each]))) for each in ids]
        if more := len(unused) - len(ids):
            by_hand = max(len(history.left_out) - len(ids), 0)
            rows.append(
                (f"{more:,} more", f"{by_hand:,} left out by the estimator; the rest have no usable effort.")
            )
        blocks.append(Table("Projects left out", ("Project", "Why"), rows))
    by_reason: dict[str, list[str]] = {}
    for column in history.columns:
        if column.role in _NOT_DRIVERS:
            by_reason.setdefault(_NOT_DRIVERS[column.role], []).append(column.name)
    if by_reason:
        rows = [(clear(listing(names, 20)), reason) for reason, names in by_reason.items()]
        blocks.append(Table("Columns that are not drivers", ("Columns", "Why"), rows))
    return Section("Data used and left out", blocks)


def _why(history: History, record_id: int, effort: float) -> str:
    if record_id in history.left_out:
        return history.left_out[record_id] or "Left out by the estimator, with no reason given."
    return "It has no recorded effort." if pd.isna(effort) else "Its effort is zero or negative."


def _period(history: History) -> str:
    column = history.with_role(Role.DATE)
    if column is None or column.kind != Kind.DATE or history.table[column.name].isna().all():
        return ""
    first, last = history.table[column.name].dt.year.agg(["min", "max"]).astype(int)
    return f" dated {first}" + f" to {last}" * (last > first)
