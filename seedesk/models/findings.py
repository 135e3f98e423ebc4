"""What training found in a history, as notices: a change of level, and cells that were treated as blank."""

import numpy as np

from seedesk.common.messages import Message, message
from seedesk.history.columns import Column, Kind
from seedesk.history.drivers import Sample, known_numbers
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.history.times import day_of, time_column
from seedesk.learners.level_change import LevelChange
from seedesk.models.choice import ModelChoice

_SURE = 0.9
"""With a lower chance than this, the sentence says "seems"."""


def change_notice(history: History, choice: ModelChoice, change: LevelChange) -> Notice | None:
    """The sentence on a change of level that was found, or that the user named."""
    column = time_column(history)
    if column is None or change.since is None:
        return None
    since, share = _when(column, change.since), round(abs(change.factor - 1) * 20) / 20
    way = "more" if change.factor > 1 else "less"
    if choice.changed_since is None:
        key = f"model.level-{'moved' if change.chance >= _SURE else 'seems-moved'}.{way}"
        return Notice("level-changed", message(key, since=since, share=share), column.name)
    if not change.followed:
        outcome = "nothing-before"
    elif not change.projects_since:
        outcome = "nothing-since"
    else:
        outcome = way if share else "same"
    note = choice.change_note.strip()
    what = message("model.change-noted", note=note) if note else message("model.change-unnoted")
    text = message(f"model.known-change.{outcome}", change=what, since=since, share=share)
    return Notice("known-change", text, column.name)


def stray_notices(history: History, sample: Sample) -> list[Notice]:
    """One for each driver with cells that `Sample.of` blanked."""
    notices = []
    for column, used in zip(sample.drivers.layout.numeric, sample.drivers.numeric.T, strict=True):
        given = known_numbers(history.table, column)
        rows = np.flatnonzero(np.isnan(used) & ~np.isnan(given))
        if len(rows):
            text = message(
                "model.stray-cells",
                count=len(rows),
                column=column.name,
                values=np.unique(given[rows]).tolist(),
            )
            notices.append(
                Notice("stray-value", text, column.name).about(*(history.names[row] for row in rows))
            )
    return notices


def _when(column: Column, time: float) -> Message:
    if column.kind == Kind.DATE:
        return message("model.on-day", day=day_of(time).isoformat())
    return message("model.at-number", column=column.name, number=time)
