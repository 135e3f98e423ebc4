"""Telling which row of a history is the same work as a row from elsewhere, so that none counts twice."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher
from typing import Any

import numpy as np
import pandas as pd

from seedesk.common.figures import significant
from seedesk.history.columns import Items, Kind, Role, Stage
from seedesk.history.edits import leaving_out, with_projects
from seedesk.history.history import History, project_name
from seedesk.text.spelling import bare, same

TITLED = " · "
"""Stands between a tracker's key and its title in the name of a line."""
_KEY = re.compile(r"[A-Za-z]\w*-\d+")
_CLOSE = math.log(1.1)
_VERY_CLOSE = math.log(1.02)
_SAME = math.log(1.001)
_MONTH = pd.Timedelta(days=31)
_SEQUELS = {*"23456789", "ii", "iii", "iv", "v2", "v3", "two", "three"}
_SINGLE_ROLES = (Role.EFFORT, Role.NAME, Role.TITLE, Role.DATE, Role.OWN_ESTIMATE, Role.GROUP)


class Twins:
    """Finds rows by name, whatever its case and spacing. Each row is given out once."""

    def __init__(self, history: History, but: Collection[int] = ()) -> None:
        records, self._history = history.records, history
        self._ids, self._efforts = records.index.tolist(), records[history.effort].to_numpy()
        self._finished = history.stages == Stage.FINISHED
        self._free = ~records.index.isin(list(but))
        self._groups, self._labels = _texts(history, Role.GROUP), _labels(history)
        naming = filter(None, map(history.with_role, (Role.NAME, Role.TITLE)))
        self._holds_names = any(column.kind != Kind.NUMERIC for column in naming)
        self._places: dict[str, list[int]] = defaultdict(list)
        for labels in (self._labels, _texts(history, Role.TITLE)):
            for i in np.flatnonzero(self._free).tolist():
                if labels[i]:
                    self._places[self.key(labels[i])].append(i)

    def take(self, name: str, effort: float, groups: Collection[str] = ()) -> int | None:
        """The id of the row of this name that is most alike."""
        return self._take(self._named(name), effort, groups)

    def take_again(self, name: str, effort: float, group: str, was: int | None) -> int | None:
        """A row that once had the id `was`, and may have been renamed or renumbered since."""
        places = self._named(name)
        alike = places or self._with_inputs({}, effort)
        unmoved = [i for i in alike if self._ids[i] == was and self._efforts[i] == effort]
        found = unmoved or places or [i for i in alike if not self._labels[i]]
        found = found or self._nearly_named(name, effort, self._history.added)
        # A reload drops a job's row only for one of about its effort, whatever that is called.
        return self._take(found or self._about_as_large(effort, self._history.added), effort, [group])

    def take_renamed(self, cells: Mapping[str, Any], effort: float, but: Collection[int]) -> int | None:
        """A finished project that is this one under quite another name. `cells` are by column.

        Its effort is within 10%, and two signs agree: the effort to within 2%, the effort to the digit,
        the date to within a month, and all the numbers that describe it.
        """
        history, when = self._history, self._history.with_role(Role.DATE)
        day = cells.get(when.name) if when and when.kind == Kind.DATE else None
        numbers = {each.name: cells[each.name] for each in history.numeric_inputs if each.name in cells}

        def signs(i: int) -> int:
            row, distance = history.records.iloc[i], self._distance(i, effort)
            alike = [np.isclose(row[name], value) for name, value in numbers.items() if pd.notna(row[name])]
            on_time = when and day and abs(row[when.name] - day) <= _MONTH
            to_the_digit = distance < _SAME and significant(effort, 2) != effort  # round figures recur
            return sum(map(bool, (distance < _VERY_CLOSE, to_the_digit, on_time, alike and all(alike))))

        return self._take([i for i in self._about_as_large(effort, but) if signs(i) >= 2], effort, ())

    def take_nearly_named(self, name: str, effort: float, but: Collection[int]) -> int | None:
        """A finished project with nearly this name and this effort, whose id is not one of `but`."""
        return self._take(self._nearly_named(name, effort, but), effort, ())

    def take_same_work(
        self,
        name: str,
        effort: float,
        groups: Collection[str],
        inputs: Mapping[str, Any],
        earlier: Collection[int] = (),
    ) -> int | None:
        """As `take`, but not a namesake: another job's “Testing”, or one of `earlier` with another effort.

        Where rows have no names, a row is the same work if it has these `inputs` and no other effort.
        """
        places = self._named(name)
        if not places and not (name and self._holds_names):
            return self._take(self._with_inputs(inputs, effort), effort, groups)
        is_key = len(places) == 1 and bool(_KEY.fullmatch(name.partition(TITLED)[0]))
        is_task = self._history.items == Items.TASKS

        def fits(i: int) -> bool:
            if is_task and not is_key and self._elsewhere(i, groups):
                return False
            return is_key or self._ids[i] not in earlier or self._distance(i, effort) < _CLOSE

        return self._take([i for i in places if fits(i)], effort, groups)

    def name_of(self, row: int) -> str:
        return self._labels[self._ids.index(row)]

    def _take(self, places: list[int], effort: float, groups: Collection[str]) -> int | None:
        if not places:
            return None
        i = min(places, key=lambda i: (self._elsewhere(i, groups), self._distance(i, effort)))
        self._free[i] = False
        return int(self._ids[i])

    def _named(self, name: str) -> list[int]:
        return [i for i in dict.fromkeys(self._places.get(self.key(name), ())) if self._free[i]]

    def _nearly_named(self, name: str, effort: float, but: Collection[int]) -> list[int]:
        return [
            i
            for i in self._about_as_large(effort, but)
            if (shared := _shared_words(name, self._labels[i]))
            and (shared > 1 or self._distance(i, effort) < _VERY_CLOSE)
        ]

    def _about_as_large(self, effort: float, but: Collection[int]) -> list[int]:
        """Tasks are too many, and too alike, to be told by anything less than their names."""
        if self._history.items == Items.TASKS or not effort > 0:
            return []
        near = np.flatnonzero(self._free & self._finished & np.isclose(self._efforts, effort, rtol=0.2))
        return [i for i in near.tolist() if self._ids[i] not in but and self._distance(i, effort) < _CLOSE]

    def _with_inputs(self, inputs: Mapping[str, Any], effort: float) -> list[int]:
        fits = self._free & (np.isclose(self._efforts, effort) | (~self._finished & bool(inputs)))
        for column, value in inputs.items():
            cells = self._history.records[column]
            fits &= (cells.isna() if pd.isna(value) else cells == value).to_numpy()
        return np.flatnonzero(fits).tolist()

    def key(self, name: str) -> str:
        """Equal for all spellings of a name."""
        name = key_and_title(name, self._history)[0]
        return same(project_name(name, name, self._history.items))

    def _elsewhere(self, i: int, groups: Collection[str]) -> bool:
        return bool(groups and self._groups[i]) and same(self._groups[i]) not in map(same, groups)

    def _distance(self, i: int, effort: float) -> float:
        """A row that waits for its effort is nearer than one with quite another."""
        known = self._finished[i] and self._efforts[i] > 0 and effort > 0
        return abs(math.log(self._efforts[i] / effort)) if known else _CLOSE / 2


