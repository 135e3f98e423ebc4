"""A plan's lines, from a spreadsheet."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.history.columns import Role, Stage
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import NewProjects, read_new_projects
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source
from seedesk.plans.items import LARGEST, Item, items_of, require, with_group

_TRACKER_KEY = re.compile(r"\w+-\d+\b")


def read_lines(
    source: Source, history: History, recipe: Recipe | None = None
) -> tuple[tuple[Item, ...], list[Notice]]:
    """The lines of a sheet in their groups, and what the user should know of how it was read."""
    if source is history.backlog:
        return _open_lines(history)
    new = read_new_projects(source, history, recipe, three_points=True)
    lines = _in_blocks(lines_of(within_limits(new), history), history)
    return tuple(line for line in lines if line != _heading(line.name)), new.notices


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
    left_out = message("plans.parents", names=[*map(history.name_of, parents.tolist())], count=len(parents))
    return tuple(lines), [Notice("parents", left_out)] if len(parents) else []


def lines_of(new: NewProjects, history: History) -> list[Item]:
    """A line for each row, with its drivers and any group, chance, own hours or money that it has."""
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


def within_limits(new: NewProjects) -> NewProjects:
    """Refuses a number that could not be typed into a plan either."""
    require(not (new.table.select_dtypes("number").abs() >= LARGEST).any(axis=None), "too-large")
    return new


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
