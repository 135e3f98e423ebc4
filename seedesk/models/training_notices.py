"""What training found in a history, as notices: a change of level, and cells that were treated as blank."""

import numpy as np

from seedesk.common.figures import are_years
from seedesk.common.messages import Message, message
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.drivers import Sample, known_numbers
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.history.times import day_of, time_column, time_of
from seedesk.learners.level_change import LevelChange
from seedesk.models.choice import ModelChoice
from seedesk.models.copies import copied_rows

_SURE = 0.9
"""With a lower chance than this, the sentence says "seems"."""


def change_notice(history: History, choice: ModelChoice, change: LevelChange) -> Notice | None:
    """The sentence on a change of level that was found, or that the user named."""
    column = time_column(history)
    if column is None:
        return None
    note = choice.change_note.strip()
    what = message("model.change-noted", note=note) if note else message("model.change-unnoted")
    if change.since is None:
        if choice.changed_since is None:
            return None
        since = _when(column, time_of(column, choice.changed_since))
        return Notice(
            "known-change",
            message("model.known-change.nothing-before", change=what, since=since),
            column.name,
        )
    since, share = _when(column, change.since), round(abs(change.factor - 1) * 20) / 20
    way = "more" if change.factor > 1 else "less"
    if not change.named:
        key = f"model.level-{'moved' if change.chance >= _SURE else 'seems-moved'}.{way}"
        return Notice("level-changed", message(key, since=since, share=share), column.name)
    outcome = "nothing-since" if not change.projects_since else way if share else "same"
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


def copied_notices(history: History) -> list[Notice]:
    """One if the effort mostly equals the own estimate, as where people log what they planned."""
    own, same = history.with_role(Role.OWN_ESTIMATE), int(copied_rows(history).sum())
    if own is None or not same:
        return []
    given = int((history.table[own.name] > 0).sum())
    key = "model.copied-effort" if same < given else "model.all-effort-copied"
    return [Notice("copied-effort", message(key, same=same, given=given, own=own.name))]


def _when(column: Column, time: float) -> Message:
    if column.kind == Kind.DATE:
        return message("model.on-day", day=day_of(time).isoformat())
    if are_years(time, time):
        return message("history.year", year=time)
    return message("model.at-number", column=column.name, number=time)
