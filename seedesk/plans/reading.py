"""A plan's lines, from a spreadsheet."""

from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.columns import Role
from seedesk.history.history import History
from seedesk.importing.new_projects import NewProjects
from seedesk.plans.items import Item, items_of


def lines_of(new: NewProjects, history: History) -> tuple[Item, ...]:
    """The rows with their drivers, and with any group, chance, own hours or money that they have."""
    extras, group = new.extras.reindex(new.table.index), history.with_role(Role.GROUP)
    if group and "group" not in extras:
        extras["group"] = new.table[group.name]
    lines = []
    for item, row in zip(
        items_of(_titled(new, history), new.table, history), extras.to_dict("index").values(), strict=True
    ):
        own = {name: value for name, value in row.items() if not pd.isna(value)}
        likely = own.get("effort", own.get("likely"))
        if likely is None and "low" in own and "high" in own:
            likely = (own["low"] + own["high"]) / 2
        effort = None if likely is None else (own.get("low", likely), likely, own.get("high", likely))
        try:
            lines.append(
                replace(
                    item,
                    group=own.get("group", ""),
                    chance=own.get("chance", 1.0),
                    effort=effort,
                    money=own.get("money"),
                )
            )
        except SeedeskError as error:
            raise SeedeskError(say("lists.about", subjects=[item.name], text=error)) from error
    return tuple(_grouped(lines) if new.spent is None else lines)


def _titled(new: NewProjects, history: History) -> list[str]:
    """A tracker's keys say little without their titles."""
    title = history.with_role(Role.TITLE)
    if title is None or title.name not in new.given:
        return new.names
    return [
        name if pd.isna(text) or text == name else say("plans.keyed", key=name, title=text)
        for name, text in zip(new.names, new.given[title.name], strict=True)
    ]


def _grouped(lines: list[Item]) -> list[Item]:
    """Where the sheet is cut into sections, each headed by the sum of its own hours, those are groups."""
    grouped, hours = [], [item.effort[1] if item.effort else 0 for item in lines]
    start = sections = 0
    while start < len(lines):
        sums = np.cumsum(hours[start + 1 :])
        count = int(np.isclose(sums, hours[start]).argmax()) + 1 if len(sums) and hours[start] else 0
        if count < 2:
            return lines
        grouped += [
            replace(item, group=item.group or lines[start].name) for item in lines[start + 1 :][:count]
        ]
        start, sections = start + 1 + count, sections + 1
    return grouped if sections > 1 else lines
