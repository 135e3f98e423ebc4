"""An outline whose groups are the projects, and whose other rows are their parts."""

from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk.common.messages import say
from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import BLANK, NUMBER, TEXT, Cells
from seedesk.importing.tables.sections import FEWEST_SECTIONS, MOST_PHASES, name_projects
from seedesk.importing.tables.surroundings import SUMMARY
from seedesk.importing.tables.table import PART, Table
from seedesk.text.senses import SPENT

_MANY_SECTIONS = 8
_MOSTLY = 0.7


def with_heads_as_projects(table: Table) -> Table:
    """In an outline whose groups all list the same phases or people, the groups are the work."""
    totals = np.array(sorted(row for row, why in table.left_out.items() if why == SUMMARY), np.intp)
    heads = totals[np.isin(totals + 1, table.rows)].tolist()
    if len(heads) < FEWEST_SECTIONS or heads[0] > table.rows[0] or table.recipe.roll_up is not None:
        return table
    rows, columns = table.rows.tolist(), [table.grid.columns[j] for j in table.columns.values()]
    sizes = [its.forms for its in columns if (its.forms[heads] == NUMBER).all()]
    sizes = [forms for forms in sizes if np.mean(forms[table.rows] == BLANK) > _MOSTLY]
    names = next((its for its in columns if _is_outline(table, its, heads)), None)
    if not (sizes or len(heads) >= _MANY_SECTIONS) or names is None:
        return table
    # A row with a size of its own is a project that has no parts.
    kept = {*heads, *(row for row in rows if sizes and sizes[0][row] == NUMBER)}
    left_out = {
        row: why for row, why in (table.left_out | dict.fromkeys(rows, PART)).items() if row not in kept
    }
    projects = replace(table, rows=np.array(sorted(kept), np.intp), left_out=left_out)
    return _with_parts(projects, names, np.setdiff1d(table.rows, projects.rows))


def _with_parts(table: Table, names: Cells, parts: Integers) -> Table:
    """With a column for each phase or person that the rows of `parts` name, where they are few."""
    spent = [name for name, said in table.headings.items() if said.may_be_spent]
    effort = max(spent, key=lambda name: table.headings[name].has(SPENT), default=None)
    codes, labels = pd.factorize(np.array([*map(names.text, parts.tolist())], object))
    owners = np.searchsorted(table.rows, parts) - 1
    once_each = len({*zip(owners.tolist(), codes.tolist(), strict=True)}) == len(parts)
    if effort is None or len(labels) > MOST_PHASES or not all(labels) or not once_each:
        return table
    hours, values = (
        table.grid.columns[table.columns[effort]],
        np.full((len(labels), len(table.rows)), "", object),
    )
    values[codes, owners] = hours.distinct.values[hours.codes[parts]]
    for label, its in zip(labels, values, strict=True):
        table = table.with_column(say("time_logs.part", value=label, column=effort), its)
    return table


def _is_outline(table: Table, cells: Cells, heads: list[int]) -> bool:
    """Whether a column names projects in the `heads`, and parts that they share in the other rows."""
    parts = np.unique(cells.codes[table.rows], return_counts=True)[1]
    shared = len(parts) > 1 and np.median(parts) >= FEWEST_SECTIONS
    return bool(shared and (cells.forms[heads] == TEXT).all() and name_projects([*map(cells.text, heads)]))
