"""The wizard's choices so far, and what they make of the source."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from seedesk.history.columns import Role
from seedesk.history.history import History
from seedesk.history.overview import Glance
from seedesk.importing.attempt import Attempt, attempt
from seedesk.importing.options import recipe_of
from seedesk.importing.recipe import Mend, Recipe
from seedesk.importing.sources import Source
from seedesk.ui.jobs import Job, JobRunner


class ImportState(QObject):
    """Every control changes the recipe, and the source is then read by it in the background."""

    changed = Signal()

    def __init__(self, source: "Source | History", recipe: Recipe, parent: QObject) -> None:
        super().__init__(parent)
        self.source, self.recipe = source, recipe
        self.attempt: Attempt | None = None
        self.glance: Glance | None = None
        """Of the attempt's history, once it has an effort column."""
        self.earlier: list[Recipe] = []
        self.jobs = JobRunner(self)

    def choose(self, recipe: Recipe) -> None:
        draft = self.attempt.draft if self.attempt else None
        settled = draft and all(question.option != "roll_up" for question in draft.questions)
        if draft and settled and recipe.columns != self.recipe.columns:
            # A choice about a column is about the rows in view, so it must not change the guesses about them.
            unchosen = [field for field in ("roll_up", "details_sheet") if getattr(recipe, field) is None]
            recipe = replace(recipe, **{field: getattr(draft.table.recipe, field) for field in unchosen})
        if recipe != self.recipe:
            self.earlier.append(self.recipe)
            self.recipe = recipe
            self.read()

    def set(self, **options: Any) -> None:
        is_replayed = self.recipe.replayed and "encoding" not in options  # an earlier file's is only a hint
        self.choose(replace(self.recipe, replayed=is_replayed, **options))

    def answer(self, option: str, value: Any) -> None:
        """Takes a keyword of `read_history` and its value, as a question offers them."""
        chosen = recipe_of(**{option: value})
        if option == "effort":
            self.choose(self.recipe.with_role(value, Role.EFFORT))
        elif option == "roll_up":  # other rows, so what was chosen for the columns no longer holds
            self.set(roll_up=chosen.roll_up, split_by=None, items=None, columns=self.recipe.effort_choices)
        elif option == "statuses":
            self.set(statuses={**self.recipe.statuses, **chosen.statuses})
        else:
            self.set(**{option: getattr(chosen, option)})

    def has_answer(self, option: str, value: Any) -> bool:
        return getattr(self.recipe, option, None) == getattr(recipe_of(**{option: value}), option, ...)

    def mend(self, mend: Mend) -> None:
        self.set(mends=(*self.recipe.mends, mend))

    def undo(self) -> None:
        if self.earlier:
            self.recipe = self.earlier.pop()
            self.read()

    def read(self) -> None:
        source, recipe, last = self.source, self.recipe, self.attempt

        def work(job: Job) -> tuple[Attempt, Glance | None]:
            result = attempt(source, recipe, last, job)
            if not result.draft or not result.draft.effort:
                return result, None
            left_out = source.left_out if isinstance(source, History) else {}
            return result, Glance.of(replace(result.draft.history, left_out=left_out))

        self.jobs.start(
            work, self._show, lambda message: self._show((Attempt(recipe, refusal=message), None))
        )

    def _show(self, result: tuple[Attempt, Glance | None]) -> None:
        self.attempt, self.glance = result
        self.changed.emit()
