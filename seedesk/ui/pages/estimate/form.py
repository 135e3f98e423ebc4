"""The form of the project in hand, made from the history's columns."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QLineEdit, QWidget

from seedesk.common.messages import say
from seedesk.history.columns import Kind, Role
from seedesk.history.history import History
from seedesk.history.size import size_column
from seedesk.plans.items import Item, with_value
from seedesk.ui.pages.estimate.fields import LevelField, NumberField
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT
from seedesk.ui.widgets.basics import STRETCH, button, clear, column, frame, label, row, scrolled
from seedesk.ui.widgets.views import View

_WIDTH = 280


class DriverForm(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.fields: dict[str, NumberField | LevelField] = {}
        self._history: History | None = None
        self._typing: tuple[str, Item, Item] | None = None
        """The field being typed in, and the item before and after that."""
        self.name = QLineEdit()
        self.name.setAccessibleName("Project name")
        self.name.setPlaceholderText("Name")
        self.name.textEdited.connect(self._renamed)
        self.clear_button = button("Clear", self._clear, "quiet")
        self._list = column(spacing=MEDIUM)
        heading = row((label("This project", "heading"), 1), self.clear_button)
        content = column(column(heading, self.name, spacing=SMALL), self._list, STRETCH, spacing=MEDIUM)
        content.setContentsMargins(MEDIUM, SMALL, MEDIUM, LARGE)
        self.setLayout(column(frame(column(scrolled(frame(content)), margin=TIGHT), "card")))
        self.setFixedWidth(_WIDTH)

    def first_stop(self) -> QWidget:
        return next((field.stops[0] for field in self.fields.values()), self.name)

    def depends_on(self) -> tuple[object, ...]:
        return self.session.project.history, self.session.project.item

    def refresh(self) -> None:
        project = self.session.project
        if project.history is not self._history:
            self._build(project.history)
        if self.name.text() != project.item.name:
            self.name.setText(project.item.name)
        for name, field in self.fields.items():
            field.show_value(project.item.values.get(name), project.item.spreads.get(name))

    def _build(self, history: History) -> None:
        for old in self.fields.values():
            old.blockSignals(True)  # one that has the focus reports an edit as it goes
        self._history, self.fields = history, {}
        clear(self._list)
        size = size_column(history) if len(history.table) else history.with_role(Role.OWN_ESTIMATE)
        # Size first, since it matters most, then the other numbers; the estimator's own figure last.
        order = sorted(
            history.inputs, key=lambda c: (c != size, c.role == Role.OWN_ESTIMATE, c.kind != Kind.NUMERIC)
        )
        for driver in order:
            numeric = driver.kind == Kind.NUMERIC
            field = NumberField(driver, history.table[driver.name]) if numeric else LevelField(driver)
            field.edited.connect(partial(self._edited, driver.name))
            if isinstance(field, NumberField):
                field.likely.editingFinished.connect(self._stop_typing)
            self.fields[driver.name] = field
            self._list.addWidget(field)
            if driver is order[0]:
                field.show()  # now: if it is still hidden when a dialog closes, it cannot keep the focus
        if not order:
            advice = say("estimate-page.no-drivers")
            self._list.addWidget(label(advice, "muted", wrap=True))
        stops = [self.name, *(stop for field in self.fields.values() for stop in field.stops)]
        for before, after in pairwise(stops):
            QWidget.setTabOrder(before, after)

    def _edited(self, name: str) -> None:
        project, field = self.session.project, self.fields[name]
        # Keystrokes in one field are one change, or typing 420 would count as growing from 4.
        typing = self._typing and self._typing[0] == name and self._typing[2] is project.item
        before = self._typing[1] if self._typing and typing else project.item
        item = with_value(before, project.history, name, field.value, field.spread)
        self.session.edit(say("plans.undo-change", column=name), merge=True, item=item)
        self._typing = name, before, self.session.project.item

    def _stop_typing(self) -> None:
        self._typing = None

    def _renamed(self, name: str) -> None:
        self.session.edit("rename", merge=True, item=replace(self.session.project.item, name=name))

    def _clear(self) -> None:
        self.session.edit("clear the form", item=Item())
