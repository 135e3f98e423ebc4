"""The internal document, section by section: the estimate with everything behind it."""

from dataclasses import replace

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress, part_of
from seedesk.estimates.changes import Change
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.estimating import estimate_of
from seedesk.estimates.issued import Revision
from seedesk.evaluation.track_record import Titled, TrackRecord, totals_record, track_record
from seedesk.models.model import Model
from seedesk.reports.content import Paragraph, Report, Section
from seedesk.reports.internal import assumptions, bid, figures, one_item, past_work, whole_plan
from seedesk.reports.internal.context import Context, modelled_positions
from seedesk.reports.options import DocumentOptions
from seedesk.wording.revisions import how_made


def internal_document(
    context: Context,
    revision: Revision | None,
    model: Model | None,
    change: Change | None,
    options: DocumentOptions,
    progress: Progress,
) -> Report:
    """With no model, as for a revision that today's would not repeat, it holds only what was issued."""
    estimate, clear = context.estimate, context.names.clear
    kind = say("client.change-request" if options.changes else "documents.kind")
    report = options.blank_report(kind, revision.number if revision else None)
    report = replace(
        report, title=clear(report.title), byline=clear(report.byline), mark=say("documents.internal")
    )
    changes = [bid.change_section(context, change)] if change else []
    if options.changes:
        return replace(report, sections=changes)
    modelled = modelled_positions(estimate)
    record, totals = _records(model, estimate, progress) if model and modelled else (None, {})
    sections = [
        figures.answer_section(context, revision, record),
        *assumptions.scope_sections(context, options),
    ]
    if estimate.is_plan:
        sections += [*bid.bid_sections(context), *changes, *_on("lines", whole_plan.item_sections(context))]
    else:
        sections.append(one_item.input_section(context, model))
    if estimate.ends[0] < estimate.ends[1] or modelled:
        sections.append(figures.curve_section(context))
    if model and modelled:
        sections += _evidence(context, model, record, totals)
    elif revision and modelled:
        made = [Paragraph(how_made(revision)), Paragraph(say("documents.evidence-moved"))]
        sections.append(Section(say("documents.method"), made))
    return replace(report, sections=sections)


def _records(model: Model, estimate: Estimate, progress: Progress) -> tuple[TrackRecord | None, Titled]:
    """Of single estimates, and of totals where the estimate is one."""
    try:
        record = track_record(model, estimate.level, progress=part_of(progress, 0, 2))
    except SeedeskError:
        return None, {}  # the history is too short, which the document says
    is_total = len(modelled_positions(estimate)) > 1 and not estimate.whole
    return record, totals_record(model, estimate.level, progress=part_of(progress, 1, 2)) if is_total else {}


def _evidence(context: Context, model: Model, record: TrackRecord | None, totals: Titled) -> list[Section]:
    estimate, modelled = context.estimate, modelled_positions(context.estimate)
    if estimate.whole or len(modelled) == 1:
        # The model estimated one project, so the evidence is that of one.
        item = estimate.whole or estimate.plan.items[modelled[0]]
        one = context
        if estimate.is_plan:
            one = replace(context, estimate=estimate_of(model, item, estimate.level, estimate.costing))
        sections = [one_item.sensitivity_section(one, model), one_item.similar_section(one, model)]
        modelled_only, total = (context.display.words(each.estimate.effort.median) for each in (one, context))
        if modelled_only != total:
            note = Paragraph(say("documents.modelled-only", modelled=modelled_only, total=total))
            sections[0] = replace(sections[0], blocks=[note, *sections[0].blocks])
    else:
        sections = [whole_plan.risk_section(context, model), whole_plan.similar_section(context, model)]
    if not len(model.sample):
        sections.pop()  # there are no similar projects
    method = [
        past_work.data_section(context, model.history),
        assumptions.method_section(context, model),
        assumptions.limits_section(context, model),
        assumptions.reproducing_section(model),
    ]
    return _on("evidence", [*sections, past_work.record_section(context, record, totals)]) + _on(
        "method", method
    )


def _on(sheet: str, sections: list[Section]) -> list[Section]:
    return [replace(section, sheet=sheet) for section in sections]
