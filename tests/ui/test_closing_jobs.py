"""Closing jobs in the window."""

import pytest
from PySide6.QtWidgets import QLabel

import seedesk
from seedesk.common.figures import figure
from seedesk.history.empty import empty_history
from seedesk.models.choice import ModelChoice
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing
from seedesk.ui.progress.progress_tab import ProgressTab
from seedesk.ui.progress.status_table import FINAL, FINISHED, SPENT
from seedesk.ui.self_test.driving import dialog_of, named, press, show_tab, type_into
from seedesk.wording.revisions import how_made
from tests.bidding import sized
from tests.histories import history, projects
from tests.ui.test_progress import issued, type_cell


def saved_estimates(window, settle):
    window.show_page("Track record")
    show_tab(page := window.page("Track record"), "Saved estimates")
    settle()
    return page


def test_a_firm_with_nothing_bids_tracks_and_closes_three_jobs(window, opened, settle, tmp_path):
    costing = Costing(rate=50, currency="€")
    page = opened(empty_history(), "Plan", model=ModelChoice(reference=True), costing=costing)
    record, medians = saved_estimates(window, settle), []
    assert not record.tabs.isTabVisible(2)
    lines = [Item("Design", {"Own estimate": 100.0}), Item("Build", {"Own estimate": 300.0})]
    for i in range(3):
        plan = Plan(f"Job {i}", lines, one_project=True, client="Acme", pricing=Pricing(price=50_000))
        window.session.edit("plan", plan=plan)
        window.show_page("Plan")
        settle()
        medians.append(page.estimate.effort.median)
        press(page, "Issue…")
        press(dialog_of(window), "Issue")
        settle()
        show_tab(page, "Progress")
        settle()
        for line, hours in enumerate(["200", "600"]):
            type_cell(page.tab, line, SPENT, hours, settle)
            page.tab.cells.fill([(line, FINISHED, True)])
            settle()
        press(page.tab, "Record the update")
        settle()
        assert len(window.session.project.history.table) == i
        press(page.tab, "Close the job…")
        settle()
        dialog = dialog_of(window)
        assert (
            named(dialog, "Final effort").text() == "800"
            and "as one project" in dialog.preview.notices[0].message
        )
        type_into(named(dialog, "Actual cost"), "43,219")
        press(dialog, "Close the job")
        settle()
        assert "It took 800 hours" in page.tab.headline.text() and not page.tab.close_job.isVisible()
        window.show_page("Track record")
        show_tab(record, "Past work")
        settle()
    assert medians == sorted(set(medians)) and not window.session.model.on_reference
    assert ", 1 past project. " in how_made(window.session.project.saved[1].latest)
    show_tab(record, "Your own record")
    settle()
    own = record.own.content
    assert own.headline.text() == "Your own 3 estimates typically missed by 50%."
    assert own.money.table.texts.rows[-1][:3] == ["All 3 jobs", "€150,000", "€150,000"]
    window.show_page("Plan")
    settle()
    for opener in ("Report…", "Status report…"):
        press(page, opener)
        dialog_of(window).write(tmp_path / "client.html")
        settle()
        text = (tmp_path / "client.html").read_text(encoding="utf-8")
        assert "43,2" not in text and "missed" not in text and "margin of" not in text


def test_closing_is_one_edit_and_a_job_can_be_reopened(window, opened, settle):
    issued(opened(history(30), item=Item("", {"Size": 300.0})), settle)
    page, before = saved_estimates(window, settle), window.session.project
    press(page, "Close the job…")
    press(dialog_of(window), "Close the job")
    assert "final effort" in dialog_of(window).problem.text()
    type_into(named(dialog_of(window), "Final effort"), "4000")
    today = (finished := dialog_of(window)._day).text()
    type_into(finished, "2001-02-03")
    press(dialog_of(window), "Close the job")
    assert "before the job began" in dialog_of(window).problem.text()
    type_into(finished, today)
    press(dialog_of(window), "Close the job")
    settle()
    assert len(window.session.model.history.table) == 31
    window.session.undo()
    assert window.session.project is before
    window.session.redo()
    press(page, "Reopen the job")
    settle()
    assert len(window.session.model.history.table) == 30
    assert page.saved.content.table.texts.rows[0][-1] == "Under way, with 4,000 hours spent"


def test_the_saved_estimates_lead_to_progress_after_the_work_was_put_away(window, opened, settle):
    for title, work in (
        ("Estimate", Item("", {"Size": 300.0})),
        ("Plan", Plan("", [Item("A", {"Size": 9.0})])),
    ):
        field = "item" if title == "Estimate" else "plan"
        page = opened(history(30), title, **{field: work})
        issued(page, settle).cells.fill([(0, SPENT, "5")])
        window.session.edit("clear", **{field: type(work)()})
        settle()
        press(saved_estimates(window, settle), "Open")
        settle()
        assert window.showing == title and isinstance(page.tab, ProgressTab) and page.tab.job.name == "Job"


def test_a_reload_keeps_a_closed_job_until_the_spreadsheet_has_it(window, opened, settle, tmp_path):
    (table := projects(20)).to_csv(path := tmp_path / "past.csv", index=False)
    tab = issued(opened(seedesk.read_history(path), item=Item("", {"Size": 300.0})), settle)
    press(tab, "Close the job…")
    type_into(named(dialog_of(window), "Final effort"), "4000")
    press(dialog_of(window), "Close the job")
    settle()
    for name in ("Other", " JOB "):
        table.loc[len(table)] = name, 300, "low", "Web", 4100
        table.to_csv(path, index=False)
        window.imports.reload_from(path)
        settle()
        dialog_of(window).accept()
        settle()
        assert len(window.session.model.history.table) == 22
    assert not window.session.project.history.added


