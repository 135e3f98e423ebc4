"""Something wrong with the data, and how it can be mended."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from seedesk.common.words import count, listing
from seedesk.history.notices import Notice
from seedesk.importing.grids.cells import BLANK, ERROR, MARK, NO_STORED_VALUE, TEXT
from seedesk.importing.recipe import Mend
from seedesk.importing.tables.table import HEADER_AGAIN, NOTE, OTHER_TABLE, REPEAT, SUMMARY, TITLE, Table

MOST_CELLS_LISTED = 200
_LEFT_OUT = {
    TITLE: ("title-rows", "above the header"),
    NOTE: ("note-rows", "as notes"),
    SUMMARY: ("summary-rows", "as totals or statistics"),
    HEADER_AGAIN: ("repeated-header", "for repeating the header"),
    OTHER_TABLE: ("other-table", "as another table"),
    REPEAT: ("repeated-rows", "for repeating the name and effort of an earlier row"),
}


@dataclass(frozen=True)
class Problem:
    notice: Notice
    fix: Mend | None = None
    """The change that one click would make."""
    cells: tuple[Mend, ...] = ()
    """Cells to type again, each with no `new` text yet."""


def rows_in_words(numbers: Sequence[int]) -> str:
    """Row 4, or rows 4, 9 and 12."""
    return f"{'row' if len(numbers) == 1 else 'rows'} {listing(map(str, numbers))}"


def left_out_problems(table: Table) -> list[Problem]:
    problems = []
    for reason, (code, why) in _LEFT_OUT.items():
        if numbers := sorted(
            int(table.grid.rows[row]) for row, its in table.left_out.items() if its == reason
        ):
            message = f"Left out {why}: {rows_in_words(numbers)}."
            cells = tuple(f"A{number}" for number in numbers[:MOST_CELLS_LISTED])
            problems.append(Problem(Notice(code, message, cells=cells)))
    if table.beside:
        columns = [table.grid.letter(j) for j in table.beside]
        message = (
            f"Left out as standing beside the table: {'column' if len(columns) == 1 else 'columns'} "
            f"{listing(columns)}."
        )
        problems.append(Problem(Notice("beside-table", message)))
    return problems


def cell_problems(table: Table, name: str, gaps: np.ndarray, expected: str) -> list[Problem]:
    """The cells that hold something, but not what is `expected`, and so were read as `gaps`."""
    cells = table.cells[name]
    if gaps.sum() <= cells.tally[BLANK] + cells.tally[MARK] and not cells.tally[ERROR]:
        return []
    problems = []
    for code, rows in (
        ("error-cells", np.flatnonzero(cells.forms == ERROR)),
        ("unreadable-cells", np.flatnonzero(gaps & (cells.forms >= TEXT))),
    ):
        if not len(rows):
            continue
        listed = rows[:MOST_CELLS_LISTED].tolist()
        addresses, texts = (
            [f"{table.letter(name)}{table.ids[row]}" for row in listed],
            [cells.text(row) for row in listed],
        )
        shown = [f"{address} (“{text[:30]}”)" for address, text in zip(addresses[:4], texts, strict=False)]
        shown += [f"{len(rows) - 4:,} more"] * (len(rows) > 4)
        one = len(rows) == 1
        what = (
            f"that {'is' if one else 'are'} not {expected}" if code == "unreadable-cells" else "with an error"
        )
        advice = "Mend " + ("it" if one else "them") + " if you know the value."
        if NO_STORED_VALUE in texts:
            what, advice = (
                "with an error or a formula that was never computed",
                "Open the workbook and save it again.",
            )
        message = f"{name} has {count(len(rows), 'cell')} {what}, read as missing: {listing(shown)}. {advice}"
        mends = tuple(
            Mend(name, text, "", table.grid.mark(table.rows[row]))
            for row, text in zip(listed[:20], texts, strict=False)
        )
        problems.append(Problem(Notice(code, message, name, tuple(addresses)), cells=mends))
    return problems
