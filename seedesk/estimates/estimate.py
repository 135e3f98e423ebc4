"""The estimate of one item or a plan: the value that every face reads, and that issuing stores."""

from dataclasses import dataclass, replace

from seedesk.common.messages import message
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.common.version import __version__
from seedesk.estimates.cautions import cautions, with_unbounded
from seedesk.estimates.own_figure import rescaled_figures, stale_notice, with_rescaled
from seedesk.forecast.duration import Duration, duration
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.totals import total_of
from seedesk.forecast.uncertain_inputs import forecast_items
from seedesk.history.columns import Items
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.learners.registry import method_named
from seedesk.models.levels import too_short, usable_level
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item, item_names, item_table, usable_spreads
from seedesk.plans.plan import Plan


@dataclass(frozen=True)
class Line:
    """The figures of one item."""

    median: float
    ends: tuple[float, float] | None
    """Of its range. None where that is unbounded."""
    risk_share: float = 1.0
    rescaled: float | None = None
    """What its own estimate would be now, where the drivers have changed since that was typed."""


@dataclass(frozen=True)
class Provenance:
    method: str
    past: int
    """How many finished projects or tasks the model learnt from."""
    seed: int
    version: str
    items: Items = Items.PROJECTS


@dataclass(frozen=True)
class Estimate:
    """Efforts are in `unit`, and unrounded."""

    plan: Plan
    is_plan: bool
    """False for an item on its own, which `plan` then holds as its only one."""
    unit: str
    costing: Costing
    level: float
    """The level asked for, or a lower one if the history is too short for that."""
    effort: Forecast[float]
    provenance: Provenance
    lines: tuple[Line, ...] = ()
    """For each item. Project files of format 1 did not keep them."""
    shared_error: float | None = None
    """Of a plan: as the user set it, or else as measured."""
    duration: Duration | None = None
    notices: tuple[Notice, ...] = ()
    """Each cause once, the weightiest first."""

    @property
    def work(self) -> Item | Plan:
        return self.plan if self.is_plan else replace(self.item, name=self.plan.name)

    @property
    def item(self) -> Item:
        return self.plan.items[0]

    @property
    def ends(self) -> tuple[float, float]:
        return self.effort.interval(self.level)


def estimate_of(
    model: Model, work: Item | Plan, wanted: float, costing: Costing, progress: Progress = unwatched
) -> Estimate:
    history, level = model.history, usable_level(model, wanted)
    plan = work if isinstance(work, Plan) else Plan(work.name, (work,))
    table, items = item_table(plan.items, history), forecast_items(model, plan.items, part_of(progress, 0, 2))
    if isinstance(work, Plan):
        total = total_of(model, table, items, plan.shared_error, part_of(progress, 1, 2))
        effort: Forecast[float] = total
        shares, shared_error = total.risk_shares.tolist(), total.shared_error
    else:
        effort, shares, shared_error = items.row(0), [1.0], None
    (lows, highs), rescaled = items.interval(level), rescaled_figures(model, plan.items)
    lines = tuple(
        Line(median, (low, high) if high < float("inf") else None, share, own)
        for median, low, high, share, own in zip(
            items.median.tolist(), lows.tolist(), highs.tolist(), shares, rescaled, strict=True
        )
    )
    spreads = [usable_spreads(item, history) for item in plan.items]
    of_items = with_unbounded(cautions(history, table, spreads), model, highs, level)
    for item, own, found in zip(plan.items, rescaled, of_items, strict=True):
        found[:0] = [] if own is None else [stale_notice(model, item, own)]
    notices = [] if level == wanted else [too_short(model, wanted)]
    if isinstance(work, Plan):
        notices += _by_cause(item_names(plan.items), of_items)
    elif history.inputs and table.isna().all(axis=None):
        notices.append(Notice("missing-driver", message(f"estimates.nothing-given.{history.items}")))
    else:
        notices += of_items[0]
    method = method_named(model.choice.method).title
    return Estimate(
        plan,
        isinstance(work, Plan),
        history.unit,
        costing,
        level,
        effort,
        Provenance(method, model.sample.distinct, model.choice.seed, __version__, history.items),
        lines,
        shared_error,
        duration(model, effort) if len(plan.items) == 1 else None,
        (*notices, *model.notices),
    )


def rescaled_work(estimate: Estimate, history: History) -> Item | Plan:
    """The work with each stale own figure brought into step with its drivers."""
    rows = zip(estimate.plan.items, estimate.lines, strict=True)
    items = tuple(
        with_rescaled(item, history, line.rescaled) if line.rescaled else item for item, line in rows
    )
    return replace(estimate.plan, items=items) if estimate.is_plan else items[0]


def _by_cause(names: list[str], of_items: list[list[Notice]]) -> list[Notice]:
    """Each notice once, led by the items that it concerns."""
    concerned: dict[Notice, list[str]] = {}
    for name, notices in zip(names, of_items, strict=True):
        for notice in notices:
            concerned.setdefault(notice, []).append(name)
    return [notice.about(*its) for notice, its in concerned.items()]
