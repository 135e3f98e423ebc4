"""Variants of the project, saved and compared side by side."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QTableView

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.estimating import estimate_of
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, button, column, frame, label, row, stacked
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.answers import input_words
from seedesk.wording.charts.ranges import Bar, range_bars
from seedesk.wording.display import Display

_FIRST_SCENARIO = 2
"""The table's first column names the rows, and its second is the form as it stands."""


class ScenariosTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot, self.table = Plot("Scenarios"), TextTable("Scenarios side by side")
        self.plot.setMinimumHeight(100)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectColumns)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.selectionModel().selectionChanged.connect(self._selection_changed)
        self.load, self.remove = button("Load into the form", self._load), button("Remove", self._remove)
        self._hint = label(say("estimate-page.select-a-scenario"), "small", wrap=True)
        tools = row(
            button("Save as scenario…", self.ask_to_save), self.load, self.remove, (self._hint, 8), STRETCH
        )
        tools.addWidget(self.plot.picture_button())
        advice = say("estimate-page.scenarios")
        empty = EmptyState("What if?", advice, button("Save as scenario…", self.ask_to_save))
        self._stack = stacked(frame(column(tools, (self.plot, 2), (self.table, 3))), empty)
        self.lay_out(self._stack)
        self._selection_changed()

    def work(self) -> Callable[[Model, Estimate], list[Estimate]]:
        scenarios = self.session.project.scenarios
        return lambda model, own: [estimate_of(model, item, own.level, own.costing) for item in scenarios]

    def display(self, estimate: Estimate, scenarios: list[Estimate]) -> None:
        self._stack.setCurrentIndex(0 if scenarios else 1)
        display, every = Display.of(estimate), [estimate, *scenarios]
        names = [say("charts.as-entered"), *(each.item.name for each in scenarios)]
        rows = [
            ["Median", *(display.words(each.effort.median) for each in every)],
            [
                say("display.range", level=estimate.level),
                *(display.span(*each.ends, False) for each in every),
            ],
            ["P80", *(display.words(each.effort.percentile(80)) for each in every)],
        ]
        if display.priced:
            rows.append(["Median cost", *(display.cost(each.effort.median).text for each in every)])
        for driver in self.session.project.history.inputs:
            if len(set(values := [input_words(each.item, driver.name) for each in every])) > 1:
                rows.append([driver.name, *values])
        self.table.show_rows(["", *names], rows, range(1, len(names) + 1))
        bars = [
            Bar(name, each.effort.median, each.ends, "highlight" if each is estimate else "accent")
            for name, each in zip(names, every, strict=True)
        ]
        self.plot.show_chart(range_bars(bars, display))
        self._selection_changed()

    def ask_to_save(self) -> None:
        name = QLineEdit(say("answers.scenario", number=len(self.session.project.scenarios) + 1))
        name.selectAll()
        advice = say("estimate-page.scenario")
        open_dialog(
            FormDialog(
                self, "Save as scenario", advice, {"Name": name}, "Save", lambda: self._save(name.text())
            )
        )

    def _save(self, name: str) -> None:
        project, name = self.session.project, name.strip()
        if not name or name in [item.name for item in project.scenarios]:
            raise SeedeskError(say("answers.scenario-name"))
        self.session.edit("save a scenario", scenarios=(*project.scenarios, replace(project.item, name=name)))

    def _selected(self) -> int | None:
        columns = [index.column() - _FIRST_SCENARIO for index in self.table.selectedIndexes()]
        return columns[0] if columns and 0 <= columns[0] < len(self.session.project.scenarios) else None

    def _selection_changed(self) -> None:
        for each in (self.load, self.remove):
            each.setVisible(self._selected() is not None)
        self._hint.setVisible(self._selected() is None)

    def _load(self) -> None:
        project = self.session.project
        if (i := self._selected()) is not None:
            self.session.edit("load a scenario", item=replace(project.scenarios[i], name=project.item.name))

    def _remove(self) -> None:
        scenarios = self.session.project.scenarios
        if (i := self._selected()) is not None:
            self.table.clearSelection()
            self.session.edit("remove a scenario", scenarios=scenarios[:i] + scenarios[i + 1 :])
