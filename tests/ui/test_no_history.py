"""The window with no history, or with a very short one."""

import pandas as pd
import pytest
from PySide6.QtWidgets import QTabWidget

import seedesk
from seedesk.history.edits import with_project, without_rows
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.project import Project
from seedesk.project.project_file import load_project, save_project
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.self_test.driving import dialog_of, pick_file, press, type_into
from seedesk.ui.widgets.busy_overlay import BusyOverlay
from tests.histories import history

OWN = "Own estimate"


@pytest.fixture
def start(window, settle):
    def press_through(*choices):
        press(window.welcome, "Start without a history…")
        for text in (*choices, "Start"):
            press(dialog_of(window), text)
        settle()
        return window.page(window.showing)

    return press_through


def finish(session, number):
    row = {"Project": f"Job {number}", OWN: 500.0 + 100 * number, "Effort": 800.0 + 130 * number}
    session.edit("add", history=with_project(session.project.history, row))


def test_typing_a_figure_gives_an_estimate_and_the_own_record_takes_over(window, start, settle):
    page = start("Days")
    assert page.nothing_given.isVisible() and not page.issue.isEnabled()
    type_into(page.form.fields[OWN].likely, "600")
    settle()
    python = seedesk.new_project("days").bid("Job", pd.DataFrame({OWN: [600]}))
    assert page.estimate.ends == python.estimate.ends
    assert page.card.median.whole == "Median estimate 600 days." and page.issue.isEnabled()
    for number in range(4):
        assert "reference figures" in page.promise.text()
        assert f"80% range after {4 - number} more" in page.promise.text()
        finish(window.session, number)
        settle()
        assert page.estimate.effort.median > 630
    assert "reference figures" not in page.promise.text()
    press(page, "95%")
    settle()
    assert "reference figures and your 4 finished projects" in page.promise.text()


@pytest.mark.parametrize("count", [0, 1, 2])
def test_every_page_and_tab_works(window, start, settle, count):
    assert start("A plan with several lines", "Lines of code") is window.page("Plan")
    lines = Item("A", {OWN: 300.0}), Item("B", {"Lines of code": 4000.0}, {"Lines of code": (3000.0, 7000.0)})
    window.session.edit("describe", item=lines[1], plan=Plan("Bid", lines, one_project=True))
    for number in range(count):
        finish(window.session, number)
    for title in PAGES:
        window.show_page(title)
        tabs = window.page(title).findChild(QTabWidget)
        for index in range(tabs.count() if tabs else 1):
            if tabs and tabs.isTabVisible(index):
                tabs.setCurrentIndex(index)
            settle()
            assert [each.text() for each in window.findChildren(BusyOverlay) if each.isVisible()] == []
    assert "reference figures" in window.page("Plan").card.basis.whole
    assert "reference figures" in window.page("Models").status.text()


def test_the_empty_history_says_what_to_do_and_takes_a_row(window, start, settle):
    start()
    window.show_page("History")
    page = window.page("History")
    for command in ("columns", "review"):
        window.commands[command].trigger()
        settle()
        dialog_of(window).reject()
    press(page.empty, "Add a project")
    settle()
    assert page.table.isVisible() and len(window.session.project.history.records) == 1


def test_a_spreadsheet_can_be_brought_into_the_empty_history(window, start, settle, tmp_path):
    (tmp_path / "one.csv").write_text("Name,Estimated hours,Actual hours\nShop,800,1200\n")
    start()
    window.show_page("History")
    press(window.page("History").empty, "Bring in a spreadsheet…")
    pick_file(window, tmp_path / "one.csv")
    settle()
    dialog_of(window).accept()
    settle()
    assert window.session.model.history.names == ["Shop"]


def test_importing_two_projects_gives_a_model(window, settle, tmp_path):
    (tmp_path / "two.csv").write_text("Project,Screens,Hours\nA,10,400\nB,30,1100\n")
    window.open(tmp_path / "two.csv")
    for _ in range(3):
        settle()
        if wizard := dialog_of(window):
            wizard.next.click()
    settle()
    page = window.page("Estimate")
    type_into(page.form.fields["Screens"].likely, "20")
    settle()
    assert 700 < page.estimate.effort.median < 800 and page.estimate.effort.basis == "reference"


def test_a_short_history_gets_reference_figures_by_itself_and_keeps_them(window, settle, tmp_path):
    path = tmp_path / "firm.seedesk"
    save_project(Project(history(6)), path)
    window.open(path)
    settle()
    assert window.session.model.supports(0.95) and not window.session.document.unsaved
    window.files.save()
    settle()
    assert load_project(path).model.reference


def test_a_long_history_does_without_until_it_becomes_short(opened, settle):
    session = opened(history(30)).session
    assert not session.project.model.reference
    session.edit("delete", history=without_rows(history(30), history(30).records.index[1:]))
    settle()
    assert session.model.on_reference
    session.undo()
    assert not session.project.model.reference


def test_tabs_that_need_past_work_come_with_the_first_finished_project(window, start, settle):
    page = start()
    type_into(page.form.fields[OWN].likely, "600")
    settle()

    def offered():
        return [page.tabs.tabText(i) for i in range(page.tabs.count()) if page.tabs.isTabVisible(i)]

    assert offered() == ["Ranges", "Budget", "Scenarios"]
    finish(window.session, 0)
    settle()
    assert {"Similar projects", "What drives it", "Cross-check"} < {*offered()}


def test_models_claims_no_more_than_the_estimate_does_after_three_jobs(window, start, settle):
    start()
    for number, (own, effort) in enumerate([(200.0, 290.0), (150.0, 200.0), (300.0, 410.0)]):
        row = {"Project": f"Job {number}", OWN: own, "Effort": effort}
        window.session.edit("add", history=with_project(window.session.project.history, row))
    window.show_page("Models")
    settle()
    page = window.page("Models")
    assert "guaranteed" not in page.status.text() and "no guarantee" in page.status.text()
    assert "37% more than your own estimate" in page.tabs.currentWidget().content.details.text()
    window.session.edit("change confidence", confidence=0.5)
    settle()
    assert "are guaranteed" in page.status.text()
