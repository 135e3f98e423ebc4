"""One piece of work to estimate: the project in hand, a scenario, or a line of a plan."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import rounded
from seedesk.common.messages import say
from seedesk.history.columns import Kind, Role
from seedesk.history.history import History

Spreads = Mapping[str, tuple[float, float]]
LARGEST = 1e15
"""Of any effort or sum that the user gives."""
_USUAL_BLANKS = 0.05


@dataclass(frozen=True)
class Item:
    name: str = ""
    values: Mapping[str, float | str] = field(default_factory=dict)
    """By column: a number, or a level. A driver that is absent is not known."""
    spreads: Spreads = field(default_factory=dict)
    """The low and high of each numeric driver whose value is only the likely one."""
    earlier: Mapping[str, float | str] = field(default_factory=dict)
    """The drivers that have changed since the own estimate was typed, with their values at that time."""

    # The rest is for a line of a plan.
    group: str = ""
    chance: float = 1.0
    """Below 1, the line is a risk."""
    effort: tuple[float, float, float] | None = None
    """The user's own low, likely and high, taken as they are and in place of any drivers."""
    money: float | None = None
    """A cost beside the effort, such as a licence."""
    typical: bool = False
    """With no driver known, it counts as a typical row of the history instead of adding nothing."""
    spent: float = 0.0
    """The effort that it had used when it joined the plan. Its estimate includes that."""
    begun: bool = False
    """A tracker had it as under way when it joined the plan, with or without hours."""

    @property
    def is_only_money(self) -> bool:
        return self.money is not None and self.effort is None and not self.values

    @property
    def needs_hours(self) -> bool:
        """Whether it cannot have been finished with no effort, as a risk or a sum of money can."""
        return self.chance == 1 and not self.is_only_money

    def __post_init__(self) -> None:
        require(0 <= self.chance <= 1, "no-chance")
        require(
            not self.effort or 0 <= self.effort[0] <= self.effort[1] <= self.effort[2] < LARGEST,
            "no-own-effort",
        )
        require(0 <= self.spent < LARGEST, "no-spent")
        require(0 <= (self.money or 0) < LARGEST, "no-money")


def require(holds: bool, refusal: str) -> None:
    """`refusal` is a key of plans.toml."""
    if not holds:
        raise SeedeskError(say(f"plans.{refusal}"))


def modelled_lines(items: Sequence[Item], history: History) -> NDArray[np.bool_]:
    """Which lines the model estimates. One with only a name is none, unless past rows were like that too."""
    # A group says where a line belongs, and nothing of its size.
    names = [column.name for column in history.inputs if column.role != Role.GROUP]
    blank_is_usual = history.table[names].isna().all(axis=1).mean() >= _USUAL_BLANKS
    described = item_table(items, history)[names].notna().any(axis=1).to_numpy()
    return np.array(
        [
            item.effort is None and (has or (item.money is None and (item.typical or blank_is_usual)))
            for item, has in zip(items, described, strict=True)
        ],
        dtype=bool,
    )


def own_figure(item: Item, history: History) -> float | None:
    column = history.with_role(Role.OWN_ESTIMATE)
    value = item.values.get(column.name) if column else None
    return None if value is None or isinstance(value, str) or value <= 0 else value


def with_value(
    item: Item,
    history: History,
    name: str,
    value: float | str | None,
    spread: tuple[float, float] | None = None,
) -> Item:
    """None means not known. A changed driver is remembered while an older own estimate stands."""
    earlier = {}
    if own_figure(item, history) and history.column(name).role != Role.OWN_ESTIMATE:
        then = item.earlier.get(name, item.values.get(name))
        earlier = _with(item.earlier, name, None if then == value else then)
    values, spreads = _with(item.values, name, value), _with(item.spreads, name, spread)
    return replace(item, values=values, spreads=spreads, earlier=earlier)


def with_own_figure(item: Item, history: History, figure: float | None) -> Item:
    """With this as its own estimate, and any low and high of that in step."""
    if (column := history.with_role(Role.OWN_ESTIMATE)) is None:
        return item
    own, ends = own_figure(item, history), item.spreads.get(column.name)
    spread = (
        (rounded(ends[0] * figure / own, 3), rounded(ends[1] * figure / own, 3))
        if figure and own and ends
        else None
    )
    return with_value(item, history, column.name, figure, spread)


def with_group(item: Item, history: History, group: str) -> Item:
    """Where the history has groups, a line's group is that input as well."""
    column = history.with_role(Role.GROUP)
    values = _with(item.values, column.name, group or None) if column else item.values
    return replace(item, group=group, values=values)


def _with(mapping: Mapping[str, Any], name: str, value: Any) -> dict[str, Any]:
    return {key: each for key, each in {**mapping, name: value}.items() if each is not None}


def item_name(item: Item, place: int) -> str:
    """An item with no name is called by its place."""
    return item.name or say("plans.unnamed-item", number=place + 1)


def item_names(items: Sequence[Item]) -> list[str]:
    return [item_name(item, i) for i, item in enumerate(items)]


def item_table(items: Sequence[Item], history: History) -> pd.DataFrame:
    """A row for each item, at its likely values. A value of the wrong kind for its column is not known."""
    columns = {}
    for column in history.inputs:
        numeric = column.kind == Kind.NUMERIC
        values = [item.values.get(column.name) for item in items]
        suited = [None if isinstance(value, str) == numeric else value for value in values]
        columns[column.name] = pd.array(suited, dtype="float64" if numeric else "str")
    return pd.DataFrame(columns, index=pd.RangeIndex(len(items)))


def items_of(names: Sequence[str], table: pd.DataFrame, history: History) -> tuple[Item, ...]:
    """The inverse of `item_table`."""
    rows = table[[column.name for column in history.inputs]].to_dict("index").values()
    return tuple(
        Item(name, {column: value for column, value in row.items() if not pd.isna(value)})
        for name, row in zip(names, rows, strict=True)
    )


def usable_spreads(item: Item, history: History) -> Spreads:
    """The spreads of numeric drivers that have a likely value, stretched where needed to hold it."""
    usable = {}
    for column in history.numeric_inputs if item.spreads else ():
        likely, ends = item.values.get(column.name), item.spreads.get(column.name)
        if ends and likely is not None and not isinstance(likely, str):
            points = (likely, *ends)
            if all(map(math.isfinite, points)) and min(points) < max(points):
                usable[column.name] = (min(points), max(points))
    return usable
