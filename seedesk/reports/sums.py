"""Tables of lines in groups, whose subtotals and total are formulas in a workbook."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from seedesk.common.messages import say
from seedesk.reports.content import Live, Strong
from seedesk.wording.tables import Cell, Number, Table

FIRST_ROW = 2
"""Of a table's sheet, under the headers."""


def live(number: Cell, formula: str = "", name: str = "") -> Cell:
    """It keeps any formula that it had. Text stays text."""
    if not isinstance(number, Number):
        return number
    formula = formula or getattr(number, "formula", "")
    return Live(number.value, number.text, is_share=number.is_share, formula=formula, name=name)


def last_row(rows: Sequence[Sequence[Cell]]) -> int:
    return FIRST_ROW + len(rows) - 1


def with_formulas(table: Table, formulas: Mapping[str, str], names: Mapping[str, str] | None = None) -> Table:
    """Both are by the cell's address on the table's sheet, such as B5."""

    def cell(value: Cell, address: str) -> Cell:
        return live(value, formulas.get(address, ""), (names or {}).get(address, ""))

    rows = enumerate(table.rows, start=FIRST_ROW)
    return replace(
        table, rows=[[cell(each, f"{_letter(j)}{i}") for j, each in enumerate(row)] for i, row in rows]
    )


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
    row_of: Callable[[int, int], list[Cell]],
    sums: Mapping[int, Callable[[float], Number]],
    extra: Sequence[Cell] = (),
) -> list[list[Cell]]:
    """Each group's subtotal above its lines, and the total last.

    `row_of` is given a line's position and its row on the sheet. `sums` says which columns add up, and how
    their sums are written. An `extra` row is in no group, and comes just above the total.
    """

    def sum_row(title: str, lines: list[list[Cell]], first: int, last: int) -> list[Cell]:
        row: list[Cell] = [title, *[""] * (len(lines[0]) - 1)]
        for j, written in sums.items():
            if values := [cell.value for line in lines if isinstance(cell := line[j], Number)]:
                # Unlike SUM, SUBTOTAL passes over the subtotals in its range.
                row[j] = live(written(sum(values)), f"SUBTOTAL(9,{_letter(j)}{first}:{_letter(j)}{last})")
        return row

    rows: list[list[Cell]] = []
    every, headed = [], any(groups)
    for group, positions in grouped(groups).items():
        first = FIRST_ROW + len(rows) + headed
        lines = [row_of(i, first + place) for place, i in enumerate(positions)]
        if headed:
            rows.append(sum_row(group_heading(group), lines, first, first + len(lines) - 1))
        rows += lines
        every += lines
    if extra:
        rows.append([*extra])
        every.append([*extra])
    if sums:
        rows.append(sum_row(Strong(say("changes.total")), every, FIRST_ROW, last_row(rows)))
    return rows


def _letter(column: int) -> str:
    return chr(ord("A") + column)
