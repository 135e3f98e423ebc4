"""What issue trackers export without saying so: seconds, milliseconds, and story points called effort."""

import numpy as np

from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import QUANTITY
from seedesk.importing.tables.table import Table
from seedesk.importing.text.headings import Heading
from seedesk.importing.text.spelling import same
from seedesk.importing.text.vocabulary import Sense

_TRACKED = {
    same(f"{total}{name}")
    for name in (
        "Time Spent",
        "Original Estimate",
        "Remaining Estimate",
        "Time Original Estimate",
        "Time Estimate",
    )
    for total in ("", "Σ", "aggregate")
}
_TRACKER_KEYS = ("Issue key", "Issue id", "Issue Type")
_PLANNING_CARDS = (0, 0.5, 1, 2, 3, 5, 8, 13, 20, 21, 34, 40, 55, 89, 100)


def holds_story_points(said: Heading, values: Floats) -> bool:
    """Scrum boards call a backlog item's size its effort."""
    if said.senses != Sense.EFFORT or said.unit or said.other_words:
        return False
    known = values[~np.isnan(values)]
    return len(known) >= 8 and bool(np.isin(known, _PLANNING_CARDS).all())


def in_milliseconds(table: Table) -> list[str]:
    """ClickUp exports each time twice: in milliseconds, and readably under the same heading and `Text`."""
    timed = (name for name, said in table.headings.items() if said.has(Sense.TIME | Sense.DATE))
    return [name for name in timed if table.named(f"{name} Text")]


def in_tracker_seconds(table: Table, name: str, values: Floats) -> bool:
    """Jira and its like export time in seconds, and do not say so."""
    if (
        not is_tracked_time(name)
        or table.cells[name].tally[QUANTITY]
        or not (known := values[values > 0]).size
    ):
        return False
    if is_tracker_export(table):
        return bool((np.median(known) >= 600 and np.mean(known % 60 == 0) > 0.3) or np.median(known) >= 3600)
    return bool(
        np.median(known) >= 1800 and np.mean(known % 300 == 0) > 0.9 and np.mean(known % 900 == 0) > 0.6
    )


def is_tracked_time(name: str) -> bool:
    return same(name) in _TRACKED


def is_tracker_export(table: Table) -> bool:
    return any(table.named(key) for key in _TRACKER_KEYS)
