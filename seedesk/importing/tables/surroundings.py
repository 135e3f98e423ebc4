"""What stands beside the table, or among and below its rows, and is no part of it."""

import re
from itertools import pairwise

import numpy as np

from seedesk.importing.grids.cells import BLANK, DATE, ERROR, NUMBER, TEXT
from seedesk.importing.grids.grid import Grid
from seedesk.importing.layouts import layout_of
from seedesk.importing.tables.header import Header, repeats_names
from seedesk.importing.tables.subtotals import Mask
from seedesk.importing.tables.summaries import summary_rows
from seedesk.text.headings import heading
from seedesk.text.senses import Sense
from seedesk.text.spelling import same

# Why a row is left out. Each is the code of a notice, and a key in resources/words/tables.toml.
NOTE = "note-rows"
SUMMARY = "summary-rows"
UNFILLED = "unfilled-rows"
HEADER_AGAIN = "repeated-header"
OTHER_TABLE = "other-table"

_KEY = re.compile(r"#?(?:\w+-)?[0-9]+")
_MOST_NOTES, _FEW_ROWS, _NAMING_COLUMNS, _FEW_COLUMNS = 5000, 6, 5, 4
_FIRST_ROWS = 200
"""These show which columns hold values, since a second table may be longer than the first."""
_SHORT, _ADRIFT = 0.6, 0.3
"""A list beside the table ends before this share of its rows, or has this share of its own rows elsewhere."""


def columns_beside(grid: Grid, header: Header) -> list[int]:
    """The columns that are no part of the table: notes, a legend, a list of rates."""
    cuts = [j + 1 for j, (left, right) in enumerate(pairwise(grid.places)) if right > left + 1]
    blocks = [list(range(start, end)) for start, end in pairwise([0, *cuts, len(grid.places)])]
    filled, named = grid.forms[header.start :] != BLANK, np.array(header.labels) != ""
    work = np.array([heading(label).about_effort for label in header.labels])
    # Past the last heading, a column that most rows leave blank is the margin.
    past = range(np.flatnonzero(named).max() + 1, len(named)) if work.any() else ()
    beside = [j for j in past if 0 < 2 * filled[:, j].sum() < filled.any(axis=1).sum()]
    if not cuts:
        return beside
    sizes = [(filled[:, js].sum() + 1) * (1 + named[js].sum()) * (1 + 3 * work[js].any()) for js in blocks]
    main = blocks[np.argmax(sizes)]
    in_main = filled[:, main].any(axis=1)
    for block in blocks:
        in_block = filled[:, block].any(axis=1)
        shared = np.flatnonzero(in_block[in_main])
        # A list beside the table starts at its top and stops early; a column with gaps is scattered.
        short = shared.max(initial=0) <= len(shared) < _SHORT * in_main.sum()
        far = grid.places[block[0]] - grid.places[block[0] - 1] > _FEW_COLUMNS and not work[block].any()
        adrift = (in_block & ~in_main).sum() > (0 if far else 1 + _ADRIFT * len(shared))
        headless = header.row is not None and (
            not named[block].any() or (grid.forms[header.row, block] >= NUMBER).any()
        )
        if block is not main and (short or adrift or headless) and work[block].tolist() != [True]:
            beside += block
    return sorted(set(beside))


def stray_rows(grid: Grid, header: Header, inside: list[int], filled: Mask) -> dict[int, str]:
    """Of the `filled` rows under the header, those that are no projects, each with the reason."""
    body = _Body(grid, header, inside, filled)
    body.leave_unfilled()
    if body.texts.any():
        body.leave_headers()
        body.leave_notes()
    body.leave_summaries()
    if body.after_gap.any():
        body.leave_footer()
    return {header.start + row: reason for row, reason in body.left_out.items()}


