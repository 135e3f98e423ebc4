"""Adding an issued estimate to the history, once it has its actual effort."""

from datetime import date
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.estimates.issued import SavedEstimate
from seedesk.history.columns import Kind, Role
from seedesk.history.edits import rows_with, with_project
from seedesk.history.history import History
from seedesk.plans.items import Item, item_table


def with_finished(history: History, estimate: SavedEstimate, finished: date) -> History:
    """The history with this project in it. A row of that name that waits for its effort is completed."""
    issued = estimate.latest.estimate
    if issued.unit != history.unit:
        raise SeedeskError(say("issuing.other-unit"))
    values = {**_inputs(history, issued.item), history.effort: estimate.actual}
    name, when = history.with_role(Role.NAME), history.with_role(Role.DATE)
    records, row = history.records, None
    if name and name.kind == Kind.TEXT:
        values[name.name] = estimate.name
        waiting = records.index[(records[name.name] == estimate.name) & records[history.effort].isna()]
        row = int(waiting[0]) if len(waiting) else None
    if when and when.kind == Kind.DATE and (row is None or records[when.name].isna()[row]):
        values[when.name] = finished.isoformat()
    return with_project(history, values, row)


def in_history(history: History, estimate: SavedEstimate) -> bool:
    """Told from the rows themselves, so that it stays true through undo, edits and reloads."""
    name = history.with_role(Role.NAME)
    if name and name.kind == Kind.TEXT:
        rows = rows_with(history, {name.name: estimate.name})
        return bool((rows.index.isin(history.added) | (rows[history.effort] == estimate.actual)).any())
    return bool(rows_with(history, {history.effort: estimate.actual}).index.isin(history.added).any())


def _inputs(history: History, item: Item) -> dict[str, Any]:
    table = item_table([item], history)
    return {name: table[name].iloc[0] for name in table.columns if table[name].notna().all()}
