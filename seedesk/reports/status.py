"""The status report of a job under way."""

from dataclasses import replace

from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.issued import SavedEstimate
from seedesk.estimates.standing import Standing
from seedesk.estimates.updating import earlier
from seedesk.forecast.forecast import Basis
from seedesk.plans.items import item_names
from seedesk.reports.content import Figure, KeyFigure, KeyFigures, Paragraph, Report, Section
from seedesk.reports.options import DocumentOptions
from seedesk.wording.charts.narrowing import narrowing_chart
from seedesk.wording.display import Display
from seedesk.wording.progress import findings, headline, progress_table, stage_word
from seedesk.wording.tables import Table

_CHART_HEIGHT = 240


def status_report(job: SavedEstimate, standing: Standing, options: DocumentOptions) -> Report:
    report = replace(options, day=standing.update.day).blank_report(say("updates.report"), standing.revision)
    if options.reader == "client":
        return replace(report, sections=_for_client(job, standing))
    issued = job.revisions[standing.revision - 1].estimate
    display = Display.of(issued)
    chart = narrowing_chart(job, [*earlier(job, standing.update), standing], display)
    summary = [
        Paragraph(headline(standing, display), "lead"),
        *(Paragraph(each, "point") for each in findings(job, standing)),
    ]
    sections = [
        Section(say("updates.where"), [*summary, Figure([chart], _CHART_HEIGHT, say("updates.chart"))]),
        Section(say("updates.by-line"), [progress_table(issued, standing, display)]),
    ]
    return replace(report, sections=sections, mark=say("documents.internal"))


def _for_client(job: SavedEstimate, standing: Standing) -> list[Section]:
    """Only this: the stage of each line that was offered, the finish, and the effort if that was the offer.

    Risks were never shown, and added lines are named by an export that can hold other clients' work.
    """
    revision, update = job.revisions[standing.revision - 1], standing.update
    issued, names = revision.estimate, item_names(update.items)
    offered = [
        i
        for i, item in enumerate(update.items)
        if i not in update.added and item.chance == 1 and (item.money is None or standing.lines[i].median)
    ]
    needed = [update.statuses[i] for i in offered if not update.statuses[i].is_dropped]
    finished = sum(status.finished for status in needed)
    figures = [KeyFigure(say("updates.stage.finished"), say("updates.of", part=finished, whole=len(needed)))]
    if standing.finish:
        figures.append(KeyFigure(say("updates.finish-by"), region().day(standing.finish[1])))
    notes = []
    if not issued.quote and revision.override is None:
        display = Display.of(issued)
        span = display.span(*standing.effort.interval(standing.level))
        figures += [
            KeyFigure(say("updates.final-effort"), display.words(standing.effort.median)),
            KeyFigure(say("display.range", level=standing.level), span),
        ]
        if standing.effort.basis_at(standing.level) == Basis.REFERENCE:
            notes.append(Paragraph(say("reference.client.range", level=standing.level)))
    headers = [say("documents.item"), say("updates.titles.stage")]
    rows = [[names[i], stage_word(update.statuses[i])] for i in offered]
    return [
        Section(say("updates.where"), [KeyFigures(figures), *notes]),
        Section(say("updates.by-line"), [Table(say("updates.by-line"), headers, rows, titled=False)]),
    ]
