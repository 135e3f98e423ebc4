"""An item's drivers as the text of table cells, and back. `300 / 420 / 600` is low, likely and high."""

import math

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import exact
from seedesk.common.messages import say
from seedesk.history.columns import Column, Kind
from seedesk.history.edits import spelt_as_known
from seedesk.history.history import History
from seedesk.plans.items import Item, with_value
from seedesk.ui.widgets.inputs import number_to_edit, typed_number


def cell_text(item: Item, column: Column, to_edit: bool = False) -> str:
    """Empty for a driver that is not known, as is one whose column has since changed its kind."""
    value = item.values.get(column.name)
    if value is None or isinstance(value, str) == (column.kind == Kind.NUMERIC):
        return ""
    if isinstance(value, str):
        return value
    spread = item.spreads.get(column.name)
    return " / ".join(
        map(number_to_edit if to_edit else exact, (spread[0], value, spread[1]) if spread else (value,))
    )


def with_cell(item: Item, history: History, column: Column, text: str) -> Item:
    """Blank text means that the driver is not known."""
    if column.kind == Kind.NUMERIC:
        numbers = _numbers(text)
        spread = (numbers[0], numbers[2]) if len(numbers) == 3 else None
        return with_value(item, history, column.name, numbers[len(numbers) // 2] if numbers else None, spread)
    level = spelt_as_known(column, text)
    if level and column.kind == Kind.ORDINAL and level not in column.levels:
        raise SeedeskError(say("plans.no-level", level=level, column=column.name, levels=column.levels))
    return with_value(item, history, column.name, level or None)


def _numbers(text: str) -> list[float]:
    parts = text.split("/") if text.count("/") == 2 else [text]
    numbers = [number for number in map(typed_number, parts) if not math.isnan(number)]
    if len(parts) == 3 and (len(numbers) != 3 or numbers != sorted(numbers)):
        raise SeedeskError(say("plans.no-three-points"))
    return numbers
