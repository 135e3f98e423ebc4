"""The sections that give the answer and its S-curve, whether of one item or of a total."""

import math

from seedesk.common.messages import say
from seedesk.estimates.issued import Revision
from seedesk.evaluation.findings import drift
from seedesk.evaluation.track_record import TrackRecord
from seedesk.forecast.forecast import range_percents
from seedesk.reports.content import Block, Figure, KeyFigure, KeyFigures, Paragraph, Section
from seedesk.reports.internal.context import Context, modelled_positions
from seedesk.wording import answers, bids, budgets
from seedesk.wording.charts.s_curve import s_curve
from seedesk.wording.display import Display
from seedesk.wording.revisions import promised

_MOST_CAUTIONS = 5


def answer_section(context: Context, revision: Revision | None, record: TrackRecord | None) -> Section:
    estimate, clear = context.estimate, context.names.clear
    varies, leads = estimate.ends[0] < estimate.ends[1], [bids.price_line(estimate)]
    is_estimated = varies or bool(modelled_positions(estimate))
    if math.isinf(estimate.ends[1]):
        leads.append(answers.range_sentence(estimate))
    elif not is_estimated:
        effort = context.display.words(estimate.effort.median)
        leads.append(
            say("documents.fixed-effort", effort=effort) if estimate.ends[1] else say("documents.no-effort")
        )
    blocks: list[Block] = [Paragraph(lead, "lead") for lead in leads if lead]
    blocks += [_key_figures(context)] if is_estimated else []
    told = [*leads, bids.dates_line(estimate)]  # the dates have their own section
    blocks += [
        Paragraph(clear(line)) for line in (promised(revision) if revision else ()) if line not in told
    ]
    meaning = [say("documents.median-means"), answers.promise(estimate)] if varies else []
    if len(estimate.lines) > 1 and varies and not estimate.whole:
        meaning.append(
            say("documents.medians-do-not-add", sum=context.display.words(answers.sum_of_medians(estimate)))
        )
    if record and (coverage := record.coverage).judged:
        meaning.append(say("documents.tested", level=estimate.level, coverage=coverage))
    blocks += [Paragraph(answers.sentences(*meaning))] if meaning else []
    drifted = record and drift(record)
    if cautions := answers.first_notices(
        [*([drifted] if drifted else []), *estimate.notices], _MOST_CAUTIONS
    ):
        blocks.append(Paragraph(clear("\n".join(each.message for each in cautions)), "caution"))
    return Section(say("documents.answer"), blocks)


def curve_section(context: Context) -> Section:
    estimate = context.of_effort
    chart = s_curve(estimate)
    # A plan's contingency is in its bridge.
    meaning = "" if estimate.is_plan else say("documents.contingency")
    title = say("documents.curve-and-budgets" if estimate.is_plan else "documents.curve-and-contingency")
    note = answers.sentences(say("budgets.p80"), meaning, budgets.expected_sentence(estimate))
    blocks: list[Block] = [Figure([chart], 280, chart.description), budgets.budgets_table(estimate)]
    return Section(title, [*blocks, Paragraph(note, "note")])


def _key_figures(context: Context) -> KeyFigures:
    estimate, display = context.estimate, Display.of(context.of_effort)
    median, p80, (low, high) = estimate.effort.median, estimate.effort.percentile(80), estimate.ends
    lowest, highest = range_percents(estimate.level)
    costs = say("display.span", low=display.cost(low), high=display.cost(high))
    figures = [
        KeyFigure(
            say("documents.p50"), display.words(median), display.cost(median).text, display.effort(median)
        ),
        KeyFigure(
            say("documents.range", level=estimate.level, low=lowest, high=highest),
            display.span(low, high),
            costs if display.priced and math.isfinite(high) else "",
        ),
        KeyFigure(say("documents.p80"), display.words(p80), display.cost(p80).text, display.effort(p80)),
    ]
    if (calendar := estimate.duration) and not estimate.dates:
        figures.append(KeyFigure(say("client.duration"), *answers.duration_figures(calendar, estimate.level)))
    return KeyFigures(figures)
