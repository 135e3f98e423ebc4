"""What a column of work counts where it does not say: a tracker's seconds, or a currency."""

import numpy as np

from seedesk.history.columns import Items
from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import NUMBER, QUANTITY
from seedesk.importing.layouts import Layout, layouts
from seedesk.importing.roles.identifiers import guess_items
from seedesk.importing.tables.table import Table
from seedesk.importing.text.numerals import CURRENCY
from seedesk.importing.text.vocabulary import Sense

PER_HOUR = {"milliseconds": 3_600_000, "seconds": 3600, "minutes": 60}
"""The units that become hours."""
_ROWS_FOR_CURRENCY = 20


def tracked_unit(table: Table, name: str, values: Floats, layout: Layout | None) -> str:
    """Trackers export seconds or milliseconds and do not say so, and people convert them to hours.

    Without a layout, thousands are seconds on two of three signs: a heading of time, tasks, whole minutes.
    """
    known = values[values > 0]
    if table.cells[name].tally[QUANTITY] or not len(known):
        return ""
    if layout and layout.is_time(name):
        # No task takes 600 hours as a rule, and few take under ten minutes.
        fine = layout.counts in PER_HOUR and np.median(known) >= PER_HOUR[layout.counts] / 6
        return layout.counts if fine else "hours"
    timed = table.headings[name].has(Sense.TIME | Sense.DURATION)
    if np.median(known) < PER_HOUR["seconds"] / 2 or table.headings[name].has(Sense.COST):
        return ""
    tasks, whole_minutes = guess_items(table, layout, None) == Items.TASKS, np.mean(known % 60 == 0) > 0.9
    if timed + tasks + whole_minutes < 2 or (not tasks and np.mean(known % 300 == 0) < 0.9):
        return ""
    return "milliseconds" if np.median(known) > PER_HOUR["milliseconds"] / 6 else "seconds"


def is_tracked_time(name: str) -> bool:
    """Whether some tracker exports seconds under this heading."""
    return any(layout.counts == "seconds" and layout.is_time(name) for layout in layouts())


def in_milliseconds(table: Table) -> dict[str, str]:
    """ClickUp exports each time twice. Gives the columns of milliseconds, each with its readable twin."""
    timed = (name for name, said in table.headings.items() if said.has(Sense.TIME | Sense.DATE))
    return {name: twin for name in timed if (twin := table.named(f"{name} Text"))}


def currency_of(table: Table, name: str) -> str:
    """The sign or code in the column's heading or in its cells."""
    cells = table.cells[name]
    rows = np.flatnonzero(cells.forms == NUMBER)[:_ROWS_FOR_CURRENCY].tolist()
    found = CURRENCY.search(" ".join([*(cells.text(row) for row in rows), name.upper()]))
    return found[0] if found else ""