class _Body:
    def __init__(self, grid: Grid, header: Header, inside: list[int], filled: Mask) -> None:
        self.columns = [grid.columns[j] for j in inside]
        self.columns = [its.take(slice(header.start, None)) if header.start else its for its in self.columns]
        self.labels, self.rows = [header.labels[j] for j in inside], filled.copy()
        self.forms, self.headings = grid.forms[header.start :, inside], list(map(heading, self.labels))
        self.texts, self.values = self.forms == TEXT, self.forms >= NUMBER
        balance = self.values.astype(np.int8) - self.texts
        first = balance[: np.clip(len(balance) // 2, 3, _FIRST_ROWS)]
        self.numeric = (balance.sum(axis=0) > 0) | (first.sum(axis=0) > 0)
        self.widths = (self.forms >= ERROR).sum(axis=1)
        numbers = grid.rows[header.start :]
        self.after_gap = (np.diff(numbers, prepend=numbers[:1]) > 1) | np.append(False, ~filled)[:-1]
        self.summed = np.zeros_like(self.texts)
        for j in {j for _, j in grid.sums}.intersection(inside):
            self.summed[:, inside.index(j)] = np.isin(numbers, [row for row, its in grid.sums if its == j])
        self.left_out: dict[int, str] = {}

    def leave(self, rows: list[int], reason: str) -> None:
        self.left_out |= {row: reason for row in rows if self.rows[row]}
        self.rows[rows] = False

    def usual_width(self) -> float:
        return float(np.percentile(self.widths[self.rows], 75)) if self.rows.any() else 0

    def leave_headers(self) -> None:
        """Names where values belong: the header again, or that of another table, which lasts until it."""
        names, labels, end = self.texts & self.numeric, list(map(same, self.labels)), len(self.rows)
        for row in np.flatnonzero(names.any(axis=1) & (self.texts.sum(axis=1) > 1))[:_MOST_NOTES].tolist()[
            ::-1
        ]:
            cells = [column.text(row) for column in self.columns]
            said = [heading(cells[j]) for j in np.flatnonzero(names[row])]
            apart = self.after_gap[row] or (self.after_gap[row - 1] and self.widths[row - 1] == 1)
            if repeats_names(cells, labels):
                self.leave([end := row], HEADER_AGAIN)
                if (
                    row
                    and self.after_gap[row - 1]
                    and names[row - 1].any()
                    and not self.values[row - 1].any()
                ):
                    self.leave([row - 1], NOTE)  # the section's title
            elif row > 1 and apart and not self.values[row].any() and self._names_next_values(row):
                # One unknown word may be a task's “half a day”, unless only a few rows follow.
                is_header = len(said) > 1 or said[0].senses or end - row <= min(_FEW_ROWS, row / 2)
                self.leave(list(range(row, end if is_header else row)), OTHER_TABLE)

    def _names_next_values(self, row: int) -> bool:
        """Whether it has words over half of the next row's values. A section's title has them over fewer."""
        below = self.values[row + 1 : row + 2]
        return bool(2 * (below & self.texts[row]).sum() >= below.sum() > 0)

    def leave_unfilled(self) -> None:
        """A template's spare rows hold only the zeros of its formulas, or a date or number made ready."""
        bare = np.flatnonzero(self.rows & ~self.texts.any(axis=1))
        if len(self.columns) < 3 or len(bare) in (0, self.rows.sum()):
            return
        numbers = np.transpose([cells.numbers[bare] for cells in self.columns])
        steps = np.diff(numbers, axis=0)
        counts_up = ((steps == 1) | (steps == np.diff(bare)[:, None])).all(axis=0) & (len(bare) > _FEW_ROWS)
        stated = self.values[bare] & (numbers != 0) & ~counts_up
        stated[:, 0] &= self.headings[0].about_effort or self.headings[0].has(Sense.SIZE)
        self.leave(bare[~stated.any(axis=1)].tolist(), UNFILLED)

    def leave_notes(self) -> None:
        """Words where a project would have values: section titles, remarks, sources."""
        if (usual := self.usual_width()) < 2:
            return
        wordy = self.rows & (self.widths <= max(1, usual / 2)) & ~self.values[:, self.numeric].any(axis=1)
        last = np.flatnonzero(self.rows & ~wordy).max(initial=-1)
        for row in np.flatnonzero(wordy)[:_MOST_NOTES].tolist():
            texts = np.flatnonzero(self.forms[row] >= TEXT).tolist()
            # A level that other rows have too makes it a project with gaps. Far to the right and alone, it
            # only continues the row above, as an export's second tag does.
            others = (self.columns[j] for j in texts if not self.numeric[j] and texts[0] < _NAMING_COLUMNS)
            known = any(cells.counts[cells.codes[row]] > 1 for cells in others)
            alone = len(texts) == 1 and (usual > 2 or texts == [0])
            below = self.after_gap[last + 1 : row + 1].any()
            if texts and not known and (alone or self.numeric[texts].any() or below):
                self.leave([row], NOTE)

    def leave_summaries(self) -> None:
        amounts = self.numeric & (2 * (self.forms == DATE).sum(axis=0) < self.values.sum(axis=0))
        amounts &= [not said.just(Sense.ID | Sense.PARENT, Sense.PROJECT) for said in self.headings]
        rows = np.flatnonzero(self.rows)
        columns = self.columns if self.rows.all() else [column.take(rows) for column in self.columns]
        summed = self.summed.take(rows, axis=0)[:, amounts]
        found = rows[summary_rows(columns, amounts, self.headings, summed, self.after_gap[rows])]
        # What has its key in a tracker's export is a ticket, whatever its figures happen to add up to.
        for key in layout_of(self.labels).with_use("name", self.labels)[:1]:
            cells = self.columns[self.labels.index(key)]
            found = found[[not _KEY.fullmatch(cells.text(row)) for row in found.tolist()]]
        self.leave(found.tolist(), SUMMARY)

    def leave_footer(self) -> None:
        """Short rows that stand apart at the end: a rate, the hours of each person, a signature."""
        usual, count = self.usual_width(), len(self.rows)
        total = max((row for row, reason in self.left_out.items() if reason == SUMMARY), default=count)
        # A row with no first cell, where all full rows have one.
        unnamed = (self.forms[:, 0] == BLANK) & (self.forms[self.widths >= usual, 0] != BLANK).all()
        words = (self.widths <= usual / 2) & self.texts.any(axis=1)
        short = (unnamed | words | (np.arange(count) > total)) & (self.widths < min(3, usual))
        last = np.flatnonzero(self.rows & ~short).max(initial=-1)
        if last >= 0 and len(gaps := np.flatnonzero(self.after_gap[last + 1 :])):
            start = last + 1 + gaps[0]
            self.leave([] if self._are_more_tasks(start) else list(range(start, len(self.rows))), NOTE)

    def _are_more_tasks(self, start: int) -> bool:
        """Whether the rows from there on are unplanned work, and not the others' hours by person."""
        for j in (j for j, said in enumerate(self.headings) if said.may_be_spent and self.numeric[j]):
            hours = np.where(self.rows & self.texts.any(axis=1), self.columns[j].numbers, np.nan)
            above, below = (part[part > 0] for part in np.split(hours, [start]))
            small = len(above) and (below <= above.max()).all() and below.sum() < _SHORT * above.sum()
            return bool(small and len(below) >= _FEW_ROWS)
        return False
