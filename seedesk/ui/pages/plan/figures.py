"""What the Plan page shows, worked out and worded in a job."""

import math
from dataclasses import dataclass

from seedesk.common.figures import percent
from seedesk.common.progress import Progress
from seedesk.estimates.answer import Answer
from seedesk.forecast.totals import Total, plan_total
from seedesk.models.levels import too_short, usable_level
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.reports.units import Units, share
from seedesk.ui.plots.range_bars import Bar


@dataclass(frozen=True)
class PlanFigures:
    plan: Plan
    total: Total
    answer: Answer
    """Of the total."""
    cells: list[tuple[str, str, str]]
    """Each item's median, range and share of the risk."""
    bars: list[Bar]
    summary: str


def plan_figures(
    model: Model, plan: Plan, wanted: float, costing: Costing, progress: Progress
) -> PlanFigures:
    total, level, units = (
        plan_total(model, plan, progress),
        usable_level(model, wanted),
        Units(costing, model.history.unit),
    )
    (lows, highs), names = total.items.interval(level), total.items.projects.names
    cells, bars = [], []
    for name, low, median, high, risk in zip(
        names, lows, total.items.median, highs, total.risk_shares, strict=True
    ):
        cells.append((str(units.effort(median)), units.span(low, high, with_unit=False), str(share(risk))))
        hover = (
            f"Median {units.words(median)}, {percent(level)} range {cells[-1][1]}\n{share(risk)} of the risk"
        )
        bars.append(Bar(name, low * units.factor, median * units.factor, high * units.factor, hover))
    notices = [too_short(model, wanted)] if level != wanted else []
    notices += [*total.open_ended(level), *model.notices, *total.item_cautions]
    answer = Answer(model, Item(plan.name), costing, level, total, None, notices)
    return PlanFigures(plan, total, answer, cells, bars, _summary(answer, total))


def _summary(answer: Answer, total: Total) -> str:
    p80 = total.percentile(80)
    parts = [f"P80 {answer.words(p80)}" * math.isfinite(p80), answer.cost_and_time()]
    if len(total.items) > 1:
        parts.append(f"Sum of medians {answer.figure(total.items.median.sum())}")
        parts.append("Simulated, with no guarantee")
    return "  ·  ".join(filter(None, parts))
