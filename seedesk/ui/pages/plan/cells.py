"""The columns of a plan's table: each cell as text, and typed text back into its line."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import entered, exact, recorded
from seedesk.common.messages import say
from seedesk.estimates.estimate import Line, Subtotal
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.edits import spelt_as_known
from seedesk.history.history import History
from seedesk.plans.items import Item, item_name, with_group, with_value
from seedesk.ui.widgets.inputs import number_to_edit, typed_number
from seedesk.wording.display import Display
from seedesk.wording.tables import share

KEYS = "name", "group", "chance", "median", "range", "risk", "cost", "price", "own", "money"
NAME, GROUP, CHANCE, MEDIAN, RANGE, RISK, COST, PRICE, OWN, MONEY, FIRST_DRIVER = range(len(KEYS) + 1)
FIGURES = range(MEDIAN, OWN)
"""The columns that are worked out. All others are typed."""
Row = int | str
"""A line's place in the plan, the group of a subtotal, `ADJUSTMENT` or `TOTAL`."""
ADJUSTMENT, TOTAL = "\0", ""
Value = str | tuple[float, ...]
"""A text, one number, or a low, likely and high. Empty for a blank cell."""


class TypedCells:
    def __init__(self, history: History, display: Display, items: Sequence[Item]) -> None:
        self.history, self.display, self.items = history, display, items
        self.past_group = history.with_role(Role.GROUP)
        self.drivers = [column for column in history.inputs if column.role != Role.GROUP]

    def title(self, column: int) -> str:
        if column >= FIRST_DRIVER:
            return self.drivers[column - FIRST_DRIVER].name
        if column == OWN and self.display.unit == say("display.units.hours"):
            return say("plan-table.titles.own-hours")
        title = say(f"plan-table.titles.{KEYS[column]}")
        return self.display.titled(title) if column in (MEDIAN, OWN) else title

    def source(self, column: int) -> Column | None:
        """The driver or the group that is in this column, with its levels."""
        if column == GROUP:
            return self._groups
        return self.drivers[column - FIRST_DRIVER] if column >= FIRST_DRIVER else None

    def is_number(self, column: int) -> bool:
        if column < FIRST_DRIVER:
            return column > GROUP
        return self.drivers[column - FIRST_DRIVER].kind == Kind.NUMERIC

    def value(self, item: Item, column: int) -> Value:
        if column == NAME:
            return item.name
        if column == GROUP:
            return item.group or str(item.values.get(self.past_group.name, "") if self.past_group else "")
        if column == CHANCE:
            return (item.chance * 100,) if item.chance < 1 else ()
        if column == MONEY:
            return () if item.money is None else (item.money,)
        if column == OWN:
            points = tuple(map(self.display.shown, item.effort or ()))
            return points[:1] if len(set(points)) == 1 else points
        name = self.drivers[column - FIRST_DRIVER].name
        value, spread = item.values.get(name), item.spreads.get(name)
        if value is None or isinstance(value, str) == self.is_number(column):  # its column changed its kind
            return ""
        return value if isinstance(value, str) else (spread[0], value, spread[1]) if spread else (value,)

    def text(self, item: Item, column: int, to_edit: bool = False) -> str:
        value = self.value(item, column)
        if isinstance(value, str) or not value:
            return str(value or "")
        if column == MONEY and not to_edit:
            return self.display.price(value[0]).text
        written = number_to_edit if to_edit else entered if column >= FIRST_DRIVER else _as_recorded
        return " / ".join(map(written, value)) + ("%" if column == CHANCE else "")

    def rank(self, item: Item, column: int) -> float | str | None:
        """What the cell sorts by. None for a blank."""
        value, source = self.value(item, column), self.source(column)
        if not value:
            return 100 if column == CHANCE else None
        if not isinstance(value, str):
            return value[len(value) // 2]
        if source and source.kind == Kind.ORDINAL:
            return source.levels.index(value) if value in source.levels else None
        # Numbers in names count as numbers: Task 9 comes before Task 10.
        return re.sub(r"\d+", lambda digits: digits[0].zfill(15), value.casefold())

    def filled(self, cells: Sequence[tuple[int, int, str]]) -> list[Item]:
        """The lines with these cells. Each is a line's place, which may be new, a column and its text."""
        items = list(self.items)
        items += [Item() for _ in range(len(items), max((line for line, _, _ in cells), default=0) + 1)]
        for line, column, text in (cell for cell in cells if cell[1] not in FIGURES):
            item = items[line]
            # A cell that is unchanged keeps the digits that a change of unit would lose, but typing a stale
            # own figure again confirms it.
            if text != self.text(item, column, to_edit=True) or (column >= FIRST_DRIVER and item.earlier):
                try:
                    items[line] = self._with_text(item, column, text)
                except SeedeskError as error:
                    where = {"column": self.title(column), "line": item_name(item, line)}
                    raise SeedeskError(
                        say("plan-table.bad-cell", **where, text=text[:60], problem=error)
                    ) from error
        return items

    def _with_text(self, item: Item, column: int, text: str) -> Item:
        if column == NAME:
            return replace(item, name=" ".join(text.split()))
        if column == GROUP:
            return with_group(item, self.history, spelt_as_known(self._groups, text))
        if column == CHANCE:
            # A spreadsheet's 0.3 means 30%, as a typed 30 does.
            number = typed_number(text)
            chance = number if "%" in text or number < 1 else number / 100
            return replace(item, chance=1.0 if math.isnan(chance) else chance)
        if column == MONEY:
            return replace(item, money=typed_number(text) if text.strip() else None)
        if column == OWN:
            points = [*map(self.display.typed, _numbers(text))]
            return replace(item, effort=(points[0], points[len(points) // 2], points[-1]) if points else None)
        return self._with_driver(item, self.drivers[column - FIRST_DRIVER], text)

    def _with_driver(self, item: Item, driver: Column, text: str) -> Item:
        if driver.kind == Kind.NUMERIC:
            points = _numbers(text)
            spread = (points[0], points[2]) if len(points) == 3 else None
            return with_value(
                item, self.history, driver.name, points[len(points) // 2] if points else None, spread
            )
        level = spelt_as_known(driver, text)
        if level and driver.kind == Kind.ORDINAL and level not in driver.levels:
            raise SeedeskError(say("plan-table.no-level", levels=driver.levels))
        return with_value(item, self.history, driver.name, level or None)

    @cached_property
    def in_use(self) -> set[int]:
        """The typed columns in which a line has something."""
        given = set[str]().union(*(item.values for item in self.items))
        used = {
            GROUP: self.past_group or any(item.group for item in self.items),
            CHANCE: any(item.chance < 1 for item in self.items),
            OWN: any(item.effort for item in self.items),
            MONEY: any(item.money is not None for item in self.items),
        } | {j: driver.name in given for j, driver in enumerate(self.drivers, FIRST_DRIVER)}
        return {j for j in used if used[j]}

    @cached_property
    def _groups(self) -> Column:
        groups = [*(item.group for item in self.items), *(self.past_group.levels if self.past_group else ())]
        return Column(self.title(GROUP), Kind.CATEGORICAL, Role.GROUP, [*filter(None, dict.fromkeys(groups))])


@dataclass(frozen=True)
class Cells:
    """The text of the whole table at one moment, which a job can read while the table moves on."""

    typed: TypedCells
    of_item: Mapping[int, Line]
    """By id, so that figures never stand beside any line but the one that they were worked out for."""
    sums: Mapping[str, Subtotal]
    is_filtered: bool

    def figures(self, row: Row) -> Line | Subtotal | None:
        return self.of_item.get(id(self.typed.items[row])) if isinstance(row, int) else self.sums.get(row)

    def text(self, row: Row, column: int, to_edit: bool = False) -> str:
        if column in FIGURES:
            return _figure_text(self.figures(row), column, self.typed.display)
        if isinstance(row, int):
            item = self.typed.items[row]
            return (
                item_name(item, row)
                if column == NAME and not to_edit
                else self.typed.text(item, column, to_edit)
            )
        if column != NAME:
            return ""
        if row == ADJUSTMENT:
            return say("changes.adjustment")
        if row != TOTAL:
            return say("plan-table.subtotal", group=row)
        key = "plan-table.total-of-all" if self.is_filtered else "plan-table.total"
        return say(key, count=len(self.typed.items))


def figure_rank(figures: Line | Subtotal | None, column: int) -> float | None:
    """The number in a column of `FIGURES`, which for a range is its width. None for a blank."""
    if figures is None:
        return None
    low, high = figures.ends or (0, math.inf)
    numbers = figures.median, high - low, figures.risk_share, figures.cost, figures.price
    return numbers[column - MEDIAN] or None


def _figure_text(figures: Line | Subtotal | None, column: int, display: Display) -> str:
    if figures is None or (number := figure_rank(figures, column)) is None:
        return ""
    if column == RANGE:
        low, high = figures.ends or (0, math.inf)
        return display.span(low, high, False) if display.effort(low).text != display.effort(high).text else ""
    # Fixed hours keep their digits.
    effort = display.effort if figure_rank(figures, RANGE) else display.actual
    return {MEDIAN: effort, RISK: share, COST: display.money, PRICE: display.price}[column](number).text


def _as_recorded(value: float) -> str:
    return exact(recorded(value))


def _numbers(text: str) -> list[float]:
    parts = text.split("/") if text.count("/") == 2 else [text]
    numbers = [number for number in map(typed_number, parts) if not math.isnan(number)]
    if len(parts) == 3 and (len(numbers) != 3 or numbers != sorted(numbers)):
        raise SeedeskError(say("plan-table.no-three-points"))
    return numbers
