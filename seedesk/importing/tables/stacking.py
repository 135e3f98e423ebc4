"""Tables with the same headings as one: a sheet for each sprint, or a block of columns for each person."""

from dataclasses import replace

import numpy as np

from seedesk.importing.grids.cells import DATE, TEXT, Cells
from seedesk.importing.tables.header import Header
from seedesk.importing.tables.table import Table, find_table
from seedesk.text.headings import heading
from seedesk.text.spelling import same

_ALIKE = 0.75
"""The share of the headings that must mean the same in every block."""


def side_by_side(table: Table) -> list[Table]:
    """The blocks of a table whose first heading comes again, followed by like ones; or else the table."""
    grid, labels = table.grid, table.header.labels
    named = [j for j, label in enumerate(labels) if label]
    keys = [same(labels[j]) for j in named]
    first = next(
        (key for key in keys[:2] if keys.count(key) > 1), None
    )  # a person's name may stand before it
    starts = [at for at, key in enumerate(keys) if key == first]
    if table.header.row is None or len(starts) < 2:
        return [table]
    width = min(np.diff([*starts, len(keys)])) if starts[0] else starts[1]
    blocks = [named[start : start + width] for start in starts]
    senses = [[heading(labels[j]).senses for j in block] for block in blocks]
    alike = all(len(its) == width and np.equal(its, senses[0]).mean() >= _ALIKE for its in senses)
    # Each has its own tasks or days, unlike the planned and the actual hours of each month.
    worded = [cells.tally[TEXT] * (not starts[0]) + cells.tally[DATE] > 2 for cells in grid.columns]
    # Start and End may each have a Date and a Time.
    if not alike or width < 2 + bool(starts[0]) or not all(any(worded[j] for j in block) for block in blocks):
        return [table]
    recipe = replace(table.recipe, header_row=int(grid.rows[table.header.row]))
    parts = []
    for js in blocks:
        columns, sums = [grid.columns[j] for j in js], [(row, js.index(j)) for row, j in grid.sums if j in js]
        parts.append(find_table(replace(grid, columns=columns, places=[*range(len(js))], sums=sums), recipe))
    return [replace(part, columns=parts[0].columns) for part in parts]


def stacked(tables: list[Table]) -> tuple[Table, int]:
    """One under the other, by their headings. With it, the round number that each adds to its row numbers."""
    first, step = tables[0], 10 ** len(str(max(table.grid.rows[-1] for table in tables)))
    names = [*{same(name): first.named(name) or name for its in tables for name in its.columns}.values()]
    values, numbers, rows, left_out = [np.array([names], object).T], [0], [], dict[int, str]()
    for at, table in enumerate(tables):
        start, grid = table.header.start, table.grid
        values.append(np.full((len(names), len(grid.rows) - start), "", object))
        for name, j in table.columns.items():
            its = grid.columns[j]
            values[-1][[*map(same, names)].index(same(name))] = its.distinct.values[its.codes[start:]]
        rows += (table.rows + len(numbers) - start).tolist()
        left_out |= {row + len(numbers) - start: why for row, why in table.left_out.items() if row >= start}
        numbers += (grid.rows[start:] + at * step).tolist()
    numbers[0] = numbers[1] - 1
    cells, places = [*map(Cells.of, np.hstack(values))], [*range(len(names))]
    grid = replace(first.grid, columns=cells, rows=np.array(numbers), places=places, sums=())
    groups, units = (
        [its[first.columns[name]] if name in first.columns else "" for name in names]
        for its in (first.header.groups, first.header.units)
    )
    header, columns = Header(0, 1, names, groups, units), {name: j for j, name in enumerate(names)}
    return Table(grid, header, columns, np.array(rows, np.intp), left_out, [], first.recipe), step
