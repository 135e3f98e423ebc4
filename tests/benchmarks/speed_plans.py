"""Edits to a priced and dated plan in the real window: time to the new figures, and the longest stall."""

import os
import tempfile
from dataclasses import replace
from datetime import date

import numpy as np
from PySide6.QtTest import QTest

from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing, Schedule
from seedesk.project.document import Document
from seedesk.project.project import Project
from seedesk.ui.application import application
from seedesk.ui.main_window import MainWindow
from seedesk.ui.pages.plan.cells import FIRST_DRIVER, MEDIAN, NAME
from seedesk.ui.progress.status_table import SPENT
from seedesk.ui.self_test.driving import dialog_of, named, press, show_tab
from tests.benchmarks.speed_window import timed
from tests.bidding import MONTHS, OWN, dated_history, dated_projects, sized

EDITS = 15


def plan_of(count, one_project):
    """In ten groups. Every tenth line is a risk, and every twentieth has its own hours."""
    sizes = np.exp(np.random.default_rng(0).normal(5.5, 0.6, count)).round() / (count if one_project else 1)
    lines = [
        replace(
            Item(f"Line {i}", effort=(20, 40, 90)) if i % 20 == 7 else sized(size, f"Line {i}"),
            group=f"Epic {10 * i // count}",
            chance=0.3 if i % 10 == 5 else 1,
        )
        for i, size in enumerate(sizes)
    ]
    schedule = Schedule(date(2027, 3, 1), 4 if one_project else count / 2, deadline=date(2028, 3, 1))
    return Plan("", lines, one_project=one_project, pricing=Pricing(margin=0.28), schedule=schedule)


def edit_times(window, project):
    timed(lambda: window.session.open(Document(project, "Timing", unsaved=False)))
    timed(lambda: window.show_page("Plan"))
    page, runs = window.page("Plan"), []
    for i in range(EDITS):
        before = page.estimate
        runs.append(timed(lambda i=i: page.items.cells.fill([(0, FIRST_DRIVER, str(300 + i))])))
        assert page.estimate is not before and page.estimate.quote and page.estimate.dates
    return 1000 * np.array(runs)


def table_actions(window, lines):
    page, cells = window.page("Plan"), lines.cells
    for by in (NAME, MEDIAN, FIRST_DRIVER):
        yield f"Sort by {cells.typed.title(by)}", lambda by=by: lines.edits.sort(by)
    for text in ("1", ""):
        yield f"Filter by “{text}”", lambda text=text: lines.search.setText(text)
    yield "Select all", lines.table.selectAll
    yield "Copy", lines.edits.copy
    yield "Sort again", lambda: lines.edits.sort(NAME)
    yield "Paste over them", lines.edits.paste
    yield "Undo", window.session.undo
    yield "Open the Issue dialog", lambda: press(page, "Issue…")
    yield "Name it", lambda: named(dialog_of(window), "Name").insert("Timing")
    yield "Issue", lambda: press(dialog_of(window), "Issue")
    for size in ("7", "8"):
        yield "Edit the issued plan", lambda size=size: cells.fill([(1, FIRST_DRIVER, size)])
    for tab in ("Price", "Dates", "Ranges", "Changes", "Progress"):
        yield f"Show {tab}", lambda tab=tab: show_tab(page, tab)
    yield "Type hours spent", lambda: page.tab.cells.fill([(0, SPENT, "5")])
    yield "Record the update", lambda: press(page, "Record the update")
    yield "Open the Close dialog", lambda: press(page, "Close the job…")
    yield "Close the job", lambda: press(dialog_of(window), "Close the job")
    yield "Show Lines", lambda: show_tab(page, "Lines")
    yield "Remove all", lambda: (lines.table.selectAll(), lines.edits.clear())


def main():
    history = dated_history(dated_projects(100), MONTHS, OWN)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    print("| An edit to a plan of | Median time | Longest time | Longest stall | As CPU time |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEEDESK_HOME"] = folder
        application()
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        QTest.qWaitForWindowExposed(window)
        timed(lambda: window.start(None, False))
        for count in (200, 2000):
            for one_project, kind in ((False, "separate items"), (True, "parts of one project")):
                project = Project(history, plan=plan_of(count, one_project), costing=Costing(rate=80))
                times, stalls, worked = edit_times(window, project).T
                figures = np.median(times), times.max(), stalls.max(), worked.max()
                print(f"| {count:,} {kind} |", *(f"{figure:,.0f} ms |" for figure in figures))
        lines = window.page("Plan").items
        print("\n| On 2,000 lines | Time | Longest stall | As CPU time |\n|---|---|---|---|")
        for name, action in table_actions(window, lines):
            print(f"| {name} |", *(f"{1000 * each:,.0f} ms |" for each in timed(action)))
        window.close_without_asking()


if __name__ == "__main__":
    main()
