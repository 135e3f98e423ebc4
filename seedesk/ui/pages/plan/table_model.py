"""A plan as an editable Qt table: the lines that pass the filter, the groups' subtotals, and the total."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt, Signal

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate, Line, Subtotal
from seedesk.estimates.own_figure_in_step import after_edit
from seedesk.history.notices import Notice
from seedesk.plans.items import Item
from seedesk.ui.jobs import JobRunner
from seedesk.ui.pages.plan.cells import (
    ADJUSTMENT,
    FIGURES,
    FIRST_DRIVER,
    KEYS,
    NAME,
    RANGE,
    TOTAL,
    Cells,
    Row,
    TypedCells,
    figure_rank,
)
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import tooltip
from seedesk.ui.widgets.table_views import ALIGNMENT, DISPLAY, NO_PARENT, RIGHT, TOOLTIP, Index
from seedesk.wording.answers import sentences
from seedesk.wording.display import Display

EDIT, _DESCRIPTION = Qt.ItemDataRole.EditRole.value, Qt.ItemDataRole.AccessibleDescriptionRole.value
_MOST_AT_ONCE = 200
"""Cells."""
_LONGEST_UNBROKEN = 10
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class CutLine(NamedTuple):
    lines_above: int
    tag: str
    reason: str


class PlanTable(QAbstractTableModel):
    refused = Signal(str)
    noticed = Signal(list)
    updated = Signal()
    """In place of dataChanged, which would overwrite what is being typed into a cell."""
    typed: TypedCells

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._jobs = session, JobRunner(self)
        self.items: Sequence[Item] = ()
        self.rows: list[Row] = []
        self.lines: list[int] = []
        """The places of the lines on show."""
        self.estimate: Estimate | None = None
        self.sought = ""
        self.accepted = True
        """Whether the last typed cell was."""
        self._width = 0
        self._cuts: list[CutLine] = []
        self._edited: dict[int, Item] = {}
        """By id. They stay on show though they may no longer pass the filter."""
        self._of_item: dict[int, Line] = {}
        self._sums: dict[str, Subtotal] = {}

    @property
    def shown(self) -> Cells:
        return Cells(
            self.typed, self._of_item, self._sums if self.current else {}, len(self.lines) < len(self.items)
        )

    def show_items(self) -> None:
        project = self._session.project
        self.items = project.plan.items
        self.typed = TypedCells(project.history, Display(project.history.unit, project.costing), self.items)
        if self._width != FIRST_DRIVER + len(self.typed.drivers):
            self.beginResetModel()
            self._width = FIRST_DRIVER + len(self.typed.drivers)
            self.endResetModel()
        self._arrange()

    def show_figures(self, estimate: Estimate | None) -> None:
        self.estimate, self._of_item, self._sums = estimate, {}, {}
        if estimate:
            self._of_item = dict(zip(map(id, estimate.plan.items), estimate.lines, strict=True))
            price = estimate.quote.price if estimate.quote else None
            total = Subtotal(TOTAL, estimate.effort.median, estimate.ends, 0, estimate.expected_cost, price)
            self._sums = {each.group: each for each in (*estimate.subtotals, total)}
            if estimate.quote and (adjustment := estimate.quote.adjustment):
                self._sums[ADJUSTMENT] = Subtotal(ADJUSTMENT, 0, (0, 0), 0, None, adjustment)
            self._cuts = _cut_lines(estimate)
        if self._width:
            self._arrange()

    def filter(self, text: str) -> None:
        self.sought, self._edited = text.strip().casefold(), {}
        self._arrange()

    @property
    def current(self) -> Estimate | None:
        """The estimate, if it is of these very lines."""
        return self.estimate if self.estimate and self.estimate.plan.items is self.items else None

    def lines_in(self, rows: Sequence[int]) -> list[int]:
        return [line for row in rows if isinstance(line := self.rows[row], int)]

    def rank(self, line: int, column: int) -> Any:
        if column in FIGURES:
            return figure_rank(self.shown.figures(line), column)
        return self.typed.rank(self.items[line], column)

    def cautions(self, row: Row, column: int) -> list[str]:
        """One that concerns no driver is on the name."""
        if not isinstance(line := self.shown.figures(row), Line) or not line.cautions:
            return []
        places = {driver.name: FIRST_DRIVER + j for j, driver in enumerate(self.typed.drivers)}
        return [each.message for each in line.cautions if places.get(each.column, NAME) == column]

    def past_cut(self, row: Row) -> list[str]:
        """Why the line is below a cut line, if it is."""
        return [cut.reason for cut in self.cuts if isinstance(row, int) and row >= cut.lines_above]

    @property
    def cuts(self) -> list[CutLine]:
        return self._cuts if self.current else []

    def fill(self, cells: Sequence[tuple[int, int, str]]) -> None:
        """Each is a line's place, which may be new, a column and its text. All are set, or none."""
        typed, project, model = self.typed, self._session.project, self._session.model

        def work() -> tuple[list[Item], list[Notice]]:
            items = typed.filled(cells)
            if model and any(column >= FIRST_DRIVER for _, column, _ in cells):
                return after_edit(model, project.saved, project.plan, items)
            return items, []

        def done(result: tuple[list[Item], list[Notice]]) -> None:
            items, notices = result
            if self.items is not typed.items:
                self.refused.emit(say("plan-table.moved-on"))
            else:
                self._edited |= {id(items[line]): items[line] for line, _, _ in cells} if self.sought else {}
                self.accepted = self.set_items(say("plan-table.undo.edit"), items)
            if self.accepted and notices:
                self.noticed.emit(notices)

        self.accepted = False
        work_on(len(cells), self._jobs, work, done, self.refused.emit)

    def set_items(self, label: str, items: Sequence[Item]) -> bool:
        try:
            self._session.edit(label, plan=self._session.project.plan.with_items(items))
        except SeedeskError as error:
            self.refused.emit(str(error))
            return False
        return True

    def text(self, row: Row, column: int, to_edit: bool = False) -> str:
        return self.shown.text(row, column, to_edit)

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return self._width

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_line = index.isValid() and isinstance(self.rows[index.row()], int)
        return _EDITABLE if is_line and index.column() not in FIGURES else _READ_ONLY

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role in (DISPLAY, EDIT):
            return self.text(self.rows[index.row()], index.column(), role == EDIT)
        if role in (TOOLTIP, _DESCRIPTION):
            row, column = self.rows[index.row()], index.column()
            notes = sentences(*self.cautions(row, column), *self.past_cut(row))
            return tooltip(f"{self.text(row, column)}\n{notes}".strip()) if role == TOOLTIP else notes
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < self._width:
            return None
        if role == DISPLAY and section == RANGE and self.estimate:
            return say("display.range", level=self.estimate.level)
        if role == DISPLAY:
            return _in_two_lines(self.typed.title(section))
        if role == TOOLTIP and section < FIRST_DRIVER:
            return tooltip(say(f"plan-table.tips.{KEYS[section]}"))
        return RIGHT if role == ALIGNMENT and self.typed.is_number(section) else None

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        # An editor hands in its text as it is hidden, which must not bring back a line that is gone.
        if self.items is not self._session.project.plan.items:
            return False
        self.fill([(line, index.column(), value) for line in self.lines_in([index.row()])])
        return self.accepted

    def _arrange(self) -> None:
        """The cursor, the selection and any editor stay with their lines."""
        self.lines = [i for i, item in enumerate(self.items) if not self.sought or self._passes(item)]
        rows = _with_sums(self.items, self.lines)
        if ADJUSTMENT in self._sums:
            rows.insert(-1, ADJUSTMENT)
        if rows != self.rows:
            self.layoutAboutToBeChanged.emit()
            held, places = self.persistentIndexList(), {row: i for i, row in enumerate(rows)}
            before, self.rows = self.rows, rows
            moved = [self.index(places.get(before[each.row()], -1), each.column()) for each in held]
            self.changePersistentIndexList(held, moved)
            self.layoutChanged.emit()
        self.updated.emit()

    def _passes(self, item: Item) -> bool:
        texts = [item.name, item.group, *(each for each in item.values.values() if isinstance(each, str))]
        return self.sought in "\n".join(texts).casefold() or id(item) in self._edited


