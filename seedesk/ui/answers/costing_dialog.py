"""The dialog for the rate, the currency and the unit that efforts are shown in."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.units import TIME_UNITS
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import Choice, frame, label, row
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog
from seedesk.ui.widgets.inputs import NumberEdit


def ask_for_costing(session: Session, parent: QWidget) -> None:
    """Where the spreadsheet did not say its unit, that is asked first: all conversions start from it."""
    history = session.project.history
    if history.unit:
        _ask(session, parent)
        return
    unit = Choice("Unit of effort")
    unit.addItems([*_unit_names(), "something else"])

    def confirmed() -> None:
        if unit.currentIndex() < len(TIME_UNITS):
            chosen = TIME_UNITS[unit.currentIndex()]
            recipe = replace(session.project.recipe, unit=chosen)
            session.edit("set the unit", history=replace(history, unit=chosen), recipe=recipe)

    advice = say("answers.unit-unknown", column=history.effort)
    dialog = FormDialog(parent, "Unit of effort", advice, {"It is in": unit}, "Next", confirmed)
    dialog.accepted.connect(lambda: _ask(session, parent))
    open_dialog(dialog)


def _ask(session: Session, parent: QWidget) -> None:
    costing, unit = session.project.costing, session.project.history.unit
    convertible = unit in TIME_UNITS
    rate = NumberEdit("Rate", "By role" if costing.roles else "No cost shown")
    hours, days = NumberEdit("Hours"), NumberEdit("Days")
    for edit, value in ((rate, costing.rate), (hours, costing.hours_per_day), (days, costing.days_per_month)):
        edit.show_value(value)
    currency = QLineEdit(costing.currency)
    currency.setPlaceholderText("€, $, CHF…")
    per, show = Choice("The rate is for one"), Choice("Show effort in")
    per.addItems(["hour", "day", "week", "month"] if convertible else ["unit of effort"])
    show.addItems(_unit_names())
    if convertible:
        per.setCurrentIndex(TIME_UNITS.index(costing.per or unit))
        show.setCurrentIndex(TIME_UNITS.index(costing.show or unit))

    def confirmed() -> None:
        if problem := rate.problem or hours.problem or days.problem:
            raise SeedeskError(problem)
        rates = (
            costing.paid_per(TIME_UNITS[per.currentIndex()], unit)
            if convertible
            else replace(costing, per="")
        )
        shown = TIME_UNITS[show.currentIndex()] if convertible else unit
        chosen = replace(
            rates,
            rate=rate.value,
            currency=currency.text().strip(),
            hours_per_day=hours.value or 0,
            days_per_month=days.value or 0,
            show="" if shown == unit else shown,
        )
        session.edit("change cost and units", costing=chosen)

    advice = say("estimate-page.costing")
    fields: dict[str, QWidget] = {
        "Rate": frame(row((rate, 1), label("per", "muted"), per)),
        "Currency": currency,
    }
    if convertible:
        fields |= {"Show effort in": show, "Hours in a day": hours, "Days in a month": days}
    open_dialog(FormDialog(parent, "Cost and units", advice, fields, "Apply", confirmed))


def _unit_names() -> list[str]:
    return [say(f"display.units.{unit}") for unit in TIME_UNITS]
