"""Issuing the estimate on screen."""

from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.changes import Change
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import change_since, named, with_issued
from seedesk.ui import preferences
from seedesk.ui.jobs import JobRunner
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import column, frame, label
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog
from seedesk.ui.widgets.inputs import NumberEdit, typed_day
from seedesk.wording.answers import median_sentence, range_sentence, sentences
from seedesk.wording.bids import price_line
from seedesk.wording.display import Display


class IssueDialog(FormDialog):
    def __init__(self, session: Session, parent: QWidget, estimate: Estimate) -> None:
        self._session, self._estimate, plan = session, estimate, estimate.plan
        self._name, self._client = QLineEdit(plan.name), QLineEdit(plan.client)
        self._name.setAccessibleName("Name")
        self._author, self._day = QLineEdit(preferences.text("author")), QLineEdit(region().day(date.today()))
        self._revising, self._assumptions = label("", "small"), QPlainTextEdit(plan.scope)
        self._assumptions.setTabChangesFocus(True)
        self._assumptions.setFixedHeight(84)
        self._override, self._reason = (
            NumberEdit("Override", "Optional: a figure to issue instead"),
            QLineEdit(),
        )
        self._reason.setPlaceholderText("Why you override the median. A client never sees it")
        self._exclusions = QPlainTextEdit(plan.exclusions)
        self._exclusions.setTabChangesFocus(True)
        self._exclusions.setFixedHeight(48)
        self._inherited = ""
        self._change: Change | None = None
        fields: dict[str, QWidget] = {"Name": frame(column(self._name, self._revising, spacing=2))}
        if estimate.is_plan:
            fields["Client"] = self._client
        fields |= {"Author": self._author, "Date": self._day, "Assumptions": self._assumptions}
        if estimate.is_plan:
            fields["Not included"] = self._exclusions
        if not estimate.quote:  # a price is set on its own tab
            fields |= {Display.of(estimate).titled("Override"): self._override, "Reason": self._reason}
        answer = sentences(median_sentence(estimate), range_sentence(estimate))
        advice = "\n".join(filter(None, [answer, price_line(estimate), say("issuing.frozen")]))
        super().__init__(parent, "Issue this estimate", advice, fields, "Issue", self._issue)
        self._jobs = JobRunner(self)
        self.rejected.connect(self._jobs.cancel)
        self._name.textEdited.connect(self._name_typed)
        self._name_typed()

    def accept(self) -> None:
        """A plan's next revision keeps what changed, which takes two more estimates."""
        model, saved, name = self._session.model, self._session.project.saved, self._name.text()
        if model and self._estimate.is_plan and named(saved, name):
            self._jobs.start(
                lambda job: change_since(model, saved, name, self._estimate, job),
                self._accept_with,
                self.show_problem,
            )
        else:
            self._accept_with(None)

    def _accept_with(self, change: Change | None) -> None:
        self._change = change
        super().accept()

    def _name_typed(self) -> None:
        earlier = named(self._session.project.saved, self._name.text())
        self._revising.setText(
            say("issuing.next-revision", number=len(earlier.revisions) + 1) if earlier else ""
        )
        self._revising.setVisible(earlier is not None)
        # Assumptions follow the name, so that typing another client's takes these away again.
        if self._assumptions.toPlainText() == self._inherited:
            self._inherited = earlier.latest.assumptions if earlier else ""
            self._assumptions.setPlainText(self._inherited)

    def _issue(self) -> None:
        if self._override.problem or not (day := typed_day(self._day.text())):
            raise SeedeskError(self._override.problem or say("issuing.no-date"))
        project, estimate, typed = self._session.project, self._estimate, self._override.value
        name, author, assumptions = (
            self._name.text().strip(),
            self._author.text(),
            self._assumptions.toPlainText(),
        )
        if estimate.is_plan:
            plan = replace(
                estimate.plan,
                client=self._client.text().strip(),
                scope=assumptions.strip(),
                exclusions=self._exclusions.toPlainText().strip(),
            )
            estimate = replace(estimate, plan=plan)
        override = None if typed is None else Display.of(estimate).typed(typed)
        reason = self._reason.text()
        saved = with_issued(
            project.saved,
            estimate,
            name,
            day,
            author,
            assumptions,
            override,
            reason,
            self._change,
            project.logo,
        )
        # The work takes the name, by which a revision and a report find what was issued.
        work = {"plan" if estimate.is_plan else "item": replace(estimate.work, name=name)}
        self._session.edit("issue an estimate", merge=False, saved=saved, **work)
        preferences.store("author", author)
        self._session.announced.emit(say("issuing.issued"))


def ask_to_issue(session: Session, parent: QWidget, estimate: Estimate) -> None:
    open_dialog(IssueDialog(session, parent, estimate))
