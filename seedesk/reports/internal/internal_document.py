"""The internal document, section by section: the estimate with everything behind it."""

import pandas as pd

from seedesk.common.messages import say
from seedesk.estimates.issued import Revision
from seedesk.evaluation.track_record import TrackRecord
from seedesk.models.model import Model
from seedesk.reports.content import Paragraph, Report, Section, byline
from seedesk.reports.internal import assumptions, figures, one_item, past_work, whole_plan
from seedesk.reports.internal.context import Context
from seedesk.reports.options import DocumentOptions
from seedesk.wording.revisions import how_made


def internal_document(
    context: Context,
    revision: Revision | None,
    model: Model | None,
    record: TrackRecord | None,
    options: DocumentOptions,
) -> Report:
    """With no model, as for a revision that today's would not repeat, it holds only what was issued."""
    estimate, clear = context.estimate, context.names.clear
    sections = [
        figures.answer_section(context, revision, record),
        assumptions.scope_section(context, options),
        *(
            whole_plan.item_sections(context)
            if estimate.is_plan
            else [one_item.input_section(context, model)]
        ),
        figures.curve_section(context),
    ]
    sheets: dict[str, pd.DataFrame] = {say("documents.curve"): figures.curve_sheet(context)}
    if model:
        if len(estimate.plan.items) > 1:
            sections += [whole_plan.risk_section(context, model), whole_plan.similar_section(context, model)]
        else:
            sensitivity, sheets[say("documents.sensitivity")] = one_item.sensitivity_section(context, model)
            sections += [sensitivity, one_item.similar_section(context, model)]
        sections += [
            past_work.record_section(context, record),
            past_work.data_section(context, model.history),
            assumptions.method_section(context, model),
            assumptions.limits_section(context, model),
            assumptions.reproducing_section(model),
        ]
        sheets |= past_work.record_sheets(context, record) if record else {}
    elif revision:
        made = [Paragraph(how_made(revision)), Paragraph(say("documents.evidence-moved"))]
        sections.append(Section(say("documents.method"), made))
    parties = byline(options.author, options.client, options.day, revision.number if revision else None)
    kind, mark = say("documents.kind"), say("documents.internal")
    return Report(kind, clear(options.title), clear(parties), sections, options.paper, sheets, mark)
