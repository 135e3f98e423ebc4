"""Reading a rate card: a row for each role, with its cost rate and its sell rate."""

from dataclasses import replace

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import unwatched
from seedesk.common.units import TIME_UNITS
from seedesk.importing.columns.levels import texts
from seedesk.importing.columns.values import Values
from seedesk.importing.files.book import open_book
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source
from seedesk.importing.tables.table import Table, find_table
from seedesk.plans.costing import Costing, RoleRate
from seedesk.text.spelling import bare
from seedesk.text.vocabulary import vocabulary


def with_rate_card(costing: Costing, source: Source, unit: str) -> Costing:
    """From the first sheet with a column of roles and one of rates. `unit` is the history's."""
    book = open_book(source, Recipe())
    for sheet in book.sheets:
        try:
            table = find_table(book.grid(sheet, unwatched), Recipe())
        except SeedeskError:
            continue
        role, cost = _column(table, "role"), _column(table, "cost")
        # Beside a cost, a plain rate is what is charged. Alone, it could be either.
        sell = _column(table, "sell") or (_column(table, "rate", but=cost) if cost else None)
        if role and (cost or sell):
            per = _unit(cost) or _unit(sell) or costing.per
            if per and unit not in TIME_UNITS:
                raise SeedeskError(say("plans.rates-need-unit"))
            costing = costing.paid_per(per, unit) if per else costing
            return replace(costing, roles=_roles(table, role, (cost, sell), costing))
    raise SeedeskError(say("plans.no-rate-card"))


def _roles(
    table: Table, role: str, columns: tuple[str | None, str | None], costing: Costing
) -> tuple[RoleRate, ...]:
    names, values, rates = texts(table.cells[role])[table.cells[role].codes], Values(table), []
    for name in columns:
        factor = costing.hours_in(costing.per) / costing.hours_in(own) if (own := _unit(name)) else 1
        rates.append(factor * values.numbers(name) if name else np.full(len(names), np.nan))
        for question in values.questions[name] if name else ():
            raise SeedeskError(say("new-projects.mend-cells", cause=question.cause))
    return tuple(
        RoleRate(name, *(None if np.isnan(rate) else float(rate) for rate in its))
        for name, *its in zip(names, *rates, strict=True)
        if name
    )


def _says(name: str, words: str) -> bool:
    return not set(words.split()).isdisjoint("".join(c if c.isalpha() else " " for c in bare(name)).split())


def _column(table: Table, kind: str, but: str | None = None) -> str | None:
    words = vocabulary("plans")["rates"]
    fitting = (name for name in table.columns if _says(name, words[kind]) and not _says(name, words["never"]))
    return next((name for name in fitting if name != but), None)


def _unit(name: str | None) -> str | None:
    return next((unit for unit in TIME_UNITS if _says(name or "", vocabulary("plans")["per"][unit])), None)
