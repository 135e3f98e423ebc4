"""What is unusual about new work, next to the history."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk.common.messages import message, say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.own_figure import stale_notice
from seedesk.estimates.parts import Line
from seedesk.estimates.too_wide import remedy_for, too_wide, wide_rows
from seedesk.forecast.forecast import Forecast
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind, Role
from seedesk.history.drivers import Floats, known_numbers
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.models.model import FEWEST_PROJECTS, Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item, Spreads, item_names, item_table, modelled_lines, usable_spreads
from seedesk.plans.plan import Plan

_MOST_BLANKS_NAMED = 4


def cautions(history: History, table: pd.DataFrame, spreads: Sequence[Spreads] = ()) -> list[list[Notice]]:
    """The notices of each row of typed values. `spreads` has each row's lows and highs, if any has them."""
    found: list[list[Notice]] = [[] for _ in range(len(table))]
    blanks: dict[int, list[str]] = {}
    # One or two projects show nothing of what is usual.
    for column in history.inputs if len(history.table) >= FEWEST_PROJECTS else ():
        past = history.table[column.name].dropna()
        # A new group is ordinary, and so is having none.
        if past.empty or column.role == Role.GROUP:
            continue
        if column.role == Role.DRIVER:
            for row in np.flatnonzero(table[column.name].isna()).tolist():
                blanks.setdefault(row, []).append(column.name)
        if column.kind == Kind.NUMERIC:
            unusual = _outside(column, past, known_numbers(table, column), spreads)
        else:
            unusual = _unseen(column, past, table[column.name])
        for row, notice in unusual:
            found[row].append(notice)
    for row, names in blanks.items():
        key = "estimates.blank" if len(names) <= _MOST_BLANKS_NAMED else "estimates.many-blank"
        found[row].append(Notice("missing-driver", message(key, names=names, count=len(names)), names[0]))
    return found


def item_cautions(
    model: Model,
    items: Sequence[Item],
    highs: Floats,
    level: float,
    rescaled: Sequence[float | None],
    are_parts: bool = False,
) -> list[list[Notice]]:
    """Of each item. A part of a project is smaller than any in the history, which is nothing unusual."""
    history = model.history
    found: list[list[Notice]] = [[] for _ in items]
    if not are_parts:
        spreads = [usable_spreads(item, history) for item in items]
        found = with_unbounded(cautions(history, item_table(items, history), spreads), model, highs, level)
    return [
        own if figure is None else [stale_notice(model, item, figure), *own]
        for item, figure, own in zip(items, rescaled, found, strict=True)
    ]


def notices_of_item(model: Model, outline: Estimate, rescaled: float | None) -> list[Notice]:
    """Of an item that is estimated on its own."""
    item, history = outline.item, model.history
    (notices,) = item_cautions(model, [item], np.array([outline.ends[1]]), outline.level, [rescaled])
    given = [column.name for column in history.inputs if column.name in item.values]
    if history.inputs and not given:
        first = (model.size or history.inputs[0]).name
        notices = [Notice("missing-driver", message(f"estimates.nothing-given.{history.items}"), first)]
    for times in wide_rows(outline.effort, outline.level).values():
        notices = _with_wide(notices, model, times, outline.level, given, usable_spreads(item, history))
    return notices


def with_too_wide(
    found: Sequence[list[Notice]], model: Model, table: pd.DataFrame, forecast: Forecast[Floats], level: float
) -> list[list[Notice]]:
    """The notices of each row of `table`, and one more where its range is too wide to use."""
    found, known = list(found), table.notna().to_numpy()
    for row, times in wide_rows(forecast, level).items():
        given = [name for name, has in zip(table.columns, known[row], strict=True) if has]
        found[row] = _with_wide(found[row], model, times, level, given, {})
    return found


def _with_wide(
    notices: list[Notice], model: Model, times: float, level: float, given: list[str], spreads: Spreads
) -> list[Notice]:
    """Its remedy speaks of the blanks. It follows an odd value, which is then its cause."""
    odd = any(notice.code == "outside-history" for notice in notices)
    remedy, column = (message("estimates.too-wide.unlike"), "") if odd else remedy_for(model, given, spreads)
    kept = [notice for notice in notices if notice.code != "missing-driver"]
    return [*kept, too_wide(times, level, remedy, column)]


