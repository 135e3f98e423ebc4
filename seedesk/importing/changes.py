"""What a reload would change."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

import pandas as pd

from seedesk.common.messages import Message, message
from seedesk.common.region import region
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.history import History, project_name, row_name
from seedesk.history.overview import moment_text, role_name
from seedesk.text.spelling import cell_text, same

Rows = dict[int, tuple[str, ...]]
_MOST_COMPARED = 250_000
"""Pairs of unnamed rows that are compared cell by cell."""


@dataclass(frozen=True)
class Change:
    project: str
    column: str
    old: str
    new: str


@dataclass(frozen=True)
class Changes:
    added: list[str]
    removed: list[str]
    changed: list[Change]
    """One for each cell."""
    columns_added: list[str]
    columns_removed: list[str]
    settings: list[Message]
    """Another effort column, unit or role."""

    def __bool__(self) -> bool:
        return any(vars(self).values())


def changes(old: History, new: History) -> Changes:
    shared = _shared_columns(old, new)
    compared, before, after = _compared(old, new)
    pairs = _same_projects(old, new, before, after)
    old_names, new_names = _names(old), _names(new)
    changed = [
        Change(new_names[new_id], name, _shown(was, new.column(name)), _shown(now, new.column(name)))
        for old_id, new_id in pairs.items()
        if before[old_id] != after[new_id]
        for name, was, now in zip(compared, before[old_id], after[new_id], strict=True)
        if was != now
    ]
    roles = {now: (old.column(was).role, new.column(now).role) for was, now in shared.items()}
    settings = [
        message("reading.role-changes", column=name, old=role_name(was), new=role_name(now))
        for name, (was, now) in roles.items()
        if was != now
    ]
    if old.effort not in shared:
        settings.append(message("reading.effort-changes", old=old.effort, new=new.effort))
    if old.unit != new.unit:
        none = message("reading.no-unit")
        settings.append(message("reading.unit-changes", old=old.unit or none, new=new.unit or none))
    kept = set(pairs.values())
    added = [name for row, name in new_names.items() if row not in kept]
    removed = [name for row, name in old_names.items() if row not in pairs]
    columns_added = [column.name for column in new.columns if column.name not in shared.values()]
    columns_removed = [column.name for column in old.columns if column.name not in shared]
    return Changes(added, removed, changed, columns_added, columns_removed, settings)


def carry_left_out(old: History, new: History) -> History:
    """The new history, with the projects left out that the user had left out of the old one."""
    if not old.left_out:
        return new
    pairs = _same_projects(old, new, *_compared(old, new)[1:])
    return replace(new, left_out={pairs[row]: reason for row, reason in old.left_out.items() if row in pairs})


def _shared_columns(old: History, new: History) -> dict[str, str]:
    spelling = {same(name): name for name in new.records}
    return {name: spelling[same(name)] for name in old.records if same(name) in spelling}


def _compared(old: History, new: History) -> tuple[list[str], Rows, Rows]:
    """The columns that both have, and each one's rows in them."""
    pairs = _shared_columns(old, new).items()
    shared = {was: now for was, now in pairs if not (_counts_rows(old, was) and _counts_rows(new, now))}
    return list(shared.values()), _rows(old, shared), _rows(new, shared.values())


def _counts_rows(history: History, name: str) -> bool:
    """1, 2, 3 and so on name no project: they shift when a row is put in."""
    naming = history.column(name).role in (Role.NAME, Role.IGNORED)
    return naming and _texts(history.records[name]) == [str(row + 1) for row in range(len(history.records))]


def _same_projects(old: History, new: History, before: Rows, after: Rows) -> dict[int, int]:
    """Old ids with their new ones. Row numbers shift, so projects are known by cells, names or likeness."""
    pairs: dict[int, int] = {}
    old_keys, new_keys, unpaired = _identifiers(old), _identifiers(new), dict(after)
    for earlier, later in ((before, after), (old_keys, new_keys)):
        waiting: dict[tuple[str, ...], list[int]] = {}
        for row in reversed([row for row in later if row in unpaired]):
            waiting.setdefault(later[row], []).append(row)
        for row, key in earlier.items():
            if row not in pairs and waiting.get(key):
                pairs[row] = waiting[key].pop()
                del unpaired[pairs[row]]
    lost = {row: cells for row, cells in before.items() if row not in pairs}
    alike = [
        (-sum(a == b != "" for a, b in zip(was, now, strict=True)), abs(old_id - new_id), old_id, new_id)
        for old_id, was in (lost.items() if len(lost) * len(unpaired) <= _MOST_COMPARED else ())
        for new_id, now in unpaired.items()
    ]
    for score, _, old_id, new_id in sorted(alike):
        filled = sum(map(bool, before[old_id]))
        # Under another name, it is the same project only if all else is the same.
        renamed = old_id in old_keys and new_id in new_keys
        needed = max(filled - 1, 2) if renamed else 1 if filled <= 2 else 0.6 * filled
        if -score >= needed and old_id not in pairs and new_id in unpaired:
            pairs[old_id] = new_id
            del unpaired[new_id]
    return dict(sorted(pairs.items(), key=lambda ids: ids[1]))


def _shown(text: str, column: Column) -> str:
    """A number or a date in the user's regional format."""
    with suppress(ValueError):  # a blank, or a cell from when the column had another kind
        if column.kind == Kind.NUMERIC:
            return region().number(float(text), ".10g")
        if column.kind == Kind.DATE:
            return moment_text(datetime.fromisoformat(text))
    return text


def _rows(history: History, names: Iterable[str]) -> Rows:
    columns = [_texts(history.records[name]) for name in names] or [[""] * len(history.records)]
    return dict(zip(history.records.index.tolist(), zip(*columns, strict=True), strict=True))


def _texts(values: pd.Series) -> list[str]:
    codes, distinct = pd.factorize(values)
    texts = [*map(cell_text, distinct.tolist()), ""]
    return [texts[code] for code in codes.tolist()]


def _identifiers(history: History) -> Rows:
    column = history.with_role(Role.NAME)
    named = _rows(history, [column.name]) if column and not _counts_rows(history, column.name) else {}
    return {row: (same(name),) for row, (name,) in named.items() if name}


def _names(history: History) -> dict[int, str]:
    names = _rows(history, [column.name] if (column := history.with_role(Role.NAME)) else [])
    return {row: project_name(name or None, row_name(row), history.items) for row, (name,) in names.items()}
