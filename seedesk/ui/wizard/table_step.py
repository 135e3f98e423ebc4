"""Step 1: which sheet, which header, and which rows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QWidget

from seedesk.common.messages import message, say
from seedesk.importing.attempt import Attempt
from seedesk.importing.draft import Draft
from seedesk.importing.files.decoding import ENCODINGS
from seedesk.importing.files.delimited import SEPARATORS
from seedesk.importing.tables.table import Table
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT
from seedesk.ui.widgets.basics import STRETCH, column, label, row
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.table_views import TableView
from seedesk.ui.wizard.choices import ValueChoice, titled
from seedesk.ui.wizard.preview import Preview
from seedesk.ui.wizard.question_cards import Questions
from seedesk.ui.wizard.state import ImportState
from seedesk.ui.wizard.time_log_fields import TimeLogFields

_HEADER_ROWS_OFFERED = 100
_FITTED_COLUMNS = 30


class TableStep(QWidget):
    title = "Table"
    advice = "wizard.table.advice"

    def __init__(self, state: ImportState) -> None:
        super().__init__()
        self._state, self._has_stack = state, False
        self.sheet = ValueChoice("Sheet", self._choose_sheet, 18)
        self.header_row = ValueChoice("Header row", lambda number: state.set(header_row=number), 22)
        self.separator = ValueChoice("Separator", lambda mark: state.set(separator=mark), 10)
        self.encoding = ValueChoice("Encoding", lambda name: state.set(encoding=name), 28)
        self._fields = {
            field: titled(field) for field in (self.sheet, self.header_row, self.separator, self.encoding)
        }
        self.preview = Preview(state)
        self.view = TableView("Preview of the sheet")
        self.view.setModel(self.preview)
        self.view.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        space = QShortcut(QKeySequence(Qt.Key.Key_Space), self.view)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self.preview.toggle(self.view.selected_rows()))
        self.empty = EmptyState(say("wizard.reading"))
        self.time_log = TimeLogFields(state)
        self.questions = Questions(state, ("encoding", "header_row", "roll_up", "details_sheet"))
        self.summary = label(look="muted", wrap=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        self.beside = QCheckBox("Also read the cells beside the table")
        self.beside.clicked.connect(lambda on: state.set(beside=on))
        self.only_left_out = QCheckBox("Show only the rows left out")
        self.only_left_out.clicked.connect(self._filter)
        switches = column(STRETCH, self.beside, self.only_left_out, spacing=TIGHT)
        self.setLayout(
            column(
                row(*self._fields.values(), STRETCH, switches, spacing=LARGE),
                self.questions,
                (self.view, 1),
                (self.empty, 1),
                row(self.time_log, (self.summary, 1), spacing=LARGE),
                spacing=MEDIUM,
            )
        )
        for widget in (*self._fields.values(), self.view, self.beside, self.only_left_out, self.time_log):
            widget.hide()

    def show_attempt(self, attempt: Attempt) -> None:
        table = attempt.draft.table if attempt.draft else None
        self._show_fields(attempt, table)
        left_out = len(table.left_out) if table else 0
        self.only_left_out.setVisible(left_out > 0)
        self.beside.setVisible(bool(table and table.beside) or attempt.recipe.beside)
        self.beside.setChecked(attempt.recipe.beside)
        if self.preview.show_draft(attempt.draft, self.only_left_out.isChecked() and left_out > 0) and table:
            self._fit()
        self.view.setVisible(table is not None)
        self.empty.setVisible(table is None)
        self.summary.setText(_found(attempt.draft) if attempt.draft else "")
        self.questions.show_attempt(attempt)
        self.empty.say(say("wizard.table.unread"), attempt.refusal if self.questions.isHidden() else "")
        self.time_log.show_attempt(attempt)
        self.time_log.setVisible(attempt.book is not None)

    def _filter(self) -> None:
        if self._state.attempt:
            self.show_attempt(self._state.attempt)

    def _show_fields(self, attempt: Attempt, table: Table | None) -> None:
        book, recipe = attempt.book, attempt.recipe
        sheets = book.sheets if book else []
        hidden = {name: say("wizard.table.hidden-sheet", name=name) for name in book.hidden} if book else {}
        sheet = attempt.draft.sheet if attempt.draft else recipe.sheet
        is_stack = any(sheets) and sheet == ""
        self._has_stack |= is_stack
        together = {"": say("wizard.table.alike-sheets")} if self._has_stack else {}
        self.sheet.offer(together | {name: hidden.get(name, name) for name in sheets}, sheet)
        encoding = recipe.encoding or (book.encoding if book else "")
        self.encoding.offer(
            {encoding: encoding} | ENCODINGS if encoding not in ENCODINGS else ENCODINGS, encoding
        )
        separator = book.separator if book else recipe.separator
        self.separator.offer(SEPARATORS, separator)
        if table and table.grid.names is None:
            grid, header = table.grid, table.header.row
            offered = {*range(min(len(grid.rows), _HEADER_ROWS_OFFERED)), header or 0}
            starts = {
                int(grid.rows[i]): say(
                    "wizard.table.header-row", row=grid.rows[i], start=grid.mark(i).start[:40]
                )
                for i in sorted(offered)
            }
            self.header_row.offer({0: "No header", **starts}, 0 if header is None else int(grid.rows[header]))
        has_header = bool(table and table.grid.names is None and not is_stack)
        shown = (any(sheets), has_header, separator is not None, bool(encoding))
        for field, visible in zip(self._fields.values(), shown, strict=True):
            field.setVisible(visible)

    def _fit(self) -> None:
        """By the header and the first projects, so that a long title widens nothing."""
        metrics, table = self.view.fontMetrics(), self.preview.table
        assert table
        grid = table.grid
        rows = [*range(table.header.start)[-1:], *table.rows[:12].tolist()]
        self.view.setColumnWidth(0, metrics.horizontalAdvance(str(grid.rows.max(initial=99))) + 52)
        reasons = {"Read as", *map(table.why_left_out, table.left_out)}
        self.view.setColumnWidth(1, max(map(metrics.horizontalAdvance, reasons)) + 32)
        for j, cells in enumerate(grid.columns[:_FITTED_COLUMNS]):
            texts = [table.header.labels[j], *(cells.text(i)[:40] for i in rows)]
            self.view.setColumnWidth(
                j + 2, min(int(1.15 * max(map(metrics.horizontalAdvance, texts))) + 26, 240)
            )

    def _choose_sheet(self, sheet: str) -> None:
        recipe = self._state.recipe
        anew = {"header_row": None, "keep_rows": (), "drop_rows": (), "roll_up": None, "split_by": None}
        details = None if recipe.details_sheet == sheet and not recipe.details else recipe.details_sheet
        self._state.set(sheet=sheet or None, details_sheet=details, **anew)


def _found(draft: Draft) -> str:
    table = draft.table
    columns = message("wizard.table.columns", count=len(table.columns))
    if table.recipe.roll_up and draft.effort:
        sums = message(f"wizard.table.{draft.items}", count=int(draft.records[draft.effort].count()))
        entries = message("wizard.table.entries", count=len(table.rows))
        return say("wizard.table.added-up", rows=entries, columns=columns, sums=sums)
    rows = message(f"wizard.table.{draft.items}", count=len(table.rows))
    key = "wizard.table.found-and-left-out" if table.left_out else "wizard.table.found"
    return say(
        key, rows=rows, columns=columns, left_out=message("wizard.table.rows", count=len(table.left_out))
    )
