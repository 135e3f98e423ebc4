"""Something wrong with the data, and how it can be mended."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from seedesk.common.messages import message
from seedesk.history.columns import Kind
from seedesk.history.notices import Notice
from seedesk.importing.grids.cells import ERROR, NO_STORED_VALUE, TEXT
from seedesk.importing.recipe import Mend
from seedesk.importing.tables.table import BY_USER, MOST_CELLS_LISTED, Table

_MOST_MENDS = 20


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


def cell_problems(table: Table, name: str, read: Any, kind: Kind, coded: Any = np.False_) -> list[Problem]:
    """The cells that hold something, but not what a column of this kind does, and so were `read` as gaps."""
    cells, problems = table.cells[name], []
    gaps = np.False_ if kind in (Kind.TEXT, Kind.CATEGORICAL) else pd.isna(read) & ~coded
    if not gaps.any() and not cells.tally[ERROR]:
        return []
    for code, key, faulty in (
        ("error-cells", "cells.errors", cells.forms == ERROR),
        ("unreadable-cells", f"cells.unreadable.{kind}", gaps & (cells.forms >= TEXT)),
    ):
        rows = np.flatnonzero(faulty)
        texts = dict(zip(table.addresses(name, rows), (cells.text(at) for at in rows.tolist()), strict=False))
        first = [message("cells.unreadable.cell", address=at, text=texts[at][:30]) for at in [*texts][:4]]
        key = "cells.uncomputed" if NO_STORED_VALUE in texts.values() else key
        said = message(key, column=name, count=len(rows), cells=first)
        mends = (Mend(name, cells.text(at), "", table.grid.mark(table.rows[at])) for at in rows[:_MOST_MENDS])
        if texts:
            problems.append(Problem(Notice(code, said, name, tuple(texts)), cells=tuple(mends)))
    return problems
