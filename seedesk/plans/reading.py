"""A plan's lines and a rate card, from spreadsheets."""

from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import unwatched
from seedesk.common.units import TIME_UNITS
from seedesk.history.columns import Role
from seedesk.history.history import History
from seedesk.importing.columns.levels import texts
from seedesk.importing.columns.values import Values
from seedesk.importing.files.book import open_book
from seedesk.importing.new_projects import NewProjects
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source
from seedesk.importing.tables.table import Table, find_table
from seedesk.importing.text.spelling import bare
from seedesk.importing.text.vocabulary import vocabulary
from seedesk.plans.costing import Costing, RoleRate
from seedesk.plans.items import Item, items_of

_LEAST_PERCENT = 2
"""Where a chance is above this, the column is in percent. A 1.3 among shares is a mistake."""


def lines_of(new: NewProjects, history: History) -> tuple[Item, ...]:
    """The rows with their drivers, and with any group, chance, own hours or money that they have."""
    extras, group = new.extras.reindex(new.table.index), history.with_role(Role.GROUP)
    if group and "group" not in extras:
        extras["group"] = new.table[group.name]
    if "chance" in extras and extras.chance.max() > _LEAST_PERCENT:
        extras["chance"] /= 100
    lines = []
    for item, row in zip(
        items_of(_titled(new, history), new.table, history), extras.to_dict("index").values(), strict=True
    ):
        own = {name: value for name, value in row.items() if not pd.isna(value)}
        likely = own.get("effort", own.get("likely"))
        effort = None if likely is None else (own.get("low", likely), likely, own.get("high", likely))
        try:
            lines.append(
                replace(
                    item,
                    group=own.get("group", ""),
                    chance=own.get("chance", 1.0),
                    effort=effort,
                    money=own.get("money"),
                )
            )
        except SeedeskError as error:
            raise SeedeskError(say("lists.about", subjects=[item.name], text=error)) from error
    return tuple(lines)


def _titled(new: NewProjects, history: History) -> list[str]:
    """A tracker's keys say little without their titles."""
    title = history.with_role(Role.TITLE)
    if title is None or title.name not in new.given:
        return new.names
    return [
        name if pd.isna(text) or text == name else say("plans.keyed", key=name, title=text)
        for name, text in zip(new.names, new.given[title.name], strict=True)
    ]


def with_rate_card(costing: Costing, source: Source, unit: str) -> Costing:
    """From the first sheet with a column of roles and one of rates. `unit` is the history's."""
    book = open_book(source, Recipe())
    for sheet in book.sheets:
        try:
            table = find_table(book.grid(sheet, unwatched), Recipe())
        except SeedeskError:
            continue
        role, cost, sell = (_column(table, kind) for kind in ("role", "cost", "sell"))
        if role and (rate := cost or sell):
            per = _unit(rate) or costing.per
            if per and unit not in TIME_UNITS:
                raise SeedeskError(say("plans.rates-need-unit"))
            return replace(_per(costing, per, unit), roles=_roles(table, role, cost, sell))
    raise SeedeskError(say("plans.no-rate-card"))


def _per(costing: Costing, per: str, unit: str) -> Costing:
    """The blended rates keep their worth in the card's unit."""
    if not per:
        return costing
    was = replace(costing, per=costing.per or unit)
    return replace(costing, per=per, rate=was.for_one(was.rate, per), sell=was.for_one(was.sell, per))


def _roles(table: Table, role: str, cost: str | None, sell: str | None) -> tuple[RoleRate, ...]:
    names, values = texts(table.cells[role])[table.cells[role].codes], Values(table)
    rates = [values.numbers(name) if name else np.full(len(names), np.nan) for name in (cost, sell)]
    if questions := [each for name in (cost, sell) if name for each in values.questions[name]]:
        raise SeedeskError(say("new-projects.mend-cells", cause=questions[0].cause))
    return tuple(
        RoleRate(name, *(None if np.isnan(rate) else float(rate) for rate in own))
        for name, *own in zip(names, *rates, strict=True)
        if name
    )


def _words(name: str) -> set[str]:
    return set("".join(c if c.isalpha() else " " for c in bare(name)).split())


def _column(table: Table, kind: str) -> str | None:
    words = set(vocabulary("plans")["rates"][kind].split())
    return next((name for name in table.columns if _words(name) & words), None)


def _unit(name: str) -> str | None:
    return next(
        (unit for unit in TIME_UNITS if _words(name) & set(vocabulary("plans")["per"][unit].split())), None
    )
