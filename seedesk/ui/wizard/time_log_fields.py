"""The choices for a time log: what to add its entries up by, how to split them, and where the details are."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from seedesk.common.messages import say
from seedesk.importing.attempt import Attempt
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import SPREADSHEETS
from seedesk.ui.theme import LARGE
from seedesk.ui.widgets.basics import STRETCH, row
from seedesk.ui.widgets.dialogs import choose_file
from seedesk.ui.wizard.choices import ValueChoice, titled
from seedesk.ui.wizard.state import ImportState

Details = tuple[str | None, str | None]
"""A file and a sheet, as the recipe has them."""
_NO_DETAILS: Details = (None, "")


class TimeLogFields(QWidget):
    def __init__(self, state: ImportState) -> None:
        super().__init__()
        self._state = state
        self.roll_up = ValueChoice("Add up the rows by", lambda keys: state.answer("roll_up", [*keys]), 22)
        self.split = ValueChoice("Split the effort by", lambda names: state.set(split_by=names), 18)
        self.details = ValueChoice("Join details from", self._choose_details, 22)
        self._split_field = titled(self.split)
        fields = (titled(self.roll_up), self._split_field, titled(self.details))
        self.setLayout(row(*fields, STRETCH, spacing=LARGE))

    def show_attempt(self, attempt: Attempt) -> None:
        draft = attempt.draft
        recipe = draft.table.recipe if draft else attempt.recipe
        names = [(name,) for name in draft.table.columns if name != draft.effort] if draft else []
        for field, none, chosen in (
            (self.roll_up, "Nothing: each row counts", recipe.roll_up or ()),
            (self.split, "Nothing", recipe.split_by or ()),
        ):
            ways = {keys: say("wizard.table.together", columns=keys) or none for keys in ((), chosen, *names)}
            field.offer(ways, chosen)
        self._split_field.setVisible(bool(recipe.roll_up))
        joined = recipe.details, recipe.details_sheet
        self.details.offer(_places(attempt, recipe), joined if any(joined) else _NO_DETAILS)

    def _choose_details(self, place: Details | None) -> None:
        if place:
            self._state.set(details=place[0], details_sheet=place[1])
            return
        if self._state.attempt:  # in case no file is picked
            self.show_attempt(self._state.attempt)
        ask_for_details(self, self._state)


def ask_for_details(parent: QWidget, state: ImportState) -> None:
    def chosen(path: Path) -> None:
        state.set(details=str(path.resolve()), details_sheet=None)

    choose_file(parent, "Choose the table with the facts of each project", SPREADSHEETS, chosen)


def _places(attempt: Attempt, recipe: Recipe) -> dict[Details | None, str]:
    """None stands for choosing a file."""
    places: dict[Details | None, str] = {_NO_DETAILS: "No second table"}
    own = attempt.draft.sheet if attempt.draft else recipe.sheet
    for sheet in attempt.book.sheets if attempt.book else ():
        if sheet and sheet != own:
            places[None, sheet] = say("wizard.table.details-sheet", name=sheet)
    if recipe.details:
        file, sheets = Path(recipe.details).name, attempt.details.sheets if attempt.details else []
        for each in (recipe.details_sheet, *filter(None, sheets)):
            places[recipe.details, each] = (
                say("wizard.table.details-file-sheet", file=file, name=each) if each else file
            )
    return places | {None: "Another file…"}