def key_and_title(name: str, history: History) -> tuple[str, str]:
    """“APP-12 · Log in” in its two parts. Any other name is kept whole, with no title."""
    key, _, title = name.partition(TITLED)
    has_both = history.with_role(Role.NAME) and history.with_role(Role.TITLE)
    return (key, title) if has_both or _KEY.fullmatch(key) else (name, "")


def keeping_added(old: History, new: History) -> History:
    """A reloaded history, plus the rows added in Seedesk that the spreadsheet does not have by now."""
    if not old.added:
        return new
    twins, columns = Twins(new), _carried_columns(old, new)
    labels, groups = _labels(old), _texts(old, Role.GROUP)
    efforts, added = old.records[old.effort].tolist(), old.records.index.isin(list(old.added))

    def cells(i: int) -> tuple[dict[str, Any], dict[str, Any]]:
        """All that are known, and the inputs among them."""
        values = {columns[str(k)]: v for k, v in old.records.iloc[i].dropna().items() if k in columns}
        return values, {each.name: values[each.name] for each in new.inputs if each.name in values}

    # A namesake or a look-alike from before is not the added row.
    added_keys = {twins.key(labels[i]) for i in np.flatnonzero(added)}
    added_efforts = set(old.records[old.effort][added])
    for i in np.flatnonzero(~added & (old.stages == Stage.FINISHED)).tolist():
        if labels[i] and twins.key(labels[i]) in added_keys:
            twins.take(labels[i], efforts[i], [groups[i]])
        elif not labels[i] and efforts[i] in added_efforts:
            twins.take_same_work("", efforts[i], (), cells(i)[1])
    known = {twins.key(label) for label in labels}
    seen = {
        at for at, label in zip(new.records.index, _labels(new), strict=True) if twins.key(label) in known
    }
    rows, last = {}, int(new.records.index.max()) if len(new.records) else 0
    finished = set(new.records.index[new.stages == Stage.FINISHED])
    for i in np.flatnonzero(added).tolist():
        values, inputs = cells(i)
        # The spreadsheet may call the job's group otherwise, so there the effort has to agree.
        twin = twins.take_same_work(labels[i], efforts[i], [*filter(None, [groups[i]])], inputs)
        if twin is None and groups[i]:
            twin = twins.take_same_work(labels[i], efforts[i], (), inputs, finished)
        if twin is None:
            twin = twins.take_nearly_named(labels[i], efforts[i], seen)
        if twin is None:
            twin = twins.take_renamed(values, efforts[i], seen)
        if not values or twin in finished:
            continue
        # A row that the spreadsheet has, but still without its final effort, is completed again.
        at = (last := last + 1) if twin is None else twin
        rows[at] = values
        if (row := int(old.records.index[i])) in old.left_out:
            new = leaving_out(new, [at], old.left_out[row])
    return with_projects(new, rows) if rows else new


