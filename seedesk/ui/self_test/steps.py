"""The steps of the self-test. Each carries on from the one before."""

import math
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QTabWidget

import seedesk
from seedesk.common.figures import figure
from seedesk.common.home import home
from seedesk.learners.registry import DEFAULT_METHOD, METHOD_NAMES
from seedesk.models.levels import BAND_LEVELS
from seedesk.project.recovery import RecoveryCopy
from seedesk.ui.faults import catch_faults
from seedesk.ui.main_window import MainWindow
from seedesk.ui.pages.models.comparison_tab import ComparePanel
from seedesk.ui.pages.models.method_tab import MethodPanel
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.self_test import sample
from seedesk.ui.self_test.bid_steps import BidSteps
from seedesk.ui.self_test.driving import (
    dialog_of,
    enter,
    expect,
    pick_file,
    press,
    settle,
    show_page,
    type_into,
    wait_until,
)
from seedesk.wording.charts.chart import Area

Numbers = tuple[float, ...]


class Steps:
    def __init__(self, window: MainWindow, folder: Path) -> None:
        self._window, self._session, self._folder = window, window.session, folder
        self._workbook = sample.write_workbook(folder / "Finished projects.xlsx")

    def in_order(self) -> dict[str, Callable[[], None]]:
        return {
            "Import a CSV file": lambda: self._import(sample.write_csv(self._folder / "Projets livrés.csv")),
            "Import a workbook": lambda: self._import(self._workbook),
            "Describe a new project": self._describe,
            "Train every method": self._train_every_method,
            "Match the known answers": self._match_known_answers,
            "Compare the methods": self._compare,
            "Keep the work through an error": self._survive_fault,
            "Save and reopen": self._save_and_reopen,
            **BidSteps(self._window, self._folder).in_order(),
            "Show every page": self._show_every_page,
            "Draw the bands": self._check_bands,
        }

    def _import(self, path: Path) -> None:
        self._choose("import", path)
        for step in ("Next", "Next", "Finish"):
            press(dialog_of(self._window), step)
            settle()
        if question := dialog_of(self._window, QMessageBox):
            press(question, "Don’t save")
            settle()
        expect(Path(self._session.project.source).name == path.name, "the file was not imported")
        read = list(self._session.project.history.table.itertuples(index=False, name=None))
        expect(read == sample.projects(), f"the projects were misread, as {read[:2]} and so on")

    def _describe(self) -> None:
        fields = show_page(self._window, "Estimate").form.fields
        for name, value in sample.NEW_PROJECT.items():
            if isinstance(value, str):
                choice = fields[name].choice
                choice.activated.emit(choice.findText(value))
            else:
                type_into(fields[name].likely, str(value))
        entered = self._session.project.item.values
        expect(entered == sample.NEW_PROJECT, f"the form holds {entered}")

    def _train_every_method(self) -> None:
        history, new = seedesk.read_history(self._workbook), pd.DataFrame([sample.NEW_PROJECT])
        for method in METHOD_NAMES:
            shown = self._use(method)
            result = seedesk.train(history, method=method).estimate(new)
            low, high = result.interval(0.8)
            _expect_close(shown, (result.median[0], low[0], high[0]), f"{method} in the window and in Python")
            share = shown[0] / sample.KNOWN_MEDIANS["linear"]
            expect(1 / 3 < share < 3, f"{method} estimates {shown[0]} hours, far from the trend")

    def _match_known_answers(self) -> None:
        _expect_close(self._use("linear")[:1], (sample.KNOWN_MEDIANS["linear"],), "linear")
        known = (sample.KNOWN_MEDIANS["kernel-ridge"], *sample.KNOWN_KERNEL_RIDGE_RANGE)
        _expect_close(self._use("kernel-ridge", **sample.KERNEL_RIDGE_SETTINGS), known, "kernel-ridge")

    def _compare(self) -> None:
        """This one runs in processes of its own, which a built app has to start in a way of its own."""
        self._use(DEFAULT_METHOD)
        panel = show_page(self._window, "Models", "Compare methods").findChild(ComparePanel)
        press(panel, "Compare methods")
        settle()
        rows = panel.comparison.rows if panel.comparison else ()
        missing = set(METHOD_NAMES) - {row.choice.method for row in rows if row.choice and not row.refusal}
        expect(not missing, f"the comparison lacks {sorted(missing)}")

    def _survive_fault(self) -> None:
        private = sample.projects()[0][0]

        def fail() -> None:
            raise RuntimeError(f"The self-test raises this on purpose. {private}")

        usual, errors, sys.stderr = sys.excepthook, sys.stderr, None  # its traceback would alarm
        catch_faults(self._window)
        try:
            QTimer.singleShot(0, fail)
            wait_until(lambda: dialog_of(self._window, QMessageBox))
        finally:
            sys.excepthook, sys.stderr = usual, errors
        press(dialog_of(self._window), "OK")
        settle()
        log = (home() / "errors.log").read_text(encoding="utf-8")
        expect("RuntimeError" in log and private not in log, "the log is wrong")
        kept = [copy.read().project.item for copy in RecoveryCopy.all()]
        expect(kept == [self._session.project.item], "there is no recovery copy of the work")

    def _save_and_reopen(self) -> None:
        before, path = self._numbers(), self._folder / "Offre d’été.seedesk"
        self._choose("save", path)
        self._workbook.unlink()
        self._window.commands["example"].trigger()
        settle()
        expect(self._numbers() != before, "the example did not open")
        self._choose("open", path)
        expect(self._numbers() == before, f"{before} came back as {self._numbers()}")

    def _show_every_page(self) -> None:
        """So that a module or a file that a built app lacks is missed here, and not by a user."""
        for title in PAGES:
            for tabs in show_page(self._window, title).findChildren(QTabWidget):
                for index in reversed(range(tabs.count())):
                    tabs.setCurrentIndex(index)
                    settle()
        show_page(self._window, "Estimate")
        for command in ("help", "about"):
            self._window.commands[command].trigger()
            settle()
            expect(dialog_of(self._window), f"{command} did not open")
            dialog_of(self._window).reject()

    def _check_bands(self) -> None:
        plot = show_page(self._window, "Estimate", "Ranges").tab.plot
        bands = [np.array([mark.low, mark.high]) for mark in plot.chart.marks if isinstance(mark, Area)]
        expect(len(bands) == len(BAND_LEVELS), f"there are {len(bands)} bands")
        for outer, inner in pairwise(bands):
            expect((outer[0] <= inner[0]).all() and (inner[1] <= outer[1]).all(), "the bands do not nest")
        picture = plot.grab().toImage()
        middle = (picture.pixelColor(picture.width() // 2, y) for y in range(picture.height()))
        tints = {colour.rgb() for colour in middle if colour.blue() > colour.red() + 10}
        expect(len(tints) >= len(bands), "the bands are not painted")

    def _choose(self, command: str, path: Path) -> None:
        self._window.commands[command].trigger()
        pick_file(self._window, path)
        settle()

    def _use(self, method: str, **settings: str) -> Numbers:
        panel = show_page(self._window, "Models", "Method").findChild(MethodPanel)
        panel.method.setCurrentIndex(panel.method.findData(method))
        panel.method.activated.emit(panel.method.currentIndex())
        for name, text in settings.items():
            field = panel.fields[name].editor.lineEdit()
            enter(field, text.replace(".", field.locale().decimalPoint()))
        settle()
        model = self._session.model
        expect(model and model.choice.method == method, f"{method} did not train. {self._session.failure}")
        return self._numbers()

    def _numbers(self) -> Numbers:
        """The median and its 80% range, once they are seen to be what the page says."""
        page = show_page(self._window, "Estimate")
        expect(page.estimate, "the page shows no estimate")
        median, (low, high) = page.estimate.effort.median, page.estimate.effort.interval(0.8)
        expect(0 < low <= median <= high < math.inf, f"the range {low} to {high} does not suit {median}")
        words = f"{page.card.median.whole} {page.card.range.whole}"
        expect(all(figure(each) in words for each in (median, low, high)), f"the page says {words}")
        return median, low, high


def _expect_close(found: Numbers, wanted: Numbers, what: str) -> None:
    close = all(math.isclose(a, b, rel_tol=sample.TOLERANCE) for a, b in zip(found, wanted, strict=True))
    expect(close, f"{what}: {found} should be {wanted}")
