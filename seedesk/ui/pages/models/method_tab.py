"""The Method tab: the list of methods, and the settings of the chosen one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.learners.method_settings import Setting
from seedesk.learners.registry import BASELINE_NAMES, DEFAULT_METHOD, METHOD_NAMES, method_named
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM
from seedesk.ui.widgets.basics import (
    STRETCH,
    Choice,
    button,
    card,
    clear,
    column,
    frame,
    label,
    row,
    scrolled,
)
from seedesk.ui.widgets.checked_fields import Checked
from seedesk.ui.widgets.inputs import number_to_edit, typed_number
from seedesk.ui.widgets.views import View

_WORDS = {
    "auto": "Pick from my history",
    "unlimited": "No limit",
    "rbf": "Smooth curve (RBF)",
    "linear": "Straight line (linear)",
}
_FIELD_WIDTH = 320


def _text(value: Any) -> str:
    return number_to_edit(value) if isinstance(value, int | float) else _WORDS.get(value, value)


class SettingField(Checked):
    """A list of a setting's default and its words. If it takes a number, that is typed into it."""

    def __init__(self, setting: Setting, chosen: Callable[[str, Any], object]) -> None:
        """`chosen` gets the setting's name and its value, or None for the default."""
        super().__init__(setting.label, Choice(setting.label), lambda: chosen(setting.name, self._value()))
        self._setting = setting
        self._default = "From your history" if setting.default is None else _text(setting.default)
        self._listed = {self._default: None} | {_text(word): word for word in setting.words}
        self.editor.setFixedWidth(_FIELD_WIDTH)
        self.line.addStretch()
        self.editor.addItems(list(self._listed))
        self.editor.activated.connect(self.commit)
        if setting.low < setting.high:
            self.editor.setEditable(True)
            self.editor.setInsertPolicy(Choice.InsertPolicy.NoInsert)
            self.editor.setCompleter(None)
            self.editor.lineEdit().setPlaceholderText(self._default)
            self.editor.lineEdit().editingFinished.connect(self.commit)

    def show_value(self, value: Any) -> None:
        self.say("")
        with suppress(SeedeskError):  # the page's banner reports a wrong value in a project file
            value = self._setting.checked(value)
        self.editor.setCurrentIndex(max(self.editor.findText(_text(value) or ""), 0))
        self.editor.setEditText(_text(value) or "")

    def _value(self) -> Any:
        setting, text = self._setting, self.editor.currentText().strip() or self._default
        try:
            value = self._listed[text] if text in self._listed else setting.checked(typed_number(text))
        except SeedeskError:
            raise SeedeskError(say("models-page.method.not-used", numbers=setting.numbers)) from None
        return None if value == setting.default else value


class MethodPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.fields: dict[str, SettingField] = {}
        self._shown = ""
        self.method = Choice("Method")
        self.method.setFixedWidth(_FIELD_WIDTH)
        for name in dict.fromkeys([DEFAULT_METHOD, *METHOD_NAMES, *BASELINE_NAMES]):
            self.method.addItem(method_named(name).title, name)
        self.method.insertSeparator(self.method.findData(BASELINE_NAMES[0]))
        self.method.insertSeparator(1)
        self.method.activated.connect(self._choose)
        self.summary, self.advice = label(wrap=True), label("", "muted", wrap=True)
        self._form = column(spacing=MEDIUM)
        self.reset = button("Use the default settings", lambda: self._edit_settings({}))
        compare = button("Compare methods", lambda: session.go_to("Models", "Compare methods"))
        about = column(row(self.method, STRETCH), self.summary, self.advice)
        details = card(about, self._form, row(compare, self.reset, STRETCH), spacing=LARGE)
        self.setLayout(column(scrolled(frame(column(details, STRETCH))), top=MEDIUM))

    def depends_on(self) -> tuple[object, ...]:
        return (self.session.project.model,)

    def refresh(self) -> None:
        choice = self.session.project.model
        self.method.setCurrentIndex(self.method.findData(choice.method))
        if self.method.currentIndex() < 0:
            return  # a project from a later version: the page's banner says so, and any method can be chosen
        if choice.method != self._shown:
            self._show_method(choice.method)
        for name, field in self.fields.items():
            field.show_value(choice.settings.get(name))
        self.reset.setVisible(bool(choice.settings))

    def _show_method(self, name: str) -> None:
        method, self._shown = method_named(name), name
        self.summary.setText(method.summary)
        advice = "defaults-suffice" if method.settings else "no-settings"
        self.advice.setText(say(f"models-page.method.{'keep' if name == DEFAULT_METHOD else advice}"))
        self.fields = {}  # first, or one that loses the focus would hand its value to the next method
        clear(self._form)
        self.fields = {setting.name: SettingField(setting, self._set) for setting in method.settings}
        for field in self.fields.values():
            self._form.addWidget(field)
        for before, after in pairwise([self.method, *(field.editor for field in self.fields.values())]):
            self.setTabOrder(before, after)

    def _choose(self) -> None:
        name, choice = self.method.currentData(), self.session.project.model
        if name != choice.method:
            self.session.edit("change method", model=replace(choice, method=name, settings={}))

    def _set(self, name: str, value: Any) -> None:
        if name in self.fields:
            settings = {**self.session.project.model.settings, name: value}
            self._edit_settings({key: each for key, each in settings.items() if each is not None})

    def _edit_settings(self, settings: dict[str, Any]) -> None:
        self.session.edit("change settings", model=replace(self.session.project.model, settings=settings))
