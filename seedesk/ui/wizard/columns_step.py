"""Step 2: each column's role and kind."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QHeaderView, QWidget

from seedesk.common.words import count
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.notices import Notice
from seedesk.importing.attempt import Attempt
from seedesk.importing.recipe import SINGLE_ROLES
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, button, card, column, frame, label, row
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.table_views import TableView
from seedesk.ui.wizard.choices import KINDS, ROLES, ValueChoice, titled
from seedesk.ui.wizard.column_list import KIND, NAME, ROLE, SPREAD, VALUES, ColumnList, Histograms
from seedesk.ui.wizard.level_list import LevelList
from seedesk.ui.wizard.state import ImportState

_MEANINGS = {
    Role.DRIVER: "Known before a project starts, and used to estimate it.",
    Role.EFFORT: "The work that each project took, which is what gets estimated.",
    Role.OWN_ESTIMATE: "Your estimate from before the work began.",
    Role.GROUP: "The project, epic or release that a row belongs to.",
    Role.NAME: "Tells the projects apart. Rows with the same name count as one project.",
    Role.TITLE: "Describes a row in words, beside its name.",
    Role.STATUS: "Tells finished work from open and cancelled work.",
    Role.START: "When the work began. With its end, this gives the duration.",
    Role.DATE: "Puts the projects in order of time.",
    Role.DURATION: "How long each project took, for estimating the duration.",
    Role.AFTERWARDS: "Not known until a project is over, so it drives no estimate.",
    Role.IGNORED: "Kept in the history, and not used.",
}

_ROWS_IN_VIEW = 12


class ColumnsStep(QWidget):
    title = "Columns"
    advice = (
        "Drivers are what you know before a project starts. Select several columns to change them at once."
    )

    def __init__(self, state: ImportState) -> None:
        super().__init__()
        self._state = state
        self.effort = ValueChoice("Effort column", self._choose_effort, 24)
        self.effort.setPlaceholderText("Choose…")
        self.summary, self.banner = label(look="muted"), Banner()
        self.columns = ColumnList(self)
        self.view = TableView("Columns")
        self.view.setModel(self.columns)
        self.view.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.view.setItemDelegateForColumn(SPREAD, Histograms(self.columns))
        self.view.horizontalHeader().setSectionResizeMode(VALUES, QHeaderView.ResizeMode.Stretch)
        self.view.selectionModel().selectionChanged.connect(self._show_selected)
        top = row(label("Effort column", "strong"), self.effort, STRETCH, self.summary, spacing=MEDIUM)
        body = row((self.view, 1), self._panel(), spacing=MEDIUM)
        self.setLayout(column(top, self.banner, (body, 1), spacing=MEDIUM))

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
            column(
                label("Lowest first. Drag, or press Alt+↑ or ↓.", "small"), self.levels, moves, spacing=TIGHT
            )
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
        other = self.columns.show_attempt(attempt)
        columns = self.columns.columns
        effort = next((each.name for each in columns if each.role == Role.EFFORT), None)
        self.effort.offer({each.name: each.name for each in columns if each.kind == Kind.NUMERIC}, effort)
        open_effort = (
            [q.cause for q in attempt.draft.questions if q.option == "effort"]
            if attempt.draft
            else [attempt.refusal]
        )
        advice = " Choose the column with the work that each project took." * (self.effort.count() > 0)
        self.banner.tell([Notice("choose-effort", cause + advice) for cause in open_effort])
        late = sum(each.role == Role.AFTERWARDS for each in columns)
        drivers = count(sum(each.is_input for each in columns), "driver")
        self.summary.setText(drivers + (f"; {late:,} left out as known only afterwards" if late else ""))
        if other and columns:
            self._fit()
            # The reason for leaving a column out is what most needs seeing, if its row is in view.
            near = columns[:_ROWS_IN_VIEW]
            self.view.selectRow(next((i for i, each in enumerate(near) if each.role == Role.AFTERWARDS), 0))
            self.view.scrollToTop()
        self._show_selected()

    def _fit(self) -> None:
        width = self.view.fontMetrics().horizontalAdvance
        names = max(width(each.name[:40]) for each in self.columns.columns[:200])
        self.view.setColumnWidth(NAME, min(max(int(names * 1.15) + 24, 110), 220))
        self.view.setColumnWidth(ROLE, width(ROLES[Role.AFTERWARDS]) + 24)
        self.view.setColumnWidth(KIND, width(f"{KINDS[Kind.CATEGORICAL]}, a guess") + 24)
        self.view.setColumnWidth(SPREAD, 88)

    def _selected(self) -> list[Column]:
        return [self.columns.columns[row] for row in self.view.selected_rows()]

    def _show_selected(self) -> None:
        chosen = self._selected()
        self._panel_card.setEnabled(bool(chosen))
        roles, kinds = {each.role for each in chosen}, {each.kind for each in chosen}
        role, kind = (next(iter(seen)) if len(seen) == 1 else None for seen in (roles, kinds))
        self.name.setText(chosen[0].name if len(chosen) == 1 else count(len(chosen), "column"))
        reasons = {str(each.reason or _MEANINGS[each.role]) for each in chosen}
        self.reason.setText(reasons.pop() if len(reasons) == 1 else "A change applies to all of them.")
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

    def _choose_effort(self, name: str) -> None:
        self._state.choose(self._state.recipe.with_role(name, Role.EFFORT))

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
