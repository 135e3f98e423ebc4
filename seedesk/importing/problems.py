"""Something wrong with the data, and how it can be mended."""

from dataclasses import dataclass

import numpy as np

from seedesk.common.messages import message
from seedesk.history.columns import Kind
from seedesk.history.notices import Notice
from seedesk.importing.grids.cells import BLANK, ERROR, MARK, NO_STORED_VALUE, TEXT
from seedesk.importing.recipe import Mend
from seedesk.importing.tables.table import BY_USER, Table

MOST_CELLS_LISTED = 200
_MOST_MENDS, _LONGEST_QUOTED = 20, 30


@dataclass(frozen=True)
class Problem:
    notice: Notice
    fix: Mend | None = None
    """The change that one click would make."""
    cells: tuple[Mend, ...] = ()
    """Cells to type again, each with no `new` text yet."""


def left_out_problems(table: Table) -> list[Problem]:
    notices = []
    for code in dict.fromkeys(reason for reason in table.left_out.values() if reason != BY_USER):
        rows = sorted(int(table.grid.rows[row]) for row, its in table.left_out.items() if its == code)
        text = message(f"tables.left-out.{code}", rows=rows, count=len(rows))
        notices.append(Notice(code, text, cells=tuple(f"A{row}" for row in rows[:MOST_CELLS_LISTED])))
    if columns := [table.grid.letter(j) for j in table.beside]:
        notices.append(Notice("beside-table", message("tables.beside", columns=columns, count=len(columns))))
    return list(map(Problem, notices))


def cell_problems(table: Table, name: str, gaps: np.ndarray, kind: Kind) -> list[Problem]:
    """The cells that hold something, but not what a column of this kind does, and so were read as `gaps`."""
    cells, problems = table.cells[name], []
    if gaps.sum() <= cells.tally[BLANK] + cells.tally[MARK] and not cells.tally[ERROR]:
        return []
    for code, key, faulty in (
        ("error-cells", "cells.errors", cells.forms == ERROR),
        ("unreadable-cells", f"cells.unreadable.{kind}", gaps & (cells.forms >= TEXT)),
    ):
        rows = np.flatnonzero(faulty)[:MOST_CELLS_LISTED].tolist()
        texts = {f"{table.letter(name)}{table.ids[row]}": cells.text(row) for row in rows}
        first = [
            message("cells.unreadable.cell", address=address, text=text[:_LONGEST_QUOTED])
            for address, text in list(texts.items())[:4]
        ]
        key = "cells.uncomputed" if NO_STORED_VALUE in texts.values() else key
        said = message(key, column=name, count=int(faulty.sum()), cells=first)
        mends = (
            Mend(name, cells.text(row), "", table.grid.mark(table.rows[row])) for row in rows[:_MOST_MENDS]
        )
        if rows:
            problems.append(Problem(Notice(code, said, name, tuple(texts)), cells=tuple(mends)))
    return problems
