"""The plan's lines: their table, its tools, and the ways to add them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from seedesk.common.figures import significant
from seedesk.common.messages import say
from seedesk.history.columns import Items, Role
from seedesk.history.notices import Notice
from seedesk.importing.sources import Pasted, Source
from seedesk.plans.items import Item, with_group
from seedesk.plans.reading import read_lines
from seedesk.ui.imports import SPREADSHEETS
from seedesk.ui.jobs import JobRunner
from seedesk.ui.pages.plan.cells import CHANCE, COST, FIRST_DRIVER, GROUP, MONEY, NAME, OWN, PRICE, RISK
from seedesk.ui.pages.plan.table_edits import TableEdits
from seedesk.ui.pages.plan.table_model import PlanTable
from seedesk.ui.pages.plan.table_view import PlanTableView
from seedesk.ui.pages.plan.total_card import relate
from seedesk.ui.session import Session
from seedesk.ui.theme import SMALL
from seedesk.ui.widgets.basics import button, column, label, menu_button, row
from seedesk.ui.widgets.checked_fields import CheckedNumber
from seedesk.ui.widgets.dialogs import choose_file
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.views import View
from seedesk.wording.bids import cut_sentences

_LINES_TO_FILTER = 12
"""From this many, the filter is on show."""


class LinesTab(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.messages = Banner(most=1)
        """About the last edit or import. The page places it, since an empty plan must show it too."""
        self.cells = PlanTable(session)
        self.table, self.search, self.fits = (
            PlanTableView(self.cells),
            QLineEdit(),
            label("", "small", wrap=True),
        )
        self.budget = CheckedNumber("Budget to fit in", self._set_budget, 72)
        self.budget.setFocusProxy(self.budget.editor)
        self._reading, self._document = JobRunner(self), session.document
        self.edits = TableEdits(self.table, self.add_pasted, session.announced.emit)
        self.cells.refused.connect(self._refuse)
        self.cells.noticed.connect(lambda notices: self._tell(notices, "info"))
        self.cells.updated.connect(self._show_columns)
        self.table.horizontalHeader().sectionClicked.connect(self.edits.sort)
        self.search.setAccessibleName("Filter the lines")
        self.search.setPlaceholderText("Filter")
        self.search.setFixedWidth(150)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.table.setFocus)
        QShortcut(
            QKeySequence("Esc"), self.search, self.search.clear, context=Qt.ShortcutContext.WidgetShortcut
        )
        kinds: dict[str, Callable[[], object]] = {
            "Line": self._add_new,
            "Own hours": lambda: self._add_new(OWN),
            "Money": lambda: self._add_new(MONEY),
            "Risk": lambda: self._add_new(CHANCE, OWN, chance=0.5),
        }
        self.remove, more = button("Remove", self.edits.remove, "quiet"), menu_button("More", {}, "quiet")
        self.remove.setEnabled(False)
        self.table.selectionModel().selectionChanged.connect(
            lambda: self.remove.setEnabled(bool(self.table.selected_lines()))
        )
        self._fill_menu(more.menu())
        self.parts = more.menu().addAction("The lines are parts of one project")
        self.parts.setCheckable(True)
        self.parts.triggered.connect(lambda ticked: relate(session, ticked))
        self.fold = button("", self._fold, "quiet")
        self._unfolded = False
        self._wanted: set[int] = set()
        """The columns that are in use, or were. They stay, so that none goes while the user types."""
        adding = menu_button("Add", kinds), self.adding_buttons()[1]
        tools = row(*adding, self.remove, more, self.budget, (self.fits, 1), self.fold, self.search)
        self.setLayout(column(tools, (self.table, 1), margin=SMALL))
        for each in self.findChildren(QPushButton):
            each.pressed.connect(self.table.finish_typing)

    def adding_buttons(self, look: str = "") -> list[QPushButton]:
        sources: dict[str, Callable[[], object]] = {
            "A spreadsheet…": lambda: choose_file(
                self, "Add lines from a spreadsheet", SPREADSHEETS, self.read
            ),
            "Pasted cells, with their headings": self.add_pasted,
            "The Estimate page": lambda: self.add([self.session.project.item]),
            "The history’s open rows": lambda: self.read(self.session.project.history.backlog),
        }
        return [button("Add a line", self._add_new, look), menu_button("Add from", sources)]

    def _fill_menu(self, menu: QMenu) -> None:
        """Its commands are the table's shortcuts and context menu too."""
        commands: list[tuple[str, Callable[[], object], list[str]]] = [
            ("Add a line", self._add_new, ["Ctrl+Return", "Ins"]),
            ("Duplicate", self._duplicate, ["Ctrl+D"]),
            ("Copy", self.edits.copy, ["Ctrl+C"]),
            ("Paste", self.edits.paste, ["Ctrl+V"]),
            ("Clear", self.edits.clear, ["Del", "Backspace"]),
            ("Remove", self.edits.remove, ["Ctrl+-"]),
            ("Move up", partial(self.edits.move, -1), ["Alt+Up"]),
            ("Move down", partial(self.edits.move, 1), ["Alt+Down"]),
            ("Sort by this column", lambda: self.edits.sort(self.table.currentIndex().column()), []),
            ("Filter", lambda: _ask(self.search), ["Ctrl+F"]),
            ("Fit in a budget", lambda: _ask(self.budget), []),
        ]
        for text, run, keys in commands:
            action = menu.addAction(text, run)
            action.setShortcuts([*map(QKeySequence, keys)])
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            if text in ("Duplicate", "Remove", "Move down"):
                menu.addSeparator()
        self.table.addActions(menu.actions())
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        menu.addSeparator()

    def depends_on(self) -> tuple[object, ...]:
        project = self.session.project
        return (
            project.plan.items,
            project.plan.one_project,
            project.plan.budget,
            project.history,
            project.costing,
        )

    def refresh(self) -> None:
        self.messages.tell([])
        if self._document is not self.session.document:
            self._document = self.session.document
            self.search.clear()
            self._wanted, self._unfolded = set(), False
        project = self.session.project
        self.parts.setVisible(
            project.history.items == Items.PROJECTS and project.plan.one_project is not None
        )
        self.parts.setChecked(bool(project.plan.one_project))
        self.cells.show_items()
        self.search.setVisible(len(self.cells.items) >= _LINES_TO_FILTER or bool(self.search.text()))
        display, budget = self.cells.typed.display, project.plan.budget
        self.budget.title.setText(display.titled("Fit in"))
        self.budget.show_value(budget and significant(display.shown(budget), 7))
        self.budget.setVisible(budget is not None or self.budget.hasFocus())

    def add(self, items: Sequence[Item], at: int | None = None) -> bool:
        """At the end, unless a place is given."""
        self.cells.show_items()  # while the plan is empty, this view is hidden and lags behind
        before, typed = self.cells.items, self.cells.typed
        at = len(before) if at is None else at
        # Each becomes an object of its own, which is how its figures are found.
        added = [with_group(item, typed.history, typed.text(item, GROUP)) for item in items]
        if not self.cells.set_items(
            say("plan-table.undo.add", count=len(added)), [*before[:at], *added, *before[at:]]
        ):
            return False
        self.show_line(at)
        return True

    def show_line(self, place: int) -> None:
        self.search.clear()
        self.cells.show_items()
        self.table.select_lines([place], NAME)
        self.table.setFocus()

    def read(self, source: Source) -> None:
        document, project = self.session.document, self.session.project
        if isinstance(source, Path):
            self.session.read_files.add(source)

        def done(result: tuple[Sequence[Item], list[Notice]]) -> None:
            if self.session.document is document and self.add(result[0]):
                self._tell(result[1], "info")

        self._reading.start(lambda _: read_lines(source, project.history, project.recipe), done, self._refuse)

    def add_pasted(self) -> None:
        self.read(Pasted(QGuiApplication.clipboard().text()))

    def _add_new(self, *columns: int, chance: float = 1.0) -> None:
        self._wanted |= {*columns}
        if self.add([Item(chance=chance)]):
            self.table.edit(self.table.currentIndex())

    def _duplicate(self) -> None:
        if lines := self.table.selected_lines():
            self.add([self.cells.items[line] for line in lines], lines[-1] + 1)

    def _set_budget(self, number: float | None) -> None:
        plan = replace(self.session.project.plan, budget=number and self.cells.typed.display.typed(number))
        self.session.edit(say("plan-table.undo.budget"), merge=True, plan=plan)

    def _filter(self, text: str) -> None:
        self.table.selectionModel().clear()
        self.cells.filter(text)
        self.table.scrollToTop()

    def _show_columns(self) -> None:
        """Those that no line uses are folded away, and so are drivers that have no room."""
        table, used, drivers = (
            self.table,
            self.cells.typed.in_use,
            {*range(FIRST_DRIVER, self.cells.columnCount())},
        )
        lines = self.cells.estimate.lines if self.cells.estimate else ()
        costed, priced = any(line.cost for line in lines), any(line.price for line in lines)
        # A first line needs somewhere to type.
        self._wanted = (
            self._wanted | used | (set() if used & drivers else drivers) if self.cells.items else set()
        )
        foldable = {GROUP, CHANCE, OWN, MONEY, *drivers, *([COST] if costed and priced else [])}
        hidden = set() if self._unfolded else foldable - self._wanted
        # The parts of one project share its risk by their sizes, which their medians show already.
        absent = {COST: not costed, PRICE: not priced, RISK: self.session.project.plan.one_project}
        for j in range(self.cells.columnCount()):
            table.setColumnHidden(j, j in hidden or bool(absent.get(j)))
        table.fit_columns()
        spare = set() if self._unfolded else drivers - hidden - self._needed_drivers()
        table.fold_to_fit(sorted(spare), self.width() - 2 * SMALL)
        folded = len(hidden) + len(table.folded)
        self.fold.setText(
            say("plan-table.more-columns" if folded else "plan-table.fewer-columns", count=folded)
        )
        self.fold.setVisible(bool(folded) or self._unfolded)
        self.fits.setText(
            (self.cells.estimate and cut_sentences(self.cells.estimate)) or say("plan-table.hint")
        )

    def _needed_drivers(self) -> set[int]:
        """The size, the own estimate, and any with a caution on a line's value."""
        model, lines = self.session.model, self.cells.estimate.lines if self.cells.estimate else ()
        names = {each.column for line in lines for each in line.cautions if each.code != "missing-driver"}
        return {
            j
            for j, driver in enumerate(self.cells.typed.drivers, FIRST_DRIVER)
            if driver.name in names or driver.role == Role.OWN_ESTIMATE or (model and driver == model.size)
        }

    def _fold(self) -> None:
        self._unfolded, self._wanted = not self._unfolded, set()
        self._show_columns()

    def resizeEvent(self, event: QEvent) -> None:
        if self.cells.items:
            self._show_columns()

    def _refuse(self, message: str) -> None:
        self._tell([Notice.worded("refused", message)], "danger")

    def _tell(self, notices: list[Notice], look: str) -> None:
        self.messages.tell(notices, look, ("Dismiss", lambda: self.messages.tell([])))


def _ask(field: QWidget) -> None:
    field.show()
    field.setFocus()
