"""Tables of lines in groups, whose subtotals and total are formulas in a workbook."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from seedesk.common.messages import say
from seedesk.reports.content import Live, Strong, Total
from seedesk.wording.tables import Cell, Number, Table

FIRST_ROW = 2
"""Of a table, under the headers."""


def live(number: Cell, formula: str = "", name: str = "") -> Cell:
    """It keeps any formula that it had. Text stays text."""
    if not isinstance(number, Number):
        return number
    formula = formula or getattr(number, "formula", "")
    return Live(number.value, number.text, number.shown, number.is_share, formula, name)


def last_row(rows: Sequence[Sequence[Cell]]) -> int:
    return FIRST_ROW + len(rows) - 1


def with_formulas(table: Table, formulas: Mapping[str, str], names: Mapping[str, str] | None = None) -> Table:
    """Both are by a cell's address in the table, such as B5, or else by its column, such as B."""

    def cell(value: Cell, letter: str, row: int) -> Cell:
        formula, name = (each.get(f"{letter}{row}", each.get(letter, "")) for each in (formulas, names or {}))
        return live(value, formula, name)

    rows = enumerate(table.rows, start=FIRST_ROW)
    return replace(table, rows=[[cell(each, _letter(j), i) for j, each in enumerate(row)] for i, row in rows])


def grouped(groups: Sequence[str]) -> dict[str, list[int]]:
    """The lines' positions by group. Those with none come last."""
    positions: dict[str, list[int]] = {}
    for i, group in enumerate(groups):
        positions.setdefault(group, []).append(i)
    return dict(sorted(positions.items(), key=lambda each: not each[0]))


def group_heading(group: str) -> Strong:
    return Strong(group or say("documents.no-group"))


def summed_rows(
    groups: Sequence[str],
    lines: Sequence[list[Cell]],
    sums: Mapping[int, Callable[[float], Number]],
    extra: Sequence[Cell] = (),
) -> list[list[Cell]]:
    """Each group's subtotal above its lines, and the total last.

    `sums` says which columns add up, and how their sums are written. An `extra` row is in no group, and
    comes just above the total.
    """

    def sum_row(title: str, of: Sequence[Sequence[Cell]], first: int, last: int) -> list[Cell]:
        row: list[Cell] = [title, *[""] * (len(lines[0]) - 1)]
        for j, written in sums.items():
            if values := [cell.value for line in of if isinstance(cell := line[j], Number)]:
                # Unlike SUM, SUBTOTAL passes over the subtotals in its range.
                row[j] = live(written(sum(values)), f"SUBTOTAL(9,{_letter(j)}{first}:{_letter(j)}{last})")
        return row

    rows: list[list[Cell]] = []
    for group, positions in grouped(groups).items():
        own, first = [lines[i] for i in positions], last_row(rows) + 2
        if any(groups):
            rows.append(sum_row(group_heading(group), own, first, first + len(own) - 1))
        rows += own
    extras = [[*extra]] if extra else []
    rows += extras
    if sums:
        rows.append(sum_row(Total(say("changes.total")), [*lines, *extras], FIRST_ROW, last_row(rows)))
    return rows


def _letter(column: int) -> str:
    return chr(ord("A") + column)