def work_on(
    cells: int,
    jobs: JobRunner,
    work: Callable[[], Any],
    done: Callable[[Any], object],
    refuse: Callable[[str], object],
) -> None:
    """At once for a few cells, so that typing never waits, and in a job for many."""
    if cells > _MOST_AT_ONCE:
        jobs.start(lambda _: work(), done, refuse)
        return
    try:
        done(work())
    except SeedeskError as error:
        refuse(str(error))


def _in_two_lines(title: str) -> str:
    """Broken at the space nearest its middle, so that a column is little wider than its figures."""
    title = " ".join(title.split())
    spaces = [i for i, character in enumerate(title) if character == " "]
    if len(title) <= _LONGEST_UNBROKEN or not spaces:
        return title
    at = min(spaces, key=lambda i: abs(2 * i - len(title)))
    return f"{title[:at]}\n{title[at + 1 :]}"


def _cut_lines(estimate: Estimate) -> list[CutLine]:
    plan, cut, lines = estimate.plan, estimate.cut, []
    if cut.in_budget is not None and plan.budget:
        budget = Display.of(estimate).actual_words(plan.budget)
        lines.append(CutLine(cut.in_budget, budget, say("plan-table.over-budget")))
    if cut.by_deadline is not None and not plan.one_project:  # the parts of one project end together
        day = say("plan-table.by-day", day=plan.schedule.deadline)
        lines.append(CutLine(cut.by_deadline, day, say("plan-table.after-deadline")))
    return lines


def _with_sums(items: Sequence[Item], lines: list[int]) -> list[Row]:
    """A subtotal follows its group. Where groups are mixed, as in a backlog, all subtotals come last.

    A group with a line out of sight has none.
    """
    shown = set(lines)
    unsummed = {TOTAL, *(item.group for i, item in enumerate(items) if i not in shown)}
    runs = [(group, list(run)) for group, run in groupby(lines, lambda i: items[i].group)]
    groups = [group for group, _ in runs if group not in unsummed]
    if len(set(groups)) < len(groups):
        return [*lines, *dict.fromkeys(groups), TOTAL]
    rows: list[Row] = []
    for group, run in runs:
        rows += run if group in unsummed else [*run, group]
    return [*rows, TOTAL]