def close_at(window, tab, effort, settle):
    press(tab, "Close the job…")
    type_into(named(dialog_of(window), "Final effort"), effort)
    press(dialog_of(window), "Close the job")
    settle()


def test_deleting_a_closed_job_s_row_leaves_nothing_of_it_with_the_job(window, opened, settle, tmp_path):
    table = projects(20).assign(Status="Done")
    table.loc[20] = "Job", 300, "low", "Web", 1234.5, "In progress"
    table.to_csv(path := tmp_path / "past.csv", index=False)
    tab = issued(opened(seedesk.read_history(path), item=Item("", {"Size": 300.0})), settle)
    close_at(window, tab, "4000", settle)
    before = window.session.project
    assert "1234.5" in repr(before.saved[0].closing)
    window.show_page("History")
    settle()
    (page := window.page("History")).table.selectRow(20)
    page._delete()
    settle()
    job = window.session.project.saved[0]
    assert len(window.session.project.history.records) == 20
    assert job.actual == 4000 and job.closing.rows == ()
    window.session.undo()
    assert window.session.project is before


def test_a_closed_job_shows_its_actual_and_offers_no_outdated_report(window, opened, settle):
    tab = issued(opened(history(30), item=Item("", {"Size": 300.0})), settle)
    type_cell(tab, 0, SPENT, "700", settle)
    press(tab, "Record the update")
    settle()
    close_at(window, tab, "900", settle)
    assert tab.cells.index(0, FINAL).data() == "900" and not tab.report.isVisible()


def test_the_progress_of_an_estimate_fits_a_small_screen(window, opened, settle):
    tab = issued(opened(history(30), item=Item("", {"Size": 300.0})), settle)
    assert tab.minimumSizeHint().width() < 640


def test_the_buttons_stay_on_the_screen_however_long_the_tasks_titles(window, opened, settle):
    lines = [sized(100, f"APP-{i} " + "As a user I would like more " * 12) for i in range(6)]
    tab = issued(opened(history(30), "Plan", plan=Plan("", lines, one_project=False)), settle)
    tab.cells.fill([(0, SPENT, "900"), (3, SPENT, "50"), *((i, FINISHED, True) for i in range(3))])
    settle()
    press(tab, "Close the job…")
    dialog = dialog_of(window)
    room = dialog.screen().availableGeometry()
    dialog.move(dialog.x(), room.bottom() - dialog.frameGeometry().height())
    settle()
    assert len(dialog.preview.notices) == 4 and dialog.height() < 640
    assert dialog.frameGeometry().bottom() <= room.bottom()


def test_progress_and_closing_name_the_same_bid_and_tell_it_from_the_median(window, opened, settle):
    tab = issued(opened(history(30), "Plan", plan=Plan("", [sized(300)])), settle)
    type_cell(tab, 0, SPENT, "900", settle)
    effort = tab.job.latest.estimate.effort
    bid, median = f"{figure(effort.percentile(80))} hours (P80)", f"median of {figure(effort.median)} hours"
    assert bid in tab.findings.text()
    press(tab, "Close the job…")
    said = " ".join(each.text() for each in dialog_of(window).findChildren(QLabel))
    assert bid in said and median in said
    press(dialog_of(window), "Close the job")
    settle()
    assert bid in tab.headline.text() and median in tab.headline.text()


@pytest.mark.parametrize(
    ("client", "proposed", "typed"),
    [
        ("Oakley Ltd.", "Oakley", None),
        ("Oakley Ltd", "Oakley", "Oak"),
        ("Oakley Homes", "Oakley Homes", None),
        ("Birch", "Birch", None),
        ("birch gmbh", "Birch GmbH", None),
    ],
)
def test_closing_proposes_the_client_that_the_history_knows(window, opened, settle, client, proposed, typed):
    past = seedesk.read_history(projects(30).assign(Client=["Oakley", "Birch Ltd", "Birch GmbH"] * 10))
    tab = issued(opened(past, "Plan", plan=Plan("", [sized(100)], one_project=True, client=client)), settle)
    press(tab, "Close the job…")
    type_into(named(dialog := dialog_of(window), "Final effort"), "4000")
    field = named(dialog, "Client in the history")
    assert field.currentText() == proposed
    if typed:
        type_into(field.lineEdit(), typed)
    press(dialog, "Close the job")
    settle()
    assert window.session.project.history.records.Client.iloc[-1] == (typed or proposed)
    assert tab.job.latest.estimate.plan.client == client


def test_an_empty_own_record_leads_to_the_history(window, opened, settle):
    tab = issued(
        opened(history(30), "Plan", plan=Plan("", [sized(100), sized(200)], one_project=False)), settle
    )
    press(tab, "Close the job…")
    type_into(named(dialog_of(window), "Final effort"), "4000")  # a total alone adds no row
    press(dialog_of(window), "Close the job")
    settle()
    show_tab(page := saved_estimates(window, settle), "Your own record")
    settle()
    assert "Close a job" in page.own.content.trend.text()
    press(page, "Open the history")
    assert window.page("History").isVisible()
