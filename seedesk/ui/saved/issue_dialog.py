from dataclasses import replace
from datetime import date

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit, QLineEdit, QPlainTextEdit, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.estimates.answer import Answer
from seedesk.plans.plan import Plan
from seedesk.project.issuing import named, revision_of, with_revision
from seedesk.ui import preferences
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import column, frame, label
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog
from seedesk.ui.widgets.inputs import NumberEdit


def ask_to_issue(session: Session, parent: QWidget, answer: Answer, plan: Plan | None = None) -> None:
    name, author = QLineEdit(answer.item.name), QLineEdit(preferences.text("author"))
    name.setAccessibleName("Name")
    revising = label("", "small")
    when = QDateEdit(QDate.currentDate())
    when.setDisplayFormat("yyyy-MM-dd")
    assumptions = QPlainTextEdit()
    assumptions.setTabChangesFocus(True)
    assumptions.setFixedHeight(84)
    override = NumberEdit(
        "Override", f"Optional: a figure{f' in {answer.unit}' * bool(answer.unit)} to issue instead"
    )
    reason = QLineEdit()
    reason.setPlaceholderText("Why you override the median")

    def name_typed() -> None:
        earlier = named(session.project.saved, name.text())
        revising.setText(f"This will be revision {len(earlier.revisions) + 1}." if earlier else "")
        revising.setVisible(earlier is not None)
        if earlier and not assumptions.toPlainText():
            assumptions.setPlainText(earlier.latest.assumptions)

    def confirmed() -> None:
        if override.problem:
            raise SeedeskError(override.problem)
        own = None if override.value is None else override.value / answer.factor
        day = date(when.date().year(), when.date().month(), when.date().day())
        revision = revision_of(
            answer, day, author.text(), assumptions.toPlainText(), own, reason.text(), plan
        )
        project, title = session.project, name.text().strip()
        # The work takes the name, by which a revision and a report find what was issued.
        work = {"plan": replace(plan, name=title)} if plan else {"item": replace(project.item, name=title)}
        session.edit(
            "issue an estimate", merge=False, saved=with_revision(project.saved, title, revision), **work
        )
        preferences.store("author", author.text())
        session.announced.emit("Issued. Find it under Track record, Saved estimates.")

    fields = {
        "Name": frame(column(name, revising, spacing=2)),
        "Author": author,
        "Date": when,
        "Assumptions": assumptions,
        "Override": override,
        "Reason": reason,
    }
    name.textEdited.connect(name_typed)
    name_typed()
    advice = f"{answer.median_sentence()} {answer.range_sentence()} These numbers will not change again."
    open_dialog(FormDialog(parent, "Issue this estimate", advice, fields, "Issue", confirmed))
