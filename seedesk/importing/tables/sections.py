"""Projects that each head a section with the same phases: a sheet, or a group of a pivot table."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.messages import say
from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import TEXT
from seedesk.importing.tables.surroundings import SUMMARY
from seedesk.importing.tables.table import Table
from seedesk.text.headings import has_word, heading
from seedesk.text.senses import Sense

_FEWEST_SECTIONS, _MOST_PHASES = 3, 20


def with_projects_of_sections(table: Table) -> Table:
    """Where each section's total stands above it, under the project's name."""
    heads = sorted(row for row, why in table.left_out.items() if why == SUMMARY)
    if len(heads) < _FEWEST_SECTIONS or not len(table.rows) or heads[0] > table.rows[0]:
        return table
    first = table.grid.columns[next(iter(table.columns.values()))]
    return with_projects(table, [*map(first.text, heads)], np.searchsorted(heads, table.rows) - 1)


def with_projects(table: Table, names: Sequence[str], sections: Integers) -> Table:
    """`sections` gives each row's place among the `names`. Sprints and weeks are no projects."""
    used, column = [names[at].strip() for at in np.unique(sections)], say("tables.project")
    are_periods = any(heading(name).has(Sense.PERIOD) or not any(map(str.isalpha, name)) for name in used)
    if len(used) < _FEWEST_SECTIONS or len({*used}) < len(used) or are_periods or table.named(column):
        return table
    listed = next(iter(table.cells.values()))
    phases = listed.counts[listed.present(TEXT)]
    once_each = (
        len({*zip(sections.tolist(), listed.codes.tolist(), strict=True)}) == len(listed) == phases.sum()
    )
    are_shared = 1 < len(phases) <= _MOST_PHASES and np.median(phases) > len(used) / 2
    has_projects = any(has_word(name, "project") for name in [*table.columns][1:])
    if not once_each or not are_shared or has_projects:
        return table
    return table.with_column(column, np.array([name.strip() for name in names], object)[sections])
