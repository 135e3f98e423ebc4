"""What is unusual about new work, next to the history."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from seedesk.common.messages import message, say
from seedesk.estimates.estimate import Estimate, Line
from seedesk.estimates.too_wide import too_wide, wide_rows, with_too_wide
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind, Role
from seedesk.history.drivers import Floats, known_numbers
from seedesk.history.notices import Notice
from seedesk.models.model import FEWEST_PROJECTS, Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item, Spreads, item_names, item_table, usable_spreads

_MOST_BLANKS_NAMED = 4


def cautions(model: Model, table: pd.DataFrame, spreads: Sequence[Spreads] = ()) -> list[list[Notice]]:
    """The notices of each row of typed values. `spreads` has each row's lows and highs, if any has them."""
    found: list[list[Notice]] = [[] for _ in range(len(table))]
    blanks: dict[int, list[str]] = {}
    history = model.history
    # One or two projects show nothing of what is usual.
    for column in history.inputs if len(history.table) >= FEWEST_PROJECTS else ():
        past = history.past_values(column)
        if past.empty and column.role == Role.OWN_ESTIMATE:
            unused = (known_numbers(table, column) > 0) & ~model.reference_rows(model.drivers(table))
            notice = Notice("own-unused", message("estimates.own-unused", column=column.name), column.name)
            for row in np.flatnonzero(unused).tolist():
                found[row].append(notice)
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


def item_cautions(model: Model, items: Sequence[Item], highs: ArrayLike, level: float) -> list[list[Notice]]:
    """Of each item, given the top of its range."""
    spreads = [usable_spreads(item, model.history) for item in items]
    return with_unbounded(cautions(model, item_table(items, model.history), spreads), model, highs, level)


def notices_of_item(model: Model, outline: Estimate) -> list[Notice]:
    """Of an item that is estimated on its own."""
    item, history = outline.item, model.history
    table, found = item_table([item], history), item_cautions(model, [item], [outline.ends[1]], outline.level)
    if history.inputs and table.isna().all(axis=None):
        first = (model.size or history.inputs[0]).name
        found = [[Notice("missing-driver", message(f"estimates.nothing-given.{history.items}"), first)]]
    return with_too_wide(found, model, table, outline.effort, outline.level, [usable_spreads(item, history)])[
        0
    ]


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
        (own,) = item_cautions(model, [whole], [outline.ends[1]], outline.level)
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
    found: Sequence[list[Notice]], model: Model, highs: ArrayLike, level: float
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
