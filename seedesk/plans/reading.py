"""A plan's lines, from a spreadsheet."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import chain, compress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.history.columns import Column, Items, Kind, Role, Stage
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.history.parents import parent_rows
from seedesk.importing.new_projects import NewProjects, read_new_projects
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source
from seedesk.importing.status_words import stage_named
from seedesk.plans.items import LARGEST, Item, items_of, require, with_group

_TRACKER_KEY = re.compile(r"\w+-\d+\b")


def read_lines(
    source: Source, history: History, recipe: Recipe | None = None, issued: Collection[Item] = ()
) -> tuple[tuple[Item, ...], list[Notice]]:
    """The lines of a sheet in their groups, and what the user should know of how it was read.

    A tracker's parents and its ended tasks are left out, unless they have the name of an `issued` line.
    Its tasks under way bring their hours.
    """
    if source is history.backlog:
        return _open_lines(history)
    new = read_new_projects(source, history, recipe)
    lines = _in_blocks(lines_of(new, history), history)
    known, stages = {item.name: item for item in issued}, _stages(new, history)
    is_new = np.array([line.name not in known and line != _heading(line.name) for line in lines])
    ended = stages.isin([Stage.FINISHED, Stage.CANCELLED]).to_numpy()
    ended = ended & ~ended.all() & is_new  # a sheet with no others was chosen for just those
    parents = containers_in(new, history) & is_new & ~ended
    begun, spent = (stages == Stage.UNDER_WAY).tolist(), None
    if any(begun) and history.effort in new.given:
        spent = read_new_projects(source, history, recipe, history.effort).spent
    for i, line in enumerate(lines):
        if earlier := known.get(line.name):  # what it has spent since is progress, and no change of scope
            lines[i] = replace(line, typical=earlier.typical, spent=earlier.spent, begun=earlier.begun)
        elif begun[i]:
            so_far = 0.0 if spent is None else float(spent[i])
            lines[i] = replace(line, typical=True, spent=so_far, begun=True)
    kept = tuple(line for line in compress(lines, ~(ended | parents)) if line != _heading(line.name))
    left_out = (
        _left_out(code, [line.name for line in compress(lines, which)])
        for code, which in (("ended", ended), ("parents", parents))
    )
    return kept, [*chain(*left_out), *new.notices]


def _open_lines(history: History) -> tuple[tuple[Item, ...], list[Notice]]:
    """The history's unfinished rows. Each is real work, even where nothing is known of it."""
    if history.backlog.empty:
        raise SeedeskError(say("plans.none-open"))
    lines = lines_of(read_new_projects(history.backlog, history), history)
    spent = history.backlog[history.effort].fillna(0).clip(lower=0).tolist()
    is_begun = history.stages == Stage.UNDER_WAY
    begun = int((is_begun & ~history.containers).sum())  # these come first
    lines = [replace(line, typical=True, spent=spent[i], begun=i < begun) for i, line in enumerate(lines)]
    parents = np.flatnonzero(history.containers & (is_begun | (history.stages == Stage.OPEN)))
    return tuple(lines), _left_out("parents", [*map(history.name_of, parents.tolist())])


def _left_out(code: str, names: list[str]) -> list[Notice]:
    return [Notice(code, message(f"plans.{code}", names=names, count=len(names)))] if names else []


def containers_in(new: NewProjects, history: History) -> NDArray[np.bool_]:
    """The rows whose work lies in other rows of the same sheet, as an epic's does."""
    if history.items != Items.TASKS:
        return np.zeros(len(new.names), dtype=bool)
    cells = new.given.rename(columns=str).assign(**{"": new.names})
    cells = cells.loc[:, ~cells.columns.duplicated()]
    roles = {"": Role.NAME} | {column.name: column.role for column in history.columns}
    columns = [
        Column(
            name, Kind.NUMERIC if cells[name].dtype.kind == "f" else Kind.TEXT, roles.get(name, Role.IGNORED)
        )
        for name in cells.columns
    ]
    hours = cells.reindex(columns=[history.effort])[history.effort]
    has_own = (hours.notna() & (hours != 0)).to_numpy()
    has_own = (
        has_own
        | new.extras.reindex(new.table.index)
        .filter(["effort", "likely", "money"])
        .notna()
        .any(axis=1)
        .to_numpy()
    )
    return history.containers_among(new.table, parent_rows(cells, columns) & ~has_own)


