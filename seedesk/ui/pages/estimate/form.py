"""The form of the work in hand: the drivers that matter first, and the rest folded away."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QLineEdit, QWidget

from seedesk.common.messages import say
from seedesk.estimates.sensitivity import weightiest_first
from seedesk.history.columns import Role
from seedesk.history.history import History
from seedesk.history.size import size_column
from seedesk.models.model import Model
from seedesk.plans.items import Item, with_value
from seedesk.ui.jobs import JobRunner, next_turn
from seedesk.ui.pages.estimate.fields import Field, NumberField, field_for
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, SMALL, TIGHT
from seedesk.ui.widgets.basics import STRETCH, button, clear, column, frame, label, row, scrolled
from seedesk.ui.widgets.views import View

_WIDTH = 280
_IN_VIEW = 7
"""So many fields fit a window 720 pixels high, above the button that unfolds the rest."""
_BUILT_AT_ONCE = 6
"""More fields in one go would stall the window."""


class DriverForm(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.fields: dict[str, Field] = {}
        """Each is built when it first comes into view."""
        self._history: History | None = None
        self._leading: list[str] = []
        """The size, the own estimate and the group, which stand first whatever their effect."""
        self._order: list[str] = []
        self._kept: set[str] = set()
        """Fields that stay in view though the form is folded, since they have or have had a value."""
        self._ranked_by: Model | None = None
        self._ranked, self._ranking = False, JobRunner(self)
        self._typing: tuple[str, Item, Item] | None = None
        """The field being typed in, and the item before and after that."""
        self.title, self.name = label("", "heading"), QLineEdit()
        self.name.setAccessibleName("Project name")
        self.name.setPlaceholderText("Name")
        self.name.textEdited.connect(self._renamed)
        self.clear_button = button("Clear", self._clear, "quiet")
        self._list, self._note = column(spacing=MEDIUM), label("", "small", wrap=True)
        self.more = button("", self._fold, "quiet")
        self.more.setCheckable(True)
        self._choose = button("Change columns…", partial(session.command_wanted.emit, "columns"))
        top = column(row((self.title, 1), self.clear_button), self.name, spacing=SMALL)
        bottom = column(row(self.more, STRETCH), self._note, self._choose, spacing=TIGHT)
        content = column(top, self._list, bottom, STRETCH, spacing=MEDIUM)
        content.setContentsMargins(MEDIUM, SMALL, MEDIUM, SMALL)
        self._area = scrolled(frame(content))
        self.setLayout(column(frame(column(self._area, margin=TIGHT), "card")))
        self.setFixedWidth(_WIDTH)

    def first_stop(self) -> QWidget:
        return self.fields[self._leading[0]].stops[0] if self._leading and self.fields else self.name

    def seek(self, name: str) -> None:
        if name in self._order:
            field = self._field(name)
            self._kept.add(name)
            self._arrange()
            field.stops[0].setFocus()
            self._area.ensureWidgetVisible(field)

    def mark_stale(self, names: Collection[str]) -> None:
        for name, field in self.fields.items():
            if isinstance(field, NumberField):
                field.stale.setVisible(name in names)

    def depends_on(self) -> tuple[object, ...]:
        return self.session.project.history, self.session.project.item, self.session.model

    def refresh(self) -> None:
        project, model = self.session.project, self.session.model
        if project.history is not self._history:
            self._begin(project.history)
        if model and model is not self._ranked_by:
            self._ranked_by = model
            self._ranking.start(lambda _: weightiest_first(model), self._rank, lambda _: self._rank([]))
        if self.name.text() != project.item.name:
            self.name.setText(project.item.name)
        self._kept |= set(project.item.values)
        self._arrange()

    def _begin(self, history: History) -> None:
        self._ranking.cancel()
        self._ranked, self._ranked_by = False, None
        for old in self.fields.values():
            old.blockSignals(True)  # one that has the focus reports an edit as it goes
        clear(self._list)
        self._history, self.fields, self._kept = history, {}, set()
        self.more.setChecked(False)
        self._area.verticalScrollBar().setValue(0)
        size = size_column(history) if len(history.table) else None
        leading = (size, history.with_role(Role.OWN_ESTIMATE), history.with_role(Role.GROUP))
        self._leading = list(dict.fromkeys(each.name for each in leading if each))
        self._order = list(dict.fromkeys([*self._leading, *(each.name for each in history.inputs)]))
        self.title.setText(say(f"estimate-page.this.{history.items}"))
        self._note.setText(say("estimate-page.blanks" if self._order else "estimate-page.no-drivers"))
        self._note.setVisible(len(self._order) != 1)
        self._choose.setVisible(not self._order)

    def _rank(self, weightiest: list[str]) -> None:
        if self.session.model is self._ranked_by:
            self._order, self._ranked = list(dict.fromkeys([*self._leading, *weightiest, *self._order])), True
            self._arrange()

    def _fold(self) -> None:
        self._kept = set(self.session.project.item.values)
        self._arrange()

    def _arrange(self) -> None:
        """Show the fields that belong in view, in order, each with its value."""
        item, unfolded = self.session.project.item, self.more.isChecked()
        # Until they are ranked the drivers stay folded, so that none moves under the pointer.
        in_view = _IN_VIEW if self._ranked else len(self._leading)
        folded = set(self._order[in_view:]) - (self._kept if self._ranked else set())
        wanted = [name for name in self._order if unfolded or name not in folded]
        if later := [name for name in wanted if name not in self.fields][_BUILT_AT_ONCE:]:
            next_turn(self, self._arrange)
        shown = {name: self._field(name) for name in wanted if name not in later}
        for name, field in shown.items():
            field.show_value(item.values.get(name), item.spreads.get(name))
        self.more.setText("Fewer drivers" if unfolded else say("estimate-page.more", count=len(folded)))
        self.more.setVisible(unfolded or bool(folded))
        if [self._list.indexOf(field) for field in shown.values()] == list(range(self._list.count())):
            return
        for name in self.fields.keys() - shown:
            self._list.removeWidget(self.fields[name])
            self.fields[name].hide()
        for place, field in enumerate(shown.values()):
            if self._list.indexOf(field) != place:
                self._list.insertWidget(place, field)
                field.show()  # now: if it is still hidden when a dialog closes, it cannot keep the focus
        stops = [self.name, *(stop for field in shown.values() for stop in field.stops), self.more]
        for before, after in pairwise(stops):
            QWidget.setTabOrder(before, after)

    def _field(self, name: str) -> Field:
        if name not in self.fields:
            assert self._history
            field = self.fields[name] = field_for(self._history.column(name), self._history)
            field.edited.connect(partial(self._edited, name))
            if isinstance(field, NumberField):
                field.likely.editingFinished.connect(self._stop_typing)
        return self.fields[name]

    def _edited(self, name: str) -> None:
        project = self.session.project
        # Keystrokes in one field are one change, or typing 420 would count as growing from 4.
        typing = self._typing and self._typing[0] == name and self._typing[2] is project.item
        before = self._typing[1] if self._typing and typing else project.item
        item = with_value(before, project.history, name, *self.fields[name].entry)
        self.session.edit(say("plans.undo-change", column=name), merge=True, item=item)
        self._typing = name, before, self.session.project.item

    def _stop_typing(self) -> None:
        self._typing = None

    def _renamed(self, name: str) -> None:
        self.session.edit("rename", merge=True, item=replace(self.session.project.item, name=name))

    def _clear(self) -> None:
        self.session.edit("clear the form", item=Item())
