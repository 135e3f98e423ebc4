"""Following a job in the window."""

from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from seedesk import read_history
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.plans.reading import read_lines
from seedesk.ui.progress.status_table import DONE, FINAL, FINISHED, ISSUED, LEFT_TO_DO, SPENT
from seedesk.ui.self_test.driving import dialog_of, named, press, show_tab, type_into
from tests.bidding import sized
from tests.histories import history
from tests.project.test_backlogs import export


def issued(page, settle):
    press(page, "Issue…")
    type_into(named(dialog_of(page.window()), "Name"), "Job")
    press(dialog_of(page.window()), "Issue")
    settle()
    show_tab(page, "Progress")
    settle()
    return page.tab


@pytest.fixture
def tab(opened, settle):
    lines = [sized(100, "Front"), sized(200, "Back"), Item("Training", effort=(40, 40, 40))]
    return issued(opened(history(30), "Plan", plan=Plan("", lines, one_project=False)), settle)


def type_cell(tab, line, column, text, settle):
    tab.table.setCurrentIndex(index := tab.cells.index(line, column))
    tab.table.edit(index)
    type_into(editor := tab.table.indexWidget(index), text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    settle()


def set_day(tab, text, settle):
    type_into(tab.day.editor, text)
    QTest.keyClick(tab.day.editor, Qt.Key.Key_Return)
    settle()


def test_an_update_is_typed_recorded_printed_and_undone(window, tab, settle, tmp_path):
    revision = tab.job.latest
    assert not tab.record.isEnabled() and not tab.report.isEnabled()
    type_cell(tab, 0, SPENT, "900", settle)
    tab.table.setCurrentIndex(tab.cells.index(0, FINISHED))
    QTest.keyClick(tab.table, Qt.Key.Key_Space)
    settle()
    type_cell(tab, 1, SPENT, "250", settle)
    assert "Spent 1,150 hours" in tab.findings.text() and tab.standing.lines[0].ends == pytest.approx(
        (900, 900)
    )
    shown = tab.headline.text()
    press(tab, "Record the update")
    settle()
    assert (len(tab.job.standings), tab.job.draft, tab.job.actual) == (1, None, None)
    assert tab.job.latest is revision and tab.headline.text() == shown and tab.plot.chart
    press(tab, "Status report…")
    press(dialog_of(window), "Internal use")
    dialog_of(window).write(tmp_path / "status.html")
    settle()
    assert shown in (tmp_path / "status.html").read_text(encoding="utf-8")
    window.session.undo()
    settle()
    assert tab.job.standings == () and tab.job.draft.spent == 1150


def test_less_spent_and_an_earlier_date_are_refused_and_stay_typed(tab, settle):
    set_day(tab, "2020-03-01", settle)
    type_cell(tab, 0, SPENT, "500", settle)
    press(tab, "Record the update")
    settle()
    type_cell(tab, 0, SPENT, "400", settle)
    for day, words in (("2020-02-01", "before the last one"), ("2020-04-01", "Less is spent on “Front”")):
        set_day(tab, day, settle)
        press(tab, "Record the update")
        settle()
        assert words in tab.messages.notices[0].message and tab.job.draft.spent == 400
    press(tab, "It is a correction")
    settle()
    assert [(each.update.day, each.update.spent) for each in tab.job.standings] == [
        (date(2020, 3, 1), 500),
        (date(2020, 4, 1), 400),
    ]


@pytest.mark.parametrize(
    ("column", "text"), [(SPENT, "-5"), (SPENT, "lots"), (DONE, "130"), (LEFT_TO_DO, "-1")]
)
def test_a_bad_cell_names_its_line_and_changes_nothing(tab, settle, column, text):
    type_cell(tab, 1, column, text, settle)
    assert "Back" in tab.messages.notices[0].message and tab.job.draft is None


def test_pasted_rows_are_matched_and_a_line_taken_out_stays_out(tab, settle):
    QGuiApplication.clipboard().setText("Name\tHours\nback\t120\nHolidays\t16\n")
    for added in (["Holidays"], []):
        QTest.keyClick(tab.table, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
        settle()
        update = tab.job.update
        assert [item.name for item in update.items[3:]] == added and update.statuses[1].spent == 120
        if added:
            assert tab.messages.codes == ["added-scope", "columns-read"]
            tab.table.selectRow(3)
            tab._take_out()
            settle()


def test_hours_so_far_do_not_finish_a_single_estimate(opened, settle):
    page = opened(history(30), "Estimate", item=sized(100))
    assert not page.tabs.isTabVisible(page.tabs.count() - 1)
    tab = issued(page, settle)
    used = round(2 * page.estimate.effort.median)
    type_cell(tab, 0, SPENT, str(used), settle)
    assert tab.standing.effort.interval(0.8)[0] > used and tab.standing.within_bid == 0
    assert tab.job.actual is None and len(page.session.project.history.table) == 30


def test_the_controls_rest_while_the_job_is_gone(window, tab, settle):
    window.session.undo()
    assert not tab.isEnabled()
    window.session.redo()
    settle()
    show_tab(window.page("Plan"), "Progress")
    settle()
    assert tab.isEnabled()


def test_a_new_revision_reaches_the_last_update_and_an_open_risk_says_so(window, tab, settle):
    type_cell(tab, 0, SPENT, "900", settle)
    press(tab, "Record the update")
    settle()
    recorded, plan = tab.standing, window.session.project.plan
    risk = Item("Late data", effort=(120, 120, 120), chance=0.3)
    window.session.edit("Add", plan=replace(plan, items=(*plan.items, risk)))
    settle()
    issued(window.page("Plan"), settle)
    assert (tab.standing.revision, tab.job.standings) == (2, (recorded,))
    assert tab.cells.index(3, FINAL).data() == "120 if it happens"


@pytest.mark.parametrize("in_cell", [True, False])
def test_what_is_being_typed_is_dropped_when_its_job_goes(window, tab, settle, qtbot, in_cell):
    with qtbot.waitActive(window):
        window.activateWindow()
    if in_cell:
        tab.table.setCurrentIndex(index := tab.cells.index(0, SPENT))
        tab.table.edit(index)
    type_into(tab.table.indexWidget(index) if in_cell else tab.day.editor, "90" if in_cell else "2020-01-06")
    window.session.undo()
    settle()
    assert not window.session.project.saved


def test_a_reload_offers_the_hours_that_it_brought(window, opened, settle, tmp_path):
    (table := export()).to_csv(path := tmp_path / "tasks.csv", index=False)
    past = read_history(path)
    page = opened(past, "Plan", source=str(path), plan=Plan("", read_lines(past.backlog, past)[0]))
    tab = issued(page, settle)
    assert tab.fresher.isHidden()
    table.loc[100, ["Status", "Time Spent"]] = "In Progress", 7 * 3600
    table.to_csv(path, index=False)
    window.imports.reload()
    settle()
    dialog_of(window).accept()
    settle()
    press(tab, "Fill from the history")
    settle()
    assert tab.job.draft.spent == 7 and tab.fresher.isHidden()


def test_a_line_that_is_only_money_says_so(opened, settle):
    lines = [sized(100), Item("Licence", money=6000.0), Item("Travel", effort=(40, 40, 40), money=900.0)]
    cells = issued(opened(history(30), "Plan", plan=Plan("", lines, one_project=False)), settle).cells
    assert [cells.index(i, ISSUED).data() for i in (1, 2)] == ["A sum of money", "40"]
