"""The sections on the history: its track record, and the data used and left out."""

import pandas as pd

from seedesk.common.messages import say
from seedesk.evaluation.findings import findings, headline, method, totals_finding
from seedesk.evaluation.track_record import Titled, TrackRecord
from seedesk.history.columns import Kind, Role, Stage
from seedesk.history.history import History
from seedesk.reports.content import Block, Figure, Paragraph, Section
from seedesk.reports.internal.context import Context
from seedesk.wording.answers import sentences
from seedesk.wording.charts.record_charts import actuals_chart, coverage_chart
from seedesk.wording.record_tables import misses_table, rivals_table, size_table, totals_table
from seedesk.wording.tables import Table

_MOST_LEFT_OUT = 40


def record_section(context: Context, record: TrackRecord | None, totals: Titled) -> Section:
    title = say("documents.track-record")
    if record is None:
        return Section(title, [Paragraph(say("documents.too-short"))])
    charts = [actuals_chart(record, context.display), coverage_chart(record)]
    blocks: list[Block] = [
        Paragraph(sentences(headline(record), *findings(record))),
        Figure(charts, 280, say("documents.record-charts")),
        Paragraph(sentences(*method(record))),
        rivals_table(record),
        Paragraph(sentences(say("record.typical-miss"), say("documents.all-inputs")), "note"),
    ]
    if totals:
        blocks += [Paragraph(str(totals_finding(totals, record.level))), totals_table(totals, record.level)]
    blocks += [size_table(record)] if record.size_classes else []
    return Section(title, [*blocks, misses_table(record, context.display, 5, context.names.of_row)])


def record_sheets(context: Context, record: TrackRecord) -> dict[str, pd.DataFrame]:
    projects, display = record.projects, context.display
    every = {say("documents.sheets.project"): projects.row.map(context.names.of_row)}
    for name in ("actual", "estimate", "low", "high"):
        every[display.titled(say(f"documents.sheets.{name}"))] = display.shown(projects[name].to_numpy())
    every[say("documents.sheets.outcome")] = projects.outcome
    levels = [(each.level, each.held, each.judged, each.share) for each in record.coverages]
    headers = [say(f"documents.sheets.{name}") for name in ("promised", "held", "judged", "share")]
    return {
        say("documents.track-record"): pd.DataFrame(every),
        say("documents.sheets.promised-and-held"): pd.DataFrame(levels, columns=headers),
    }


def data_section(context: Context, history: History) -> Section:
    display, efforts = context.display, history.table[history.effort]
    if efforts.empty:
        return Section(say("documents.data"), [Paragraph(say("reference.no-data"))])
    least, most = display.actual(efforts.min()), display.actual_words(efforts.max())
    words = [
        say(f"documents.rests-on.{history.items}", count=len(efforts), least=least, most=most),
        _period(history),
    ]
    if not display.unit:
        words.append(say("documents.unit-of", column=history.effort))
    if history.inputs:
        words.append(say("documents.uses", drivers=[column.name for column in history.inputs]))
    if context.names.withheld:
        words.append(say("documents.withheld"))
    tables = (_rows_left_out(context, history), _columns_left_out(context, history))
    return Section(
        say("documents.data"), [Paragraph(sentences(*words)), *(each for each in tables if each.rows)]
    )


def _rows_left_out(context: Context, history: History) -> Table:
    stages = pd.Series(history.stages, history.records.index)[~history.used]
    # The estimator's own exclusions come first: they are what a reader will ask about.
    ids = sorted(stages.index, key=lambda each: each not in history.left_out)[:_MOST_LEFT_OUT]

    def why(record: int) -> str:
        if record in history.left_out:
            return context.names.clear(history.left_out[record]) or say("documents.why.no-reason")
        return say(f"documents.why.{Stage(stages[record]).name.lower()}")

    rows = [(context.names.of_record(each), why(each)) for each in ids]
    if more := len(stages) - len(ids):
        rows.append((say("lists.more", count=more), ""))
    return Table(say("documents.rows-left-out"), (say("evidence.name"), say("documents.why.title")), rows)


def _columns_left_out(context: Context, history: History) -> Table:
    rows = []
    for role in (Role.AFTERWARDS, Role.IGNORED, Role.DURATION):
        if names := [column.name for column in history.columns if column.role == role]:
            rows.append(
                (context.names.clear(say("documents.names", names=names)), say(f"documents.why.{role}"))
            )
    return Table(
        say("documents.columns-left-out"), (say("documents.columns"), say("documents.why.title")), rows
    )


def _period(history: History) -> str:
    column = history.with_role(Role.DATE)
    if column is None or column.kind != Kind.DATE or history.table[column.name].isna().all():
        return ""
    return say(
        "documents.period", first=history.table[column.name].min(), last=history.table[column.name].max()
    )
