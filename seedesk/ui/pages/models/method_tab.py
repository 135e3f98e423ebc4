"""The Method tab: the list of methods, and the settings of the chosen one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import exact
from seedesk.common.messages import say
from seedesk.learners.method_settings import Setting
from seedesk.learners.registry import BASELINE_NAMES, DEFAULT_METHOD, METHOD_NAMES, method_named
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT
from seedesk.ui.widgets.basics import STRETCH, Choice, Part, button, card, clear, column, label, row, scrolled
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.ui.widgets.views import View

_WORDS = {
    "auto": "Pick from my history",
    "unlimited": "No limit",
    "rbf": "Smooth curve (RBF)",
    "linear": "Straight line (linear)",
}
_FIELD_WIDTH = 200


class SettingField(QWidget):
    """A list for a setting that is a word; otherwise a number, with a tick box for each word it takes."""

    def __init__(self, setting: Setting, chosen: Callable[[str, Any], object]) -> None:
        """`chosen` gets the setting's name and its value, or None for the default."""
        super().__init__()
        self._setting, self._chosen = setting, chosen
        self.problem = label("", "error", wrap=True)
        self.ticks: dict[str, QCheckBox] = {}
        self.editor: NumberEdit | Choice
        if setting.low < setting.high:
            self.editor = NumberEdit(setting.label)
            self.editor.editingFinished.connect(self._typed)
            for word in setting.words:
                self.ticks[word] = QCheckBox(_WORDS.get(word, word))
                self.ticks[word].setAccessibleName(f"{setting.label}: {self.ticks[word].text()}")
                self.ticks[word].clicked.connect(
                    lambda on, word=word: chosen(setting.name, word if on else None)
                )
        else:
            self.editor = Choice(setting.label)
            self.editor.addItems([_WORDS.get(word, word) for word in setting.words])
            self.editor.activated.connect(lambda index: self._give(setting.words[index]))
        self.editor.setFixedWidth(_FIELD_WIDTH)
        editors = row(self.editor, *self.ticks.values(), STRETCH, spacing=MEDIUM)
        self.setLayout(column(label(setting.label), editors, self.problem, spacing=TIGHT))
        self.problem.hide()

    def show_value(self, value: Any) -> None:
        self.problem.hide()
        with suppress(SeedeskError):  # the page's banner reports a wrong value in a project file
            value = self._setting.checked(value)
        if isinstance(self.editor, Choice):
            words, value = self._setting.words, value or self._setting.default
            self.editor.setCurrentIndex(words.index(value) if value in words else -1)
            return
        self.editor.show_value(value if isinstance(value, int | float) else None)
        self.editor.setEnabled(value not in self._setting.words)
        blank = "From your history" if self._setting.default is None else exact(self._setting.default)
        self.editor.setPlaceholderText("" if value in self._setting.words else blank)
        for word, tick in self.ticks.items():
            tick.setChecked(value == word)

    def _typed(self) -> None:
        assert isinstance(self.editor, NumberEdit)
        if self.editor.isEnabled():
            self._give(self.editor.text() if self.editor.problem else self.editor.value)

    def _give(self, value: Any) -> None:
        try:
            checked = None if value is None else self._setting.checked(value)
        except SeedeskError:
            self.problem.setText(say("models-page.method.not-used", numbers=self._setting.numbers))
            self.problem.show()
        else:
            self.problem.hide()
            self._chosen(self._setting.name, None if checked == self._setting.default else checked)


class MethodPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.buttons: dict[str, QRadioButton] = {}
        self.fields: dict[str, SettingField] = {}
        self._group = QButtonGroup(self)
        self._shown = ""
        others = [name for name in METHOD_NAMES if name != DEFAULT_METHOD]
        listed: list[Part] = [self._radio(DEFAULT_METHOD)]
        for heading, names in (("From the research papers", others), ("Plain baselines", BASELINE_NAMES)):
            caption = label(heading, "small")
            caption.setContentsMargins(0, SMALL, 0, 0)
            listed += [caption, *map(self._radio, names)]
        methods = card(*listed, STRETCH, spacing=MEDIUM)
        methods.setMinimumWidth(280)
        self._group.buttonToggled.connect(self._toggled)

        self.title, self.summary = label("", "heading"), label(wrap=True)
        self.advice = label("", "muted", wrap=True)
        self._form = column(spacing=MEDIUM)
        self.reset = button("Use the default settings", lambda: self._edit_settings({}))
        details = card(
            column(self.title, self.summary),
            self.advice,
            self._form,
            row(
                button("Compare methods", lambda: session.go_to("Models", "Compare methods")),
                self.reset,
                STRETCH,
            ),
            STRETCH,
            spacing=LARGE,
        )
        content = QWidget()
        content.setLayout(row(methods, (details, 1), spacing=MEDIUM))
        self.setLayout(column(scrolled(content), top=MEDIUM))

    def depends_on(self) -> tuple[object, ...]:
        return (self.session.project.model,)

    def refresh(self) -> None:
        choice = self.session.project.model
        if choice.method not in self.buttons:
            return  # a project from a later version: the page's banner says so, and any method can be chosen
        if choice.method != self._shown:
            self._show_method(choice.method)
        for name, field in self.fields.items():
            field.show_value(choice.settings.get(name))
        self.reset.setVisible(bool(choice.settings))

    def _radio(self, name: str) -> QRadioButton:
        self.buttons[name] = QRadioButton(method_named(name).title)
        self._group.addButton(self.buttons[name])
        return self.buttons[name]

    def _show_method(self, name: str) -> None:
        method, self._shown = method_named(name), name
        self.buttons[name].setChecked(True)
        for radio in self.buttons.values():  # Tab enters the list at the chosen method; the arrows move in it
            radio.setFocusPolicy(
                Qt.FocusPolicy.StrongFocus if radio.isChecked() else Qt.FocusPolicy.ClickFocus
            )
        self.title.setText(method.title)
        self.summary.setText(method.summary)
        advice = (
            "keep" if name == DEFAULT_METHOD else "defaults-suffice" if method.settings else "no-settings"
        )
        self.advice.setText(say(f"models-page.method.{advice}"))
        for field in self.fields.values():
            field.editor.blockSignals(True)  # losing the focus must not hand its value to the next method
        clear(self._form)
        self.fields = {setting.name: SettingField(setting, self._set) for setting in method.settings}
        previous: QWidget = self.buttons[BASELINE_NAMES[-1]]
        for field in self.fields.values():
            self._form.addWidget(field)
            for widget in (field.editor, *field.ticks.values()):
                self.setTabOrder(previous, widget)
                previous = widget

    def _toggled(self, radio: QRadioButton, on: bool) -> None:
        name, choice = (
            next(name for name, each in self.buttons.items() if each is radio),
            self.session.project.model,
        )
        if on and name != choice.method:
            self.session.edit("change method", model=replace(choice, method=name, settings={}))

    def _set(self, name: str, value: Any) -> None:
        settings = {**self.session.project.model.settings, name: value}
        self._edit_settings({key: each for key, each in settings.items() if each is not None})

    def _edit_settings(self, settings: dict[str, Any]) -> None:
        self.session.edit("change settings", model=replace(self.session.project.model, settings=settings))
