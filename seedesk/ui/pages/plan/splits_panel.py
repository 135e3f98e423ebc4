"""The shares of the effort by role and by phase, with the roles' rates."""

import math
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from seedesk.estimates.estimate import Estimate
from seedesk.importing.sources import SPREADSHEETS
from seedesk.plans.costing import Costing, RoleRate
from seedesk.plans.plan import Shares
from seedesk.plans.rate_card import with_rate_card
from seedesk.plans.splits import Part
from seedesk.text.spelling import same
from seedesk.ui.jobs import JobRunner
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE
from seedesk.ui.widgets.basics import STRETCH, button, column, row
from seedesk.ui.widgets.checked_fields import CheckedRows
from seedesk.ui.widgets.dialogs import choose_file
from seedesk.ui.widgets.inputs import number_to_edit, typed_number
from seedesk.wording.bids import parts_table, percents_of
from seedesk.wording.display import Display


class SplitsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._jobs = session, JobRunner(self)
        self._shown: dict[str, dict[str, str]] = {}
        """The shares as they were written out, so that rounding them is not taken for an edit."""
        self.roles = CheckedRows("Roles", self._set_roles, editable=4)
        self.phases = CheckedRows(
            "Phases", lambda rows: self._edit(phases=self._shares("phases", rows)), editable=2
        )
        card = button("Read a rate card…", self._choose_card, "quiet")
        self._reset = button("Use the history’s shares", lambda: self._edit(roles={}, phases={}), "quiet")
        self._open = button("Split by role and phase", lambda: self._show_tables(True), "quiet")
        self.tools = row(self._open, card, self._reset, STRETCH)
        """The tab places them, beside the rates."""
        tables = ((column(each, STRETCH), 1) for each in (self.roles, self.phases))
        self.setLayout(row(*tables, spacing=LARGE))
        self._show_tables(False)

    def display(self, estimate: Estimate) -> None:
        plan, effort = estimate.plan, Display.of(estimate).titled("Bid")
        rates = {same(role.name): role for role in self._session.project.costing.roles}
        roles = self._rows("roles", estimate, estimate.roles, plan.roles)
        for cells in roles:
            own = rates.pop(same(cells[0]), RoleRate(cells[0]))
            cells[2:2] = number_to_edit(own.cost), number_to_edit(own.sell)
        roles += [
            [own.name, "", number_to_edit(own.cost), number_to_edit(own.sell), ""] for own in rates.values()
        ]
        self.roles.show_rows(["Role", "Share (%)", "Cost rate", "Sell rate", effort], roles)
        self.phases.show_rows(
            ["Phase", "Share (%)", effort], self._rows("phases", estimate, estimate.phases, plan.phases)
        )
        self._show_tables(bool(roles or estimate.phases) or self._open.isHidden())
        self._reset.setVisible(bool((plan.roles or plan.phases) and self._session.project.history.part_sets))

    def read(self, path: Path) -> None:
        project = self._session.project
        self._session.read_files.add(path)

        def done(costing: Costing) -> None:
            self.roles.say("")
            plan = replace(self._session.project.plan, new_rates=True)
            self._session.edit("read a rate card", costing=costing, plan=plan)

        self._jobs.start(
            lambda job: with_rate_card(project.costing, path, project.history.unit), done, self._refuse
        )

    def _choose_card(self) -> None:
        choose_file(self, "Read a rate card", SPREADSHEETS, self.read)

    def _refuse(self, problem: str) -> None:
        self._show_tables(True)
        self.roles.say(problem)

    def _show_tables(self, shown: bool) -> None:
        """They are out of sight until there are shares, or the user asks for them."""
        for table in (self.roles, self.phases):
            table.setVisible(shown)
        self._open.setVisible(not shown)

    def _rows(self, kind: str, estimate: Estimate, parts: tuple[Part, ...], typed: Shares) -> list[list[str]]:
        percents = zip((part.name for part in parts), percents_of(parts), strict=True)
        shares = {name: number_to_edit(typed.get(name, percent)) for name, percent in percents}
        self._shown[kind] = shares
        efforts = (cells[2] for cells in parts_table(estimate, parts, kind).texts)
        return [[name, share, effort] for (name, share), effort in zip(shares.items(), efforts, strict=True)]

    def _shares(self, kind: str, rows: list[list[str]]) -> Shares:
        """A new phase needs a share to be kept, so it starts with an even one."""
        texts = {name: share for name, share, *_ in rows if share or kind == "phases"}
        if texts == self._shown[kind]:
            return getattr(self._session.project.plan, kind)
        even = round(100 / max(len(texts), 1))
        return {
            name: even if (number := _number(text.removesuffix("%"))) is None else number
            for name, text in texts.items()
        }

    def _set_roles(self, rows: list[list[str]]) -> None:
        project = self._session.project
        rates = tuple(
            RoleRate(name, _number(cost), _number(sell))
            for name, share, cost, sell in rows
            if cost or sell or not share
        )
        plan = replace(project.plan, roles=self._shares("roles", rows))
        self._session.edit("change the roles", plan=plan, costing=replace(project.costing, roles=rates))

    def _edit(self, **shares: Shares) -> None:
        self._session.edit("change the shares", plan=replace(self._session.project.plan, **shares))  # type: ignore[arg-type]


def _number(text: str) -> float | None:
    return None if math.isnan(number := typed_number(text)) else number