def _shared_words(name: str, other: str) -> int:
    """How many words the shorter name has, if the longer has them all, give or take a letter. Or else 0."""
    short, long = sorted((set(re.findall(r"[^\W_]+", bare(each))) for each in (name, other)), key=len)
    if (short ^ long) & _SEQUELS:
        return 0
    return len(short) if all(any(_is_spelling(a, b) for b in long) for a in short) else 0


def _is_spelling(word: str, other: str) -> bool:
    return word == other or ((word + other).isalpha() and SequenceMatcher(None, word, other).ratio() > 0.82)


def _carried_columns(old: History, new: History) -> dict[str, str]:
    """The new name of each column: by its heading, or else by its role."""
    headed, carried = {same(column.name): column for column in new.columns}, {}
    for column in old.columns:
        by_role = new.with_role(column.role) if column.role in _SINGLE_ROLES else None
        now = headed.get(same(column.name), by_role)
        if now and (now.kind == column.kind or {now.kind, column.kind} == {Kind.TEXT, Kind.CATEGORICAL}):
            carried[column.name] = now.name
    return carried


def _labels(history: History) -> list[str]:
    pairs = zip(_texts(history, Role.NAME), _texts(history, Role.TITLE), strict=True)
    return [name or title for name, title in pairs]


def _texts(history: History, role: Role) -> list[str]:
    if (column := history.with_role(role)) is None:
        return [""] * len(history.records)
    return [project_name(cell, "", history.items) for cell in history.records[column.name].tolist()]
