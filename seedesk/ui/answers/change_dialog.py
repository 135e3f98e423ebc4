"""Telling the model of a change that the user knows of, such as a new team."""

from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QLineEdit, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.history.columns import Column, Kind
from seedesk.history.times import day_of, time_column, time_of
from seedesk.ui.session import Session
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog
from seedesk.ui.widgets.inputs import number_to_edit, typed_day, typed_number


def ask_for_change(session: Session, parent: QWidget) -> None:
    choice, column = session.project.model, time_column(session.project.history)
    if column is None:  # the button outlives a dated history until the next answer is shown
        return
    note, since = QLineEdit(choice.change_note), QLineEdit(_shown(column, choice.changed_since))
    note.setPlaceholderText("Such as a new team or new tools")
    since.setPlaceholderText("Blank if you know of no change")

    def confirmed() -> None:
        when = _typed(column, since.text().strip()) if since.text().strip() else None
        changed = replace(
            session.project.model, changed_since=when, change_note=note.text().strip() if when else ""
        )
        session.edit("note a change", model=changed)

    fields = {"What changed": note, say("answers.change.since", column=column.name): since}
    open_dialog(
        FormDialog(
            parent, "A change in how you work", say("answers.change.advice"), fields, "Apply", confirmed
        )
    )


def _shown(column: Column, since: str | None) -> str:
    if since is None or (column.kind == Kind.NUMERIC and "-" in since[1:]):  # the column has changed its kind
        return ""
    time = time_of(column, since)
    return region().day(day_of(time)) if column.kind == Kind.DATE else number_to_edit(time)


def _typed(column: Column, text: str) -> str:
    """As `ModelChoice.changed_since` has it. A bare year or month stands for its first day."""
    if column.kind == Kind.NUMERIC:
        text = f"{typed_number(text):.15g}"
    elif not text.isdecimal():
        text = str(_latest(text) or typed_day(text))
    time_of(column, text)  # refuses what is no time
    return text


def _latest(month: str) -> date | None:
    """The last time that the month of this name began. None if it names no month."""
    today = date.today()
    try:
        first = typed_day(f"{month} {today.year}") if month.isalpha() else None
    except SeedeskError:
        return None
    return first and (first if first <= today else first.replace(year=today.year - 1))
