"""Plans, the track record and reports in the real window: time to the result, and the longest stall."""

import argparse
import os
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtTest import QTest

from seedesk.learners.registry import DEFAULT_METHOD
from seedesk.models.choice import ModelChoice
from seedesk.plans.plan import Plan
from seedesk.project.document import Document
from seedesk.project.project import Project
from seedesk.ui.application import application
from seedesk.ui.main_window import MainWindow
from seedesk.ui.pages.plan.cells import FIRST_DRIVER
from seedesk.ui.self_test.driving import dialog_of, enter, press, show_tab
from tests.benchmarks.speed_window import timed
from tests.bidding import MONTHS, OWN, dated_history, dated_projects, sized


def actions(window, project, folder):
    """Each is a name and what the user does. One with no name only prepares the next."""
    session = window.session
    yield "", lambda: window.start(None, False)
    yield "", lambda: session.open(Document(project, "Timing", unsaved=False))
    yield "Open a plan of 200 items", lambda: window.show_page("Plan")
    plan = window.page("Plan")
    yield "Edit an item", lambda: plan.items.cells.fill([(0, FIRST_DRIVER, "321")])
    unsure = [(row, FIRST_DRIVER, f"50 / {100 + row} / 700") for row in range(200)]
    yield "Give all 200 a low, likely and high", lambda: plan.items.cells.fill(unsure)
    yield "Show the items' ranges", lambda: show_tab(plan, "Ranges")
    yield "Change the shared error", lambda: enter(plan.tab.shared.editor, "30")
    yield "Show the S-curve", lambda: show_tab(plan, "Budget")
    yield "Open the track record", lambda: window.show_page("Track record")
    yield "Track record at another level", lambda: press(window.page("Track record"), "90%")
    yield "Track record from all the others", lambda: press(window.page("Track record"), "All the others")
    for page, subject in (("Estimate", "one project"), ("Plan", "the plan")):
        for ending in (".pdf", ".html", ".xlsx"):
            yield "", lambda page=page: window.show_page(page)
            yield "", session.train  # a new model, so that each report works out its own track record
            yield "Open the report dialog", lambda page=page: press(window.page(page), "Report…")
            yield "", lambda: press(dialog_of(window), "Internal use")
            path = folder / f"report{ending}"
            yield f"Internal report on {subject} as {ending}", lambda path=path: dialog_of(window).write(path)
            assert path.exists()
            path.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--past", type=int, default=100, help="projects in the history")
    parser.add_argument("--method", default=DEFAULT_METHOD)
    options = parser.parse_args()
    sizes = np.exp(np.random.default_rng(0).normal(5.5, 0.6, 200)).round()
    plan = Plan("", [sized(size, f"Work package {i + 1}") for i, size in enumerate(sizes)], one_project=False)
    project = Project(dated_history(dated_projects(options.past), MONTHS, OWN), item=sized(250), plan=plan)
    project = replace(project, model=ModelChoice(options.method))
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEEDESK_HOME"] = folder
        application()
        window, results = MainWindow(), {}
        window.resize(1280, 720)
        window.show()
        QTest.qWaitForWindowExposed(window)
        for name, action in actions(window, project, Path(folder)):
            results.setdefault(name, []).append(timed(action))
        window.close_without_asking()
    print(f"| With {options.past:,} past projects | Time | Longest stall |\n|---|---|---|")
    for name, runs in results.items():
        if name:
            seconds, stall, _ = np.max(runs, axis=0)
            print(f"| {name} | {1000 * seconds:,.0f} ms | {1000 * stall:,.0f} ms |")


if __name__ == "__main__":
    main()
