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
from seedesk.wording.tables import Cell, Number, Table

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
    blocks.append(misses_table(record, context.display, 5, context.names.of_row))
    return Section(title, blocks, [_every_estimate(context, record)])


def _every_estimate(context: Context, record: TrackRecord) -> Table:
    """Its numbers get no words, which only print would need: there can be 100,000 rows."""
    projects, display, columns = record.projects, context.display, ["actual", "estimate", "low", "high"]
    efforts = [display.titled(say(f"documents.{column}")) for column in columns]
    outcomes = {each: say(f"record.outcome.{each}") for each in projects.outcome.unique()}
    figures = display.shown(projects[columns].to_numpy()).tolist()
    rows: list[list[Cell]] = [
        [context.names.of_row(row), *(Number(each, "") for each in numbers), outcomes[outcome]]
        for row, numbers, outcome in zip(projects.row, figures, projects.outcome, strict=True)
    ]
    return Table(say("documents.every"), [say("evidence.name"), *efforts, say("documents.outcome")], rows)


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
    for role in (Role.AFTERWARDS, Role.IGNORED, Role.DURATION):
        if names := [context.names.clear(column.name) for column in history.columns if column.role == role]:
            words.append(say(f"documents.no-drivers.{role}", names=names))
    if context.names.withheld:
        words.append(say("documents.withheld"))
    left_out = _rows_left_out(context, history)
    return Section(
        say("documents.data"), [Paragraph(sentences(*words)), *([left_out] if left_out.rows else [])]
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


def _period(history: History) -> str:
    column = history.with_role(Role.DATE)
    if column is None or column.kind != Kind.DATE or history.table[column.name].isna().all():
        return ""
    return say(
        "documents.period", first=history.table[column.name].min(), last=history.table[column.name].max()
    )
