"""Deleting rows of the history, with every trace of them in the project."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from seedesk.common.messages import Message
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind
from seedesk.history.edits import without_rows
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.recipe import Recipe, RowMark


def without_traces(history: History, recipe: Recipe, rows: Collection[int]) -> tuple[History, Recipe]:
    """Levels, notices, reasons and import choices all quote cells, and would keep a deleted row's."""
    rest = without_rows(history, rows)
    gone = _Gone(set(rows), _values(history) - _values(rest))
    notices = [notice for notice in rest.notices if not gone.is_quoted(notice)]
    columns = [_column(column, rest, gone) for column in rest.columns]
    return replace(rest, columns=columns, notices=notices), _recipe(recipe, gone)


@dataclass(frozen=True)
class _Gone:
    rows: set[int]
    values: set[object]
    """Those that only the deleted rows had. Text is case-folded."""

    def holds(self, value: object) -> bool:
        """Whether this is one of the values, or a text that has one in it."""
        if not isinstance(value, str):
            return value in self.values
        return any(isinstance(each, str) and each in value.casefold() for each in self.values)

    def is_in(self, text: Message | str | None) -> bool:
        return any(map(self.holds, _arguments(text)))

    def is_quoted(self, notice: Notice) -> bool:
        rows = {int(number) for cell in notice.cells for number in re.findall(r"\d+$", cell)}
        return bool(rows & self.rows) or self.is_in(notice.text)

    def is_marked(self, mark: RowMark | None) -> bool:
        return mark is not None and mark.number in self.rows


def _column(column: Column, rest: History, gone: _Gone) -> Column:
    """A rating keeps its whole scale."""
    levels = column.levels
    if column.kind == Kind.CATEGORICAL:
        cells = rest.records[column.name].dropna().unique()
        held = {*cells, *(part for cell in cells for part in cell.split(VALUE_SEPARATOR))}
        levels = [level for level in levels if level in held]
    stages = {value: stage for value, stage in column.stages.items() if value.casefold() not in gone.values}
    return replace(
        column, levels=levels, stages=stages, reason=None if gone.is_in(column.reason) else column.reason
    )


def _recipe(recipe: Recipe, gone: _Gone) -> Recipe:
    return replace(
        recipe,
        columns={
            name: replace(choice, reason=None) if gone.is_in(choice.reason) else choice
            for name, choice in recipe.columns.items()
        },
        statuses={
            value: stage for value, stage in recipe.statuses.items() if value.casefold() not in gone.values
        },
        keep_rows=tuple(mark for mark in recipe.keep_rows if not gone.is_marked(mark)),
        mends=tuple(
            mend
            for mend in recipe.mends
            if not gone.is_marked(mend.row) and not {mend.old.casefold(), mend.new.casefold()} & gone.values
        ),
    )


def _values(history: History) -> set[object]:
    found: set[object] = set()
    for column in history.columns:
        cells = history.records[column.name].dropna().unique().tolist()
        if column.kind == Kind.NUMERIC:
            found.update(cells)
        elif column.kind != Kind.DATE:
            found.update(
                part for cell in cells for part in (cell.casefold(), *cell.casefold().split(VALUE_SEPARATOR))
            )
    return found


def _arguments(value: object) -> Iterator[object]:
    if isinstance(value, Message):
        value = list(value.arguments.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from _arguments(each)
    else:
        yield value