def plan_notices(
    model: Model, outline: Estimate, lines: Sequence[Line], whole: Item | None, rates: Costing
) -> list[Notice]:
    """Each cause once. Where it differs from line to line, the detail stays on the lines."""
    items, names = outline.plan.items, item_names(outline.plan.items)
    notices = _rate_notices(outline, rates)
    bare = [
        name
        for name, item, line in zip(names, items, lines, strict=True)
        if not line.median and item.effort is None and item.money is None
    ]
    if bare:
        notices.append(Notice("only-a-name", message("estimates.only-a-name", names=bare, count=len(bare))))
    for times in wide_rows(outline.effort, outline.level).values():
        riskiest = names[int(np.argmax([line.risk_share for line in lines]))]
        notices.append(too_wide(times, outline.level, message("estimates.too-wide.line", name=riskiest)))
    if whole:
        (own,) = item_cautions(model, [whole], np.array([outline.ends[1]]), outline.level, [None])
        notices += [notice.about(say("estimates.whole")) for notice in own]
    by_code: dict[str, dict[Notice, list[int]]] = {}
    for i, line in enumerate(lines):
        for notice in line.cautions:
            by_code.setdefault(notice.code, {}).setdefault(notice, []).append(i)
    for code, found in by_code.items():
        rows = sorted({i for own in found.values() for i in own})
        if len(found) == 1 or len(rows) == 1:
            notices += [notice.about(*(names[i] for i in rows)) for notice in found]
        else:
            notices.append(Notice(code, message(f"estimates.many.{code}", count=len(rows))))
    return notices


def with_typical(estimate: Estimate, history: History) -> Plan:
    """The plan with each line that has only a name counted as a typical row of the history."""
    items, modelled = estimate.plan.items, modelled_lines(estimate.plan.items, history)
    return estimate.plan.with_items(
        [item if has else replace(item, typical=True) for item, has in zip(items, modelled, strict=True)]
    )


def _rate_notices(outline: Estimate, rates: Costing) -> list[Notice]:
    pricing = outline.plan.pricing
    if any(role.cost for role in rates.roles) and not outline.roles:
        return [Notice("no-cost", message("estimates.no-roles"))]
    unrated = [role.name for role in outline.roles if role.share and role.cost is None]
    if unrated and any(role.cost for role in rates.roles):
        return [Notice("no-cost", message("estimates.unrated", roles=unrated))]
    if outline.costing.price(outline.unit) is None and (pricing.margin, pricing.loss_chance) != (None, None):
        return [Notice("no-cost", message("estimates.needs-cost-rate"))]
    return []


def with_unbounded(
    found: Sequence[list[Notice]], model: Model, highs: Floats, level: float
) -> list[list[Notice]]:
    """Each row's notices, and one more where it has no bounded range at a level that the history supports."""
    notice = Notice("too-unlike", message("estimates.too-unlike", level=level))
    unlike = np.isinf(highs) & model.supports(level)
    return [[notice, *own] if is_unlike else own for own, is_unlike in zip(found, unlike, strict=True)]


def _outside(
    column: Column, past: pd.Series, likely: Floats, spreads: Sequence[Spreads]
) -> Iterator[tuple[int, Notice]]:
    low, high = float(past.min()), float(past.max())
    outside = {row: float(likely[row]) for row in np.flatnonzero((likely < low) | (likely > high)).tolist()}
    for row, own in enumerate(spreads):
        for end in own.get(column.name, ()):
            if not low <= end <= high:
                outside.setdefault(row, end)
    for row, value in outside.items():
        text = message("estimates.outside", column=column.name, value=value, low=low, high=high)
        yield row, Notice("outside-history", text, column.name)


def _unseen(column: Column, past: pd.Series, new: pd.Series) -> Iterator[tuple[int, Notice]]:
    def values_in(cell: str) -> list[str]:
        return cell.split(VALUE_SEPARATOR) if column.multi_valued else [cell]

    seen = {value for cell in past.unique() for value in values_in(cell)}
    notices = {}
    for cell in new.dropna().unique():
        if unseen := [value for value in values_in(cell) if value not in seen]:
            rating = column.kind == Kind.ORDINAL and cell in column.levels
            key = "estimates.unseen-rating" if rating else "estimates.unseen-category"
            text = message(key, column=column.name, values=unseen)
            notices[cell] = Notice("outside-history" if rating else "unseen-category", text, column.name)
    return ((row, notices[cell]) for row, cell in enumerate(new.tolist()) if cell in notices)
