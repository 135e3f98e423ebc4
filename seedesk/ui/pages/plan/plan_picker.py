"""The plan's name, and the way to the project's other plans."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit

from seedesk.common.messages import say
from seedesk.estimates.issued import named
from seedesk.plans.plan import Plan
from seedesk.project.plan_list import all_plans, free_name, taking_up
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import literal, menu_button, row
from seedesk.ui.widgets.views import View


class PlanPicker(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.name, self.plans = QLineEdit(), menu_button("Plans", {})
        self.name.setAccessibleName("Name of the plan")
        self.name.setPlaceholderText("Name of the plan")
        self.name.setFixedWidth(220)
        self.name.textEdited.connect(self._rename)
        self.plans.menu().aboutToShow.connect(self.fill_menu)
        self.setLayout(row(self.name, self.plans))

    def refresh(self) -> None:
        if self.name.text() != self.session.project.plan.name:
            self.name.setText(self.session.project.plan.name)

    def fill_menu(self) -> None:
        project, menu = self.session.project, self.plans.menu()
        menu.clear()
        for plan in project.other_plans:
            menu.addAction(literal(plan.name), partial(self._take_up, plan, "open another plan"))
        menu.addSeparator()
        copy = replace(
            project.plan, name=free_name(project.plan.name or say("plans.untitled"), all_plans(project))
        )
        actions = (
            menu.addAction("New plan", lambda: self._take_up(Plan(), "start a plan")),
            menu.addAction("Duplicate this plan", lambda: self._take_up(copy, "duplicate the plan")),
            menu.addAction("Delete this plan", self._delete),
        )
        for action in actions:
            action.setEnabled(project.plan != Plan())

    def _take_up(self, plan: Plan, label: str) -> None:
        self.session.edit(label, merge=False, **taking_up(self.session.project, plan))

    def _delete(self) -> None:
        first, *rest = self.session.project.other_plans or (Plan(),)
        self.session.edit("delete the plan", plan=first, other_plans=tuple(rest))
        self.session.announced.emit(say("issuing.deleted"))

    def _rename(self, name: str) -> None:
        project = self.session.project
        if (job := named(project.saved, project.plan.name)) and named(project.saved, name) is not job:
            self.session.announced.emit(say("issuing.renamed", name=job.name))
        self.session.edit("rename the plan", merge=True, plan=replace(self.session.project.plan, name=name))
