import re
from datetime import date

import pytest
from PySide6.QtTest import QTest

from seedesk.api.projects import OpenedProject
from seedesk.estimates.closing import Closing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.finishing import closed
from seedesk.project.project import Project
from seedesk.ui.saved.panel import SavedEstimatesPanel
from seedesk.ui.self_test.driving import dialog_of, named, press, type_into
from tests.histories import history


@pytest.fixture
def issue(window, opened, settle):
    page = opened(history(20), item=Item("R&D <b>pilot</b>", {"Size": 300.0, "Platform": "Web"}))

    def issue(size, **fields):
        window.show_page("Estimate")
        type_into(page.form.fields["Size"].likely, size)
        settle()
        press(page, "Issue…")
        for name, text in fields.items():
            type_into(named(dialog_of(window), name), text)
        press(dialog_of(window), "Issue")
        settle()

    return issue


@pytest.fixture
def panel(window):
    panel = SavedEstimatesPanel(window.session)
    yield panel
    panel.deleteLater()


def test_an_override_needs_its_reason(window, issue):
    issue("300", Override="5000")
    assert "reason" in dialog_of(window).problem.text()
    assert window.session.project.saved == ()


def test_a_history_too_short_to_test_leads_to_its_saved_estimates(window, issue, opened):
    issue("300")
    saved = window.session.project.saved
    assert opened(history(20), "Track record", saved=saved).tabs.currentIndex() == 0
    window.show_page("Welcome")
    assert opened(history(3), "Track record", saved=saved).saved.content.table.isVisible()


@pytest.mark.parametrize("line", [Item("Only a name"), Item("Licence", money=500.0)])
def test_a_closed_job_that_was_issued_with_no_effort_is_shown(window, opened, settle, line):
    project = OpenedProject(Project(history(20), plan=Plan("Job", [line], one_project=True)))
    project.issue("Job", day="2022-01-01")
    project = project._project
    saved = closed(project, project.saved[0], 50.0, Closing(date(2022, 5, 6))).saved
    page = opened(history(3), "Track record", saved=project.saved)
    page.tabs.setCurrentIndex(0)
    window.show_page("Welcome")
    opened(history(3), "Track record", saved=saved)
    assert page.saved.content.table.texts.rows[0][-1] == "No effort was estimated"
    assert "held" not in page.saved.content.summary.text()
    page.tabs.setCurrentWidget(page.own)
    settle()


def test_issue_revise_and_close_into_the_history(window, issue, panel, settle):
    issue("300", Author="PM")
    issue("450", Override="5000", Reason="New supplier")
    panel.show()
    (saved,) = window.session.project.saved
    assert [revision.figure == 5000 for revision in saved.revisions] == [False, True]
    assert any("Size: 300 → 450" in text.text() for text in panel.findChildren(type(panel.summary)))

    press(panel, "Close the job…")
    type_into(named(dialog_of(panel), "Final effort"), f"{saved.latest.estimate.effort.median:.0f}")
    press(dialog_of(panel), "Close the job")
    settle()
    assert panel.summary.text() == "The range held for 1 of 1 finished estimate."
    settle()
    added = window.session.model.history.table.iloc[-1]
    assert added[["Project", "Size", "Effort"]].tolist() == [
        saved.name,
        450,
        round(saved.latest.estimate.effort.median),
    ]
    assert panel.reopen.isVisible() and not panel.close_job.isVisible()
    assert window.session.project.saved[0].revisions == saved.revisions


def test_a_plan_is_issued_and_its_report_states_the_issued_figure(window, opened, settle, tmp_path):
    plan = Plan("", (Item("A", {"Size": 200.0}), Item("B", {"Size": 400.0})), one_project=False)
    page = opened(history(20), "Plan", plan=plan)
    press(page, "Issue…")
    for name, text in {"Name": "Bid", "Override": "12345", "Reason": "Fixed price"}.items():
        type_into(named(dialog_of(window), name), text)
    press(dialog_of(window), "Issue")
    settle()
    (saved,) = window.session.project.saved
    assert (saved.latest.estimate.plan.items, saved.latest.estimate.effort.median) == (
        plan.items,
        page.estimate.effort.median,
    )
    press(page, "Report…")
    dialog_of(window).write(tmp_path / "bid.html")
    settle()
    assert "12,345 hours" in (tmp_path / "bid.html").read_text(encoding="utf-8")


def test_an_emptied_plan_brings_nothing_of_its_client_to_the_next(window, opened, settle, tmp_path):
    page = opened(history(20), "Plan", plan=Plan("", (Item("A", {"Size": 200.0}),)))
    press(page, "Issue…")
    for name, text in {
        "Name": "Acme",
        "Override": "12345",
        "Reason": "Acme pays",
        "Assumptions": "Acme",
    }.items():
        QTest.keyClicks(named(dialog_of(window), name), text)
    press(dialog_of(window), "Issue")
    settle()
    page.items.table.selectAll()
    press(page, "Remove")
    page.items.add([Item("A", {"Size": 200.0})])
    settle()
    for reader in ("The client", "Internal use"):
        press(page, "Report…")
        press(dialog_of(window), reader)
        dialog_of(window).write(tmp_path / "next.html")
        settle()
        assert not re.search("Acme|12,345", (tmp_path / "next.html").read_text(encoding="utf-8"))
