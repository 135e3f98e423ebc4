"""The basis-of-estimate report of one item or a plan, section by section."""

import re
from dataclasses import dataclass

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import percent
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.evaluation.track_record import track_record
from seedesk.evaluation.track_record_findings import Findings
from seedesk.forecast.outlook import Outlook, outlook
from seedesk.forecast.totals import plan_total
from seedesk.history.notices import Notice
from seedesk.models.levels import too_short, usable_level
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.reports.basis import answer, evidence, method, one_item, whole_plan
from seedesk.reports.basis.context import Context, ReportOptions
from seedesk.reports.basis.names import Names
from seedesk.reports.content import Block, Paragraph, Report, Section
from seedesk.reports.units import Units


@dataclass(frozen=True)
class _Subject:
    """What differs between the report of an item and that of a plan."""

    outlook: Outlook
    answer: list[Block]
    cautions: list[str]
    inputs: list[Section]
    analysis: list[Section]
    sheets: dict[str, pd.DataFrame]


def basis_of_estimate(
    model: Model,
    subject: Item | Plan,
    costing: Costing,
    level: float,
    options: ReportOptions,
    progress: Progress = unwatched,
) -> Report:
    """At the level wanted, or else at the highest that the history supports, which the report then says."""
    names = Names(model.history, options.withhold_names, subject.name)
    context = Context(model, usable_level(model, level), Units(costing, model.history.unit), names)
    items = subject.items if isinstance(subject, Plan) else (subject,)
    findings = _findings(context, part_of(progress, 0, 2))
    if isinstance(subject, Plan) and len(items) != 1:
        own = _of_plan(context, subject, part_of(progress, 1, 2))
    else:
        own = _of_item(context, items[0])
    opening = [*own.answer, *[Paragraph(options.issued)] * bool(options.issued)]
    if findings and (coverage := findings.coverage(context.level)).judged:
        ranges = f"the {percent(context.level)} range of a single project"
        opening.append(Paragraph(f"Tested on the past projects, {ranges} held for {coverage}."))
    cautions = [] if model.supports(level) else [too_short(model, level).message]
    cautions += [findings.drift.message] if findings and findings.drift else []
    sections = [
        Section("The answer", [*opening, *answer.caution_blocks(context, cautions + own.cautions)]),
        method.scope_section(context, options.scope),
        *own.inputs,
        answer.curve_section(context, own.outlook),
        *own.analysis,
        evidence.record_section(context, findings),
        evidence.data_section(context),
        method.method_section(context, len(items) > 1, any(item.spreads for item in items)),
        method.limits_section(context),
        method.reproducing_section(context),
    ]
    sheets = {"S-curve": answer.curve_sheet(own.outlook, context.units), **own.sheets}
    sheets |= evidence.record_sheets(context, findings) if findings else {}
    title = options.title.strip() or subject.name
    # A row number stands in for a name in a table, but is no title.
    if not title and len(items) == 1 and not re.fullmatch(r"Row \d+", items[0].name):
        title = items[0].name
    byline = " · ".join(filter(None, [options.author.strip(), f"{options.day.day} {options.day:%B %Y}"]))
    title = names.clear(title) or "Effort estimate"
    return Report("Basis of estimate", title, names.clear(byline), sections, options.paper, sheets)


def _findings(context: Context, progress: Progress) -> Findings | None:
    try:
        record = track_record(context.model, context.level, progress=progress)
    except SeedeskError:
        return None  # the history is too short, which the section says
    return Findings(record, context.level, context.model.size)


def _warnings(cautions: list[Notice]) -> list[str]:
    """That a figure is simulated is no warning, and is said beside the answer."""
    return [notice.message for notice in cautions if notice.code != "simulated"]


def _of_item(context: Context, item: Item) -> _Subject:
    own = outlook(context.model, item)
    sensitivity, swings = one_item.item_sensitivity(context, item, own)
    return _Subject(
        own,
        one_item.item_answer(context, own),
        _warnings(own.cautions),
        [one_item.item_inputs(context, item)],
        [sensitivity, one_item.item_similar(context, item, own)],
        {"Sensitivity": swings},
    )


def _of_plan(context: Context, plan: Plan, progress: Progress) -> _Subject:
    total = plan_total(context.model, plan, progress)
    return _Subject(
        total,
        whole_plan.plan_answer(context, total),
        _warnings(total.open_ended(context.level) + total.item_cautions),
        whole_plan.plan_inputs(context, plan, total),
        [whole_plan.plan_sensitivity(context, plan, total), whole_plan.plan_similar(context, plan, total)],
        {},
    )
