"""The wizard's choices so far, and what they make of the source."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from seedesk.history.history import History
from seedesk.importing.attempt import Attempt, attempt
from seedesk.importing.recipe import Mend, Recipe
from seedesk.importing.sources import Source
from seedesk.ui.jobs import JobRunner


class ImportState(QObject):
    """Every control changes the recipe, and the source is then read by it in the background."""

    changed = Signal()

    def __init__(self, source: "Source | History", recipe: Recipe, parent: QObject) -> None:
        super().__init__(parent)
        self.source, self.recipe = source, recipe
        self.attempt: Attempt | None = None
        self.earlier: list[Recipe] = []
        self.jobs = JobRunner(self)

    def choose(self, recipe: Recipe) -> None:
        if recipe != self.recipe:
            self.earlier.append(self.recipe)
            self.recipe = recipe
            self.read()

    def set(self, **options: Any) -> None:
        self.choose(replace(self.recipe, **options))

    def mend(self, mend: Mend) -> None:
        self.set(mends=(*self.recipe.mends, mend))

    def undo(self) -> None:
        if self.earlier:
            self.recipe = self.earlier.pop()
            self.read()

    def read(self) -> None:
        # A column that another sheet or header lacks is no mistake here.
        source, recipe, last = self.source, replace(self.recipe, replayed=True), self.attempt
        self.jobs.start(
            lambda job: attempt(source, recipe, last, job),
            self._show,
            lambda message: self._show(Attempt(recipe, refusal=message)),
        )

    def _show(self, result: Attempt) -> None:
        self.attempt = result
        self.changed.emit()
