"""Step 2: each column's role and kind."""

from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QWidget

from seedesk.common.messages import message, say
from seedesk.history.columns import Column, Kind, Role
from seedesk.importing.attempt import Attempt
from seedesk.importing.grids.cells import NUMBER, QUANTITY
from seedesk.importing.recipe import SINGLE_ROLES
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, button, card, clear, column, frame, label, row
from seedesk.ui.widgets.table_views import TableView
from seedesk.ui.wizard.choices import KINDS, ROLES, ValueChoice, titled
from seedesk.ui.wizard.column_list import KIND, NAME, ROLE, SPREAD, VALUES, ColumnList, Histograms
from seedesk.ui.wizard.level_list import LevelList
from seedesk.ui.wizard.state import ImportState

_ROWS_IN_VIEW, _MOST_OFFERED, _LONGEST_NAME = 12, 3, 28


class ColumnsStep(QWidget):
    title = "Columns"
    advice = "wizard.columns.advice"

    def __init__(self, state: ImportState) -> None:
        super().__init__()
        self._state = state
        self.effort = ValueChoice("Effort column", partial(state.answer, "effort"), 24)
        self.effort.setPlaceholderText("Choose…")
        self.summary, self._cause, self._offers = label(look="muted"), label(wrap=True), row()
        self._question = frame(column(self._cause, self._offers, margin=MEDIUM), "warning")
        self.search, self.show_empty = QLineEdit(), QCheckBox()
        self.search.setAccessibleName("Search the columns")
        self.search.setPlaceholderText("Search the columns")
        self.search.setClearButtonEnabled(True)
        self.search.setFixedWidth(220)
        self.search.textChanged.connect(self._narrow)
        self.show_empty.toggled.connect(self._narrow)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Find), self).activated.connect(self.search.setFocus)
        self.columns = ColumnList(self)
        self.view = TableView("Columns")
        self.view.setModel(self.columns)
        self.view.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.view.setItemDelegateForColumn(SPREAD, Histograms(self.columns))
        self.view.horizontalHeader().setSectionResizeMode(VALUES, QHeaderView.ResizeMode.Stretch)
        self.view.selectionModel().selectionChanged.connect(self._show_selected)
        effort = (label("Effort column", "strong"), self.effort, self.summary)
        top = row(*effort, STRETCH, self.show_empty, self.search, spacing=MEDIUM)
        body = row((self.view, 1), self._panel(), spacing=MEDIUM)
        self.setLayout(column(top, self._question, (body, 1), spacing=MEDIUM))

    def _panel(self) -> QWidget:
        self.name, self.reason = ShortLabel(look="heading"), label(look="muted", wrap=True)
        self.role = ValueChoice("Role", self._choose_role)
        self.kind = ValueChoice("Kind", self._choose_kind)
        for field in (self.role, self.kind):
            field.setPlaceholderText("Mixed")
        self.overrule = button("Use as a driver anyway", lambda: self._choose_role(Role.DRIVER))
        self.several = QCheckBox("A cell can list several values")
        self.several.clicked.connect(lambda on: self._change(kind=Kind.CATEGORICAL, multi_valued=on))
        self.levels = LevelList()
        self.levels.reordered.connect(
            lambda: self._change(kind=Kind.ORDINAL, levels=tuple(self.levels.levels))
        )
        moves = row(
            button("Up", lambda: self.levels.shift(-1), "quiet"),
            button("Down", lambda: self.levels.shift(1), "quiet"),
            STRETCH,
            button("Reverse", self.levels.reverse, "quiet"),
            spacing=0,
        )
        self._order = frame(
            column(label(say("wizard.level-order"), "small"), self.levels, moves, spacing=TIGHT)
        )
        self._panel_card = card(
            self.name,
            self.reason,
            self.overrule,
            titled(self.role),
            titled(self.kind),
            self.several,
            (self._order, 100),
            STRETCH,
        )
        self._panel_card.setFixedWidth(self.fontMetrics().averageCharWidth() * 36 + 2 * LARGE)
        return self._panel_card

    def show_attempt(self, attempt: Attempt) -> None:
        other, draft = self.columns.show_attempt(attempt), attempt.draft
        every, shown = draft.columns if draft else [], self.columns.columns
        self.effort.offer({name: name for name in _could_be_effort(attempt)}, draft.effort if draft else None)
        self._ask_for_effort(attempt)
        late = sum(each.role == Role.AFTERWARDS for each in every)
        drivers = message("wizard.columns.drivers", count=sum(each.is_input for each in every))
        self.summary.setText(
            say("wizard.columns.drivers-and-late", drivers=drivers, late=late) if late else str(drivers)
        )
        self.show_empty.setText(say("wizard.columns.empty", count=len(self.columns.empty)))
        self.show_empty.setVisible(bool(self.columns.empty))
        if other and shown:
            self._fit(every)
            # The reason for leaving a column out is what most needs seeing, if its row is in view.
            near = shown[:_ROWS_IN_VIEW]
            self.view.selectRow(next((i for i, each in enumerate(near) if each.role == Role.AFTERWARDS), 0))
            self.view.scrollToTop()
        self._show_selected()

    def _ask_for_effort(self, attempt: Attempt) -> None:
        """With a button for each of the likeliest answers, such as a cost where the hours are blank."""
        asked = [*(attempt.draft.questions if attempt.draft else ()), attempt.question]
        question = next((each for each in asked if each and each.option in ("effort", "header_row")), None)
        cause = question.cause if question else attempt.refusal
        answers = question.answers if question and question.option == "effort" else ()
        self._cause.setText(
            say("wizard.columns.choose-effort", cause=cause)
            if answers and not any(dict(answers).values())
            else cause
        )
        self._question.setVisible(bool(question or not attempt.draft))
        clear(self._offers)
        if len(answers) > _MOST_OFFERED:  # then only the first, where it is the effort on show
            answers = answers[:1] if attempt.draft and attempt.draft.effort else ()
        for name, reading in answers:
            key = "wizard.columns.estimate-it-as" if reading else "wizard.columns.estimate-it"
            text = say(key, name=name[:_LONGEST_NAME], reading=reading)
            self._offers.addWidget(button(text, partial(self._state.answer, "effort", name)))
        self._offers.addStretch(1)

    def _narrow(self) -> None:
        self.columns.narrow(self.search.text(), self.show_empty.isChecked())
        if not self.view.selected_rows():
            self.view.selectRow(0)
        self._show_selected()

    def _fit(self, columns: list[Column]) -> None:
        width = self.view.fontMetrics().horizontalAdvance
        names = max(width(each.name[:40]) for each in columns[:200])
        self.view.setColumnWidth(NAME, min(max(int(names * 1.15) + 24, 110), 230))
        self.view.setColumnWidth(ROLE, width(ROLES[Role.AFTERWARDS]) + 24)
        longest = KINDS[Kind.CATEGORICAL]
        if any(each.kind_guessed for each in columns):
            longest = say("wizard.columns.guess", kind=longest)
        self.view.setColumnWidth(KIND, width(longest) + 24)
        self.view.setColumnWidth(SPREAD, 88)

    def _selected(self) -> list[Column]:
        return [self.columns.columns[row] for row in self.view.selected_rows()]

    def _show_selected(self) -> None:
        chosen = self._selected()
        self._panel_card.setEnabled(bool(chosen))
        roles, kinds = {each.role for each in chosen}, {each.kind for each in chosen}
        role, kind = (next(iter(seen)) if len(seen) == 1 else None for seen in (roles, kinds))
        self.name.setText(
            chosen[0].name if len(chosen) == 1 else say("wizard.columns.selected", count=len(chosen))
        )
        reasons = {str(each.reason or message(f"wizard.meaning.{each.role}")) for each in chosen}
        self.reason.setText(
            reasons.pop() if len(reasons) == 1 else say("wizard.columns.several") if chosen else ""
        )
        if not self.columns.columns and self.search.text():
            self.reason.setText(say("wizard.columns.no-match"))
        offered = {
            each: words for each, words in ROLES.items() if len(chosen) == 1 or each not in SINGLE_ROLES
        }
        if Kind.DATE in kinds:
            del offered[Role.DRIVER]
        self.role.offer(offered, role)
        self.kind.offer(KINDS, kind)
        self.overrule.setVisible(role == Role.AFTERWARDS and Role.DRIVER in offered)
        self.several.setVisible(kind == Kind.CATEGORICAL)
        self.several.setChecked(all(each.multi_valued for each in chosen))
        one_scale = kind == Kind.ORDINAL and len({frozenset(each.levels) for each in chosen}) == 1
        self._order.setVisible(one_scale)
        if one_scale:
            self.levels.show_levels(chosen[0].levels)

    def _choose_role(self, role: Role) -> None:
        recipe = self._state.recipe
        for each in self._selected():
            recipe = recipe.with_role(each.name, role)
        self._state.choose(recipe)

    def _choose_kind(self, kind: Kind) -> None:
        recipe = self._state.recipe
        for each in self._selected():
            recipe = recipe.with_kind(each.name, kind)
        self._state.choose(recipe)

    def _change(self, **changes: Any) -> None:
        recipe = self._state.recipe
        for each in self._selected():
            recipe = recipe.with_column(each.name, **changes)
        self._state.choose(recipe)


def _could_be_effort(attempt: Attempt) -> list[str]:
    """Of a time log, only its own columns, and not what was made of them."""
    draft = attempt.draft
    if draft is None:
        return []
    numeric = [each.name for each in draft.columns if each.kind == Kind.NUMERIC]
    if not draft.table.recipe.roll_up:
        return numeric
    amounts = {name: cells.tally[NUMBER] + cells.tally[QUANTITY] for name, cells in draft.table.cells.items()}
    return [
        name for name, count in amounts.items() if 2 * count > len(draft.table.rows) or name == draft.effort
    ]
