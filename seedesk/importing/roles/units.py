"""What a column of work counts where it does not say: a tracker's seconds, or a currency."""

import re
from functools import lru_cache

import numpy as np

from seedesk.history.columns import Items
from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import NUMBER, QUANTITY
from seedesk.importing.layouts import layouts
from seedesk.importing.roles.facts import Facts
from seedesk.importing.roles.identifiers import guess_items
from seedesk.importing.tables.clock_times import clock_hours
from seedesk.importing.tables.surroundings import NOTE
from seedesk.importing.tables.table import TITLE, Table
from seedesk.text.headings import heading
from seedesk.text.numerals import CURRENCY, IN_HOURS
from seedesk.text.senses import Sense
from seedesk.text.vocabulary import vocabulary

PER_HOUR = {"milliseconds": 3_600_000, "seconds": 3600, "minutes": 60}
"""The units that become hours."""
LONGEST_ENTRY = {"minutes": 720, "hours": 24, "days": 1}
"""Of one day in a diary."""
_ROWS_FOR_CURRENCY, _MOST_NOTES, _FEWEST_ENTRIES = 20, 20, 10
_LEAD_INS = "|".join(vocabulary("headings")["before-a-unit"].split())
_IN_UNIT = re.compile(rf"(?P<what>[^.]*)\b(?:{_LEAD_INS})[ :：]+(?P<unit>[^\d.()]+)[.)]*$", re.I)
_NO_WORK = Sense.DURATION | Sense.SIZE | Sense.COST


def unit_of(facts: Facts, name: str) -> str:
    """As stated, unless that makes every task last a year: some words for hours also mean just time."""
    stated, table = facts.values.units.get(name) or facts.headings[name].unit, facts.table
    if stated == "hours" and _are_minutes_of_days(table, name, facts.numbers[name]):
        return "minutes"
    if stated and (stated != "hours" or guess_items(table) != Items.TASKS or table.layout):
        return stated
    tracked = tracked_unit(table, name, facts.numbers[name])
    return stated if stated and tracked not in ("seconds", "milliseconds") else tracked


def _are_minutes_of_days(table: Table, name: str, values: Floats) -> bool:
    """Whether a diary has quarters of an hour, such as 45 and 90, that as hours would fit no day."""
    known = values[values > 0]
    if len(known) < _FEWEST_ENTRIES or table.cells[name].tally[QUANTITY] or (known % 5).any():
        return False
    others = [said for other, said in table.headings.items() if other != name]
    dated = any(said.just(Sense.DATE) for said in others)
    listed = any(said.has(Sense.PROJECT, but=Sense.TASK) for said in others)
    diary = dated and not listed and not any(said.has(_NO_WORK | Sense.ESTIMATE) for said in others)
    only_as_minutes = np.median(known) > LONGEST_ENTRY["hours"] and known.max() <= LONGEST_ENTRY["minutes"]
    return bool(diary and only_as_minutes and np.mean(known % 15 == 0) > 0.8)


def tracked_unit(table: Table, name: str, values: Floats) -> str:
    """Trackers export seconds or milliseconds and do not say so, and people convert them to hours.

    Without a layout, times of day show the unit. Else thousands are seconds on two of three signs: a heading
    of time, tasks, whole minutes.
    """
    known, layout = values[values > 0], table.layout
    if table.cells[name].tally[QUANTITY] or not len(known):
        return ""
    if layout.is_time(name):
        # No task takes 600 hours as a rule, and few take under ten minutes.
        fine = layout.counts in PER_HOUR and np.median(known) >= PER_HOUR[layout.counts] / 6
        return layout.counts if fine else "hours"
    if (hours := clock_hours(table)) is not None:
        per_hour = values[hours > 0] / hours[hours > 0]
        for unit, count in {"hours": 1, **PER_HOUR}.items():
            if 2 * np.isclose(per_hour, count, rtol=0.1).sum() > len(known):
                return unit
    timed = table.headings[name].has(Sense.TIME | Sense.DURATION)
    if np.median(known) < PER_HOUR["seconds"] / 2 or table.headings[name].has(Sense.COST):
        return ""
    tasks, whole_minutes = guess_items(table) == Items.TASKS, np.mean(known % 60 == 0) > 0.9
    if timed + tasks + whole_minutes < 2 or (not tasks and np.mean(known % 300 == 0) < 0.9):
        return ""
    return "milliseconds" if np.median(known) > PER_HOUR["milliseconds"] / 6 else "seconds"


def unit_in_notes(table: Table) -> str:
    """From a remark above or below the table, such as “All times in minutes”."""
    rows = [row for row, why in table.left_out.items() if why in (TITLE, NOTE)][:_MOST_NOTES]
    found = (_IN_UNIT.search(text[-200:]) for row in rows for text in table.grid.texts(row))
    units = set()
    for what, end in ((heading(each["what"]), heading(f"({each['unit']})")) for each in found if each):
        # Plain days or months may be those of a warranty or a delivery.
        of_work = end.unit in IN_HOURS or end.has(Sense.PERSON) or what.has(Sense.EFFORT)
        if end.unit and end.only(Sense.PERSON) and of_work and not what.has(_NO_WORK):
            units.add(end.unit)
    return units.pop() if len(units) == 1 else ""


@lru_cache(maxsize=4096)
def is_tracked_time(name: str) -> bool:
    """Whether some tracker exports seconds under this heading."""
    return any(layout.counts == "seconds" and layout.is_time(name) for layout in layouts())


def currency_of(table: Table, name: str) -> str:
    """The sign or code in the column's heading or in its cells."""
    cells = table.cells[name]
    rows = np.flatnonzero(cells.forms == NUMBER)[:_ROWS_FOR_CURRENCY].tolist()
    found = CURRENCY.search(" ".join([*(cells.text(row) for row in rows), name.upper()]))
    return found[0] if found else ""
