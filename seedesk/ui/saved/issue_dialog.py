"""Issuing the estimate on screen."""

from dataclasses import replace
from datetime import date

import pandas as pd
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import named, with_issued
from seedesk.ui import preferences
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import column, frame, label
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog
from seedesk.ui.widgets.inputs import NumberEdit, typed_date
from seedesk.wording.answers import median_sentence, range_sentence, sentences
from seedesk.wording.display import Display


def ask_to_issue(session: Session, parent: QWidget, estimate: Estimate) -> None:
    display = Display.of(estimate)
    name, author = QLineEdit(estimate.plan.name), QLineEdit(preferences.text("author"))
    name.setAccessibleName("Name")
    revising, when = label("", "small"), QLineEdit(region().day(date.today()))
    assumptions = QPlainTextEdit()
    assumptions.setTabChangesFocus(True)
    assumptions.setFixedHeight(84)
    override, reason = NumberEdit("Override", "Optional: a figure to issue instead"), QLineEdit()
    reason.setPlaceholderText("Why you override the median. A client never sees it")
    inherited = ""

    def name_typed() -> None:
        nonlocal inherited
        earlier = named(session.project.saved, name.text())
        revising.setText(say("issuing.next-revision", number=len(earlier.revisions) + 1) if earlier else "")
        revising.setVisible(earlier is not None)
        # Assumptions follow the name, so that typing another client's takes these away again.
        if assumptions.toPlainText() == inherited:
            inherited = earlier.latest.assumptions if earlier else ""
            assumptions.setPlainText(inherited)

    def confirmed() -> None:
        if override.problem or pd.isna(day := typed_date(when.text())):
            raise SeedeskError(override.problem or say("issuing.no-date"))
        own = None if override.value is None else display.typed(override.value)
        project, title = session.project, name.text().strip()
        texts = author.text(), assumptions.toPlainText()
        saved = with_issued(
            project.saved, estimate, title, pd.Timestamp(day).date(), *texts, own, reason.text()
        )
        # The work takes the name, by which a revision and a report find what was issued.
        work = {"plan" if estimate.is_plan else "item": replace(estimate.work, name=title)}
        session.edit("issue an estimate", merge=False, saved=saved, **work)
        preferences.store("author", author.text())
        session.announced.emit(say("issuing.issued"))

    fields = {
        "Name": frame(column(name, revising, spacing=2)),
        "Author": author,
        "Date": when,
        "Assumptions": assumptions,
        display.titled("Override"): override,
        "Reason": reason,
    }
    name.textEdited.connect(name_typed)
    name_typed()
    advice = sentences(median_sentence(estimate), range_sentence(estimate), say("issuing.frozen"))
    open_dialog(FormDialog(parent, "Issue this estimate", advice, fields, "Issue", confirmed))