def _stages(new: NewProjects, history: History) -> pd.Series:
    """Of each task, where the sheet has the history's status."""
    status = history.with_role(Role.STATUS)
    if history.items != Items.TASKS or not status or [*new.given].count(status.name) != 1:
        return pd.Series([Stage.OPEN] * len(new.names))
    texts = new.given[status.name].dropna().unique()
    stages = {text: history.statuses.get(text) or stage_named(str(text), whole=True) for text in texts}
    return new.given[status.name].map(stages)


def lines_of(new: NewProjects, history: History) -> list[Item]:
    """A line for each row, with its drivers and any group, chance, own hours or money that it has."""
    require(not (new.table.select_dtypes("number").abs() >= LARGEST).any(axis=None), "too-large")
    return _in_sections(list(map(_between, *(_rows(each, history) for each in (new, *new.ends)))))


def _rows(new: NewProjects, history: History) -> list[Item]:
    extras, group = new.extras.reindex(new.table.index), history.with_role(Role.GROUP)
    if group and "group" not in extras:
        extras["group"] = new.table[group.name]
    names, title = new.names, history.with_role(Role.TITLE)
    if title and title.name in new.given:
        names = list(map(titled_name, names, new.given[title.name]))
    rows = extras.to_dict("index").values()
    return [
        _with_extras(item, {kind: value for kind, value in row.items() if pd.notna(value)})
        for item, row in zip(items_of(names, new.table, history), rows, strict=True)
    ]


def _between(line: Item, low: Item | None = None, high: Item | None = None) -> Item:
    """With the spreads that its cells of three points give it."""
    if not low or not high:
        return line
    spreads = {}
    for name, value in line.values.items():
        ends = low.values.get(name, np.nan), high.values.get(name, np.nan)
        if not isinstance(value, str) and ends != (value, value):
            spreads[name] = _in_order(line, float(ends[0]), value, float(ends[1]))[::2]
    own = line.effort and low.effort and high.effort and (low.effort[0], line.effort[1], high.effort[2])
    return replace(line, spreads=spreads, effort=own and _in_order(line, *own))


def _in_order(line: Item, low: float, likely: float, high: float) -> tuple[float, float, float]:
    if not low <= likely <= high < LARGEST:
        raise SeedeskError(say("lists.about", subjects=[line.name], text=say("plan-table.no-three-points")))
    return low, likely, high


def titled_name(key: str, title: str) -> str:
    """A tracker's key says little without its title, which can be missing."""
    return key if pd.isna(title) or title == key else say("plans.keyed", key=key, title=title)


def _with_extras(item: Item, extras: dict) -> Item:
    likely = extras.get("effort", extras.get("likely"))
    if likely is None and "low" in extras and "high" in extras:
        likely = (extras["low"] + extras["high"]) / 2
    effort = None if likely is None else (extras.get("low", likely), likely, extras.get("high", likely))
    group, chance = extras.get("group", ""), extras.get("chance", 1.0)
    try:
        return replace(item, group=group, chance=chance, effort=effort, money=extras.get("money"))
    except SeedeskError as error:
        raise SeedeskError(say("lists.about", subjects=[item.name], text=error)) from error


def _in_blocks(lines: list[Item], history: History) -> list[Item]:
    """Where each group is written once, from the first row on, it holds for the rows below it too.

    In a tracker's export a blank means that the task has no epic.
    """
    written = [line.group for line in lines if line.group]
    is_export = all(_TRACKER_KEY.match(line.name) for line in lines)
    if not (1 < len(written) == len(set(written)) and lines[0].group) or is_export:
        return lines
    groups = pd.Series([line.group or None for line in lines]).ffill()
    return [with_group(line, history, group) for line, group in zip(lines, groups, strict=True)]


def _in_sections(lines: list[Item]) -> list[Item]:
    """Where the sheet is cut into sections, each headed by the sum of its own hours, those are groups."""
    grouped, hours = [], [item.effort[1] if item.effort else 0 for item in lines]
    start = sections = 0
    while start < len(lines):
        sums = np.cumsum(hours[start + 1 :])
        count = int(np.isclose(sums, hours[start]).argmax()) + 1 if len(sums) and hours[start] else 0
        if count < 2:
            return lines
        grouped.append(_heading(lines[start].name))
        grouped += [
            replace(item, group=item.group or lines[start].name) for item in lines[start + 1 :][:count]
        ]
        start, sections = start + 1 + count, sections + 1
    return grouped if sections > 1 else lines


def _heading(name: str) -> Item:
    """A row that heads a section, and adds nothing itself."""
    return Item(name, group=name, effort=(0, 0, 0))
