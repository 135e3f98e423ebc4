"""Which columns name the rows, describe them and group them, and whether the rows are projects or tasks."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from seedesk.history.columns import Items, Kind
from seedesk.history.drivers import Floats
from seedesk.importing.columns.kinds import QUANTITIES
from seedesk.importing.columns.levels import texts
from seedesk.importing.grids.cells import BLANK, NUMBER, TEXT, Cells
from seedesk.importing.tables.table import Table
from seedesk.text.headings import Heading
from seedesk.text.ratings import in_order
from seedesk.text.senses import Sense

NAMING = Sense.PROJECT | Sense.NAME | Sense.ID | Sense.CODE
_LONGEST_TASK = 40
"""In hours. Where no heading tells, rows that mostly take longer than a working week are projects."""


def guess_items(table: Table, hours: Floats | tuple[()] = ()) -> Items:
    if table.layout:
        return Items.PROJECTS if table.layout.rows == "projects" else Items.TASKS
    words = NAMING | Sense.TITLE | Sense.REMARK | Sense.CATEGORY
    naming = {name: said for name, said in table.headings.items() if said.only(words)}
    projects = [name for name, said in naming.items() if said.has(Sense.PROJECT, but=Sense.TASK)]
    most = max((np.count_nonzero(table.cells[name].counts) for name in projects), default=0)
    if most < 0.9 * len(table.rows) and any(said.has(Sense.TASK) for said in naming.values()):
        return Items.TASKS
    if 2 * most > len(table.rows):
        return Items.PROJECTS
    if len(hours):
        return Items.TASKS if np.median(hours) < _LONGEST_TASK else Items.PROJECTS
    senses = [said.senses for said in table.headings.values() if not said.other_words]
    sized = any(said.has(Sense.SIZE | Sense.THING) for said in table.headings.values())
    boards = Sense.PERIOD | Sense.TITLE | (Sense.TITLE if sized else Sense.STATUS)
    return Items.TASKS if any(each & boards for each in senses) else Items.PROJECTS


def guess_name(
    table: Table, kinds: Iterable[tuple[str, Kind]], effort: Floats | None, items: Items = Items.PROJECTS
) -> str | None:
    """Only a real identifier, since rows that share a name are treated as one project."""
    ranked = []
    for position, (name, kind) in enumerate(kinds):
        cells, said = table.cells[name], table.headings[name]
        rank = _rank(cells, said, kind, first=position == 0)
        if rank and (share := _identified(cells, effort, named=rank > 2)):
            # Rows with different keys are different projects, whatever other column they share.
            is_key = rank > 2 and _identified(cells, None, named=True) == 1
            is_key = is_key and not is_row_number(cells.numbers, said, fewest=3)
            # A task goes by its key, and keeps its words as the title.
            keyed = items == Items.TASKS and share == 1 and said.has(Sense.ID | Sense.CODE)
            ranked.append((rank + (share == 1) + 3 * (is_key + keyed), -position, name))
    return max(ranked)[2] if ranked else None


def guess_title(table: Table, texts: Iterable[str], items: Items) -> str | None:
    """Words that differ in most rows, under a heading such as Summary, Task or Description."""
    titling, ranks = Sense.TITLE | Sense.PROJECT | Sense.NAME, {}
    for name in texts:
        said, cells = table.headings[name], table.cells[name]
        titles = said.just(titling | Sense.REMARK * (items == Items.TASKS), Sense.TOTAL | Sense.COUNT)
        if titles or said.just(Sense.TASK, Sense.CATEGORY):  # as Activity is
            distinct, is_link = np.count_nonzero(cells.counts), "://" in cells.text(int(cells.forms.argmax()))
            if 2 * distinct > len(cells) > 2 * cells.tally[BLANK] and not is_link:
                ranks[name] = (said.has(Sense.TITLE), not said.has(Sense.REMARK), distinct)
    return max(ranks, key=ranks.__getitem__, default=None)


def is_row_number(numbers: Floats, said: Heading, fewest: int = 9) -> bool:
    """In a very short table, 1, 2, 3 may just as well be sizes, unless the column has no heading."""
    counts = said.has(Sense.SIZE | Sense.COUNT | Sense.RATING | Sense.EFFORT) or said.counts_things
    if counts or said.unit or len(numbers) < (3 if said.other_words[:1] == ("column",) else fewest):
        return False
    if len(np.unique(first := numbers[:1000])) < len(first):  # spares sorting a long column
        return False
    steps = np.diff(np.sort(numbers) if not said.senses and len(numbers) > 2 * fewest else numbers)
    return bool((steps >= 1).all() and np.mean(steps == 1) >= 0.8)


def names_things(said: Heading) -> bool:
    """Whether a numeric column under this heading holds identifiers."""
    if said.has(Sense.PROJECT) and said.has(Sense.ID) and said.only(NAMING | Sense.COUNT):
        return True
    if said.has(QUANTITIES) or said.unit or said.counts_things:
        return False
    return said.has(Sense.ID | Sense.PARENT) or said.just(NAMING)


def _rank(cells: Cells, said: Heading, kind: Kind, first: bool) -> float:
    plain = said.just(NAMING)
    if said.has(Sense.PARENT | Sense.PERIOD) or (said.unit and kind == Kind.NUMERIC):
        return 0
    if kind == Kind.NUMERIC:
        whole = plain and cells.tally[NUMBER] and not (cells.distinct.first[cells.present(NUMBER)] % 1).any()
        return 2.5 + 0.2 * said.has(Sense.PROJECT) if whole else 0
    if kind == Kind.DATE or not cells.tally[TEXT]:
        return 0
    if plain:
        return 5 if not said.has(Sense.ID | Sense.CODE) else 4.5
    if said.has(Sense.TITLE) or said.just(NAMING & ~Sense.CODE, Sense.CODE | Sense.REMARK):
        return 1.9
    if said.has(Sense.CATEGORY | Sense.RATING | Sense.STATUS | Sense.SIZE | Sense.REMARK):
        return 0
    if len(cells) <= 12 and in_order([text for text in texts(cells).tolist() if text]):
        return 0
    return 1.8 if first else 1.0 * (len(cells) >= 8)


def _identified(cells: Cells, effort: Floats | None, named: bool) -> float:
    """The share of the projects that the column tells apart; 0 if too few for an identifier."""
    filled = cells.forms >= TEXT
    if filled.sum() < 0.7 * len(cells) or not filled.any():
        return 0
    typed = cells.distinct.values.dtype != object  # numbers that came typed are not yet told apart
    codes = pd.factorize(cells.numbers)[0] if typed else cells.codes
    names, rows = len(pd.unique(codes[filled])), int(filled.sum())
    if names == rows:
        return 1
    pairs = np.arange(len(codes)) if effort is None else codes * (len(effort) + 1) + pd.factorize(effort)[0]
    share = names / len(pd.unique(pairs[filled]))
    # A name under a heading that says so may stand on several rows, if they repeat its effort.
    of_rows, of_projects = (0.25, 0.75 if rows > 8 else 0.6) if named else (0.7, 0.95)
    return share if names >= of_rows * rows and share >= of_projects else 0
