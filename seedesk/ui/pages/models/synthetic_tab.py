"""The Synthetic projects tab: their controls, a live plot, and their export."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from seedesk.augmentation.parameters import GENERATORS, LIMITS, Augmentation
from seedesk.augmentation.synthetic_table import synthetic_table
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.models.augmenting import SYNTHETIC_NOTICES
from seedesk.models.calibrating import LARGEST_SEED
from seedesk.ui.exporting import ask_to_export
from seedesk.ui.jobs import JobRunner
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT
from seedesk.ui.widgets.basics import (
    STRETCH,
    Choice,
    ShortLabel,
    button,
    card,
    column,
    frame,
    label,
    row,
    scrolled,
)
from seedesk.ui.widgets.checked_fields import CheckedNumber
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.widgets.views import View
from seedesk.wording.charts.synthetic import SyntheticDraw, synthetic_chart

_MODES = {"off": "Off", "automatic": "Automatic", "manual": "Manual"}
_GENERATORS = {"displace": "Shifted copies (2018 paper)", "smote": "Blends of neighbours (SMOTE)"}
# By setting: its generator, its name, and the slider's step and top.
_DIALS = {
    "rate": ("displace", "Synthetic for each real project (γ)", 0.05, 2.0),
    "tau": ("displace", "Chance that a category changes (τ)", 0.05, 1.0),
    "variance": ("displace", "How far the numbers shift (σ²)", 0.01, 0.5),
    "neighbours": ("smote", "Neighbours to blend with (k)", 1, 10),
}


class LimitedNumber(CheckedNumber):
    """A number within limits. Integer limits allow only integers."""

    def __init__(self, name: str, limits: tuple[float, float], chosen: Callable[[Any], object]) -> None:
        (low, high), kind = limits, type(limits[0])

        def apply(value: float | None) -> None:
            if value is None or not low <= value <= high or kind(value) != value:
                key = "whole-number" if kind is int else "number"
                raise SeedeskError(say(f"models-page.synthetic.{key}", low=low, high=high))
            chosen(kind(value))

        super().__init__(name, apply)


class Dial(LimitedNumber):
    """One of the generators' settings, with a slider for its usual values."""

    def __init__(self, setting: str, chosen: Callable[[Any], object]) -> None:
        self.generator, name, self._step, top = _DIALS[setting]
        super().__init__(name, LIMITS[setting], chosen)
        self.editor.setFixedWidth(64)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(name)
        self.slider.setRange(int(LIMITS[setting][0] > 0), round(top / self._step))
        self.slider.valueChanged.connect(lambda notch: chosen(round(notch * self._step, 6)))
        self.line.insertWidget(0, self.slider)

    def show_value(self, value: float | None) -> None:
        super().show_value(value)
        with QSignalBlocker(self.slider):
            self.slider.setValue(round((value or 0) / self._step))


class SyntheticPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._settings = Augmentation()
        """Those in use or, while they are off, the last that were."""
        self._previewed: tuple[object, ...] = ()
        self._previews = JobRunner(self)
        self.mode = Segments("Synthetic projects", _MODES)
        self.mode.chosen.connect(self._set_mode)
        self.meaning, self.finding = label("", "muted", wrap=True), label("", "strong", wrap=True)
        self.generator = Choice("How they are made")
        self.generator.addItems([_GENERATORS[name] for name in GENERATORS])
        self.generator.activated.connect(lambda index: self._set("generator", GENERATORS[index]))
        self.dials = {setting: Dial(setting, partial(self._set, setting)) for setting in _DIALS}
        self.seed = LimitedNumber("Random draw (seed)", (0, LARGEST_SEED), self._set_seed)
        generator = column(label("How they are made"), self.generator, spacing=TIGHT)
        self._controls = frame(column(generator, *self.dials.values(), self.seed, spacing=MEDIUM))
        parts = row(self.mode, STRETCH), self.meaning, self.finding, self._controls, STRETCH
        left = frame(column(scrolled(frame(column(*parts, spacing=MEDIUM, margin=LARGE)))), "card")
        left.setFixedWidth(370)

        self.draw: SyntheticDraw | None = None
        self.plot, self.caption = Plot("Real and synthetic projects"), ShortLabel(look="heading")
        self.export = button("Export…", self._ask_to_export, "quiet")
        self.export.setAccessibleName("Export the synthetic projects")
        right = card(row((self.caption, 1), self.export, self.plot.picture_button()), (self.plot, 1))
        self.setLayout(row(left, (right, 1), spacing=MEDIUM, top=MEDIUM))
        session.training.busy_changed.connect(self._session_changed)

    def refresh(self) -> None:
        history, choice, model = self.session.project.history, self.session.project.model, self.session.model
        settings = self._settings = choice.augmentation or self._settings
        mode = "off" if choice.augmentation is None else "automatic" if settings.automatic else "manual"
        findings = (
            [notice.message for notice in model.notices if notice.code in SYNTHETIC_NOTICES] if model else []
        )
        self.finding.setText("Testing…" if self.session.training.busy else " ".join(findings))
        self.finding.setVisible(mode == "automatic")
        if self._previewed == (wanted := (history, choice, settings)):
            return
        self._previewed = wanted
        self.mode.show_value(mode)
        self.meaning.setText(say(f"models-page.synthetic.{mode}"))
        self._controls.setVisible(mode != "off")
        self.generator.setCurrentIndex(GENERATORS.index(settings.generator))
        for name, dial in self.dials.items():
            dial.show_value(getattr(settings, name))
            dial.setVisible(dial.generator == settings.generator)
        self.seed.show_value(choice.seed)
        self._previews.start(
            lambda job: SyntheticDraw.of(history, settings, choice.seed), self._show, self._show_none
        )

    def _show(self, preview: SyntheticDraw) -> None:
        self.draw = preview
        self.plot.show_chart(synthetic_chart(preview))
        key = "none" if not len(preview.made) else "preview" if self.mode.value == "off" else "draw"
        self.caption.setText(say(f"models-page.synthetic.{key}", count=len(preview.made)))
        self.export.setVisible(len(preview.made) > 0)

    def _show_none(self, reason: str) -> None:
        self.draw = None
        self.plot.show_chart(None)
        self.caption.setText(reason)
        self.export.hide()

    def _set_mode(self, mode: str) -> None:
        settings = None if mode == "off" else replace(self._settings, automatic=mode == "automatic")
        self.session.edit(
            "switch synthetic projects", model=replace(self.session.project.model, augmentation=settings)
        )

    def _set(self, name: str, value: Any) -> None:
        choice = replace(self.session.project.model, augmentation=replace(self._settings, **{name: value}))
        self.session.edit("change synthetic projects", merge=True, model=choice)

    def _set_seed(self, seed: int) -> None:
        self.session.edit("change seed", merge=True, model=replace(self.session.project.model, seed=seed))

    def _ask_to_export(self) -> None:
        if preview := self.draw:
            table = partial(synthetic_table, preview.history, preview.made, preview.sources)
            ask_to_export(self.session, self, "Synthetic projects", table)
