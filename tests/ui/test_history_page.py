from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QMenu, QMessageBox

from seedesk import read_history
from seedesk.common.region import Region, set_region
from seedesk.history.edits import leaving_out
from seedesk.importing.sources import Pasted
from seedesk.ui.self_test.driving import dialog_of, named, pick_file, press, type_into
from tests.histories import history

CASES = Path(__file__).parents[1] / "importing/cases"
NAME, EFFORT, SIZE, COMPLEXITY = range(4)


@pytest.fixture
def page(opened):
    return opened(history(12), "History")


def shown(page, column):
    return [page.rows.index(row, column).data() for row in range(page.rows.rowCount())]


def retype(page, row, column, text, qtbot):
    page.table.edit(page.rows.index(row, column))
    editor = next(each for each in page.table.findChildren(QLineEdit) if each.isVisible())
    type_into(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    qtbot.wait(5)


def test_an_edit_retrains_and_is_undone_and_redone(window, page, settle, qtbot):
    before = shown(page, EFFORT)[1]
    retype(page, 1, EFFORT, "1 234,5", qtbot)
    settle()
    assert window.session.model.history.table["Effort"][1] == 1234.5
    assert window.isWindowModified()
    window.commands["undo"].trigger()
    assert (shown(page, EFFORT)[1], window.isWindowModified()) == (before, False)
    window.commands["redo"].trigger()
    assert shown(page, EFFORT)[1] == "1,234.5"


def test_an_edit_repaints_its_own_row_and_the_plot_follows_later(page, settle):
    changed, chart = [], page.plot.chart
    page.rows.dataChanged.connect(lambda first, last: changed.append((first.row(), last.row())))
    page.rows.setData(page.rows.index(3, EFFORT), "1234")
    assert changed == [(3, 3)] and page.plot.chart is chart
    settle()
    assert page.plot.chart is not chart


def test_the_row_numbers_have_room_for_the_reasons_of_those_left_out(window, page, settle):
    reason = "Cancelled halfway"
    window.session.edit("leave out", history=leaving_out(window.session.project.history, [4], reason))
    page.rows.show_view("left_out")
    settle()
    assert page.table.verticalHeader().width() > page.fontMetrics().horizontalAdvance(f"4   {reason}") + 16


def test_what_is_no_number_changes_nothing(window, page, qtbot):
    retype(page, 0, SIZE, "12O", qtbot)
    assert "12O" in dialog_of(window, QMessageBox).text()
    assert not window.session.document.unsaved


def test_sorted_and_filtered_rows_edit_the_right_project(window, page, qtbot, settle):
    table = history(12).table
    page.table.sortByColumn(COMPLEXITY, Qt.SortOrder.AscendingOrder)
    settle()
    assert list(dict.fromkeys(shown(page, COMPLEXITY))) == ["low", "nominal", "high"]
    page.table.sortByColumn(EFFORT, Qt.SortOrder.DescendingOrder)
    settle()
    type_into(page.filter, "WEB")
    settle()
    expected = table[table["Platform"] == "Web"].sort_values("Effort", ascending=False)
    assert shown(page, NAME) == expected["Project"].tolist()
    retype(page, 0, NAME, "=1+1", qtbot)
    assert window.session.project.history.table["Project"][expected.index[0]] == "=1+1"
    page.table.setCurrentIndex(page.rows.index(0, NAME))
    page.table.copy()
    assert QGuiApplication.clipboard().text() == "'=1+1\n"


def test_leaving_out_needs_a_reason_and_can_be_taken_back(window, page):
    page.table.selectRow(2)
    press(page, "Leave out…")
    press(dialog_of(window), "Leave out")
    assert "reason" in dialog_of(window).problem.text()
    type_into(named(dialog_of(window), "Reason"), "Cancelled")
    press(dialog_of(window), "Leave out")
    assert window.session.project.history.left_out == {4: "Cancelled"}
    assert page.summary.whole == "Left out: Cancelled"
    press(page, "Bring back")
    assert len(window.session.project.history.table) == 12


def test_adding_and_deleting(window, page, settle):
    press(page, "Add a project")
    assert page.rows.setData(page.rows.index(12, EFFORT), "900")
    assert len(window.session.project.history.table) == 13
    page.table.selectAll()
    press(page, "Delete")
    settle()
    assert page.empty.isVisible() and window.session.model.on_reference
    window.session.undo()
    assert page.rows.rowCount() == 13


def test_closing_does_not_lose_a_cell_that_is_still_being_typed(window, page):
    page.table.setCurrentIndex(page.rows.index(0, EFFORT))
    QTest.keyClick(page.table, Qt.Key.Key_F2)
    type_into(page.table.findChild(QLineEdit), "777")
    window.close()
    assert "Save the changes" in dialog_of(window).text()
    assert window.session.project.history.table["Effort"][0] == 777


def test_an_export_never_replaces_the_source_spreadsheet(window, opened, settle, tmp_path):
    (tmp_path / "past.csv").write_text("mine")
    page = opened(history(12), "History", source=str(tmp_path / "past.csv"))
    page.findChild(QMenu).actions()[-1].trigger()
    pick_file(window, tmp_path / "past.csv")
    settle()
    assert "would be overwritten" in dialog_of(window).text()
    assert (tmp_path / "past.csv").read_text() == "mine"


def test_finished_work_is_shown_and_beside_it_the_rest(window, opened, settle):
    page = opened(read_history(CASES / "timer-counts.csv"), "History")
    assert page.summary.whole.startswith("54 finished tasks") and page.rows.rowCount() == 54
    for view, rows in (("Open 20", 20), ("Under way 6", 6), ("All 80", 80), ("Finished 54", 54)):
        press(page, view)
        assert page.rows.rowCount() == rows
    page.table.selectRow(0)
    press(page, "Leave out…")
    assert dialog_of(window).windowTitle() == "Leave out 1 task"
    type_into(named(dialog_of(window), "Reason"), "Booked wrongly")
    press(dialog_of(window), "Leave out")
    assert page.rows.rowCount() == 53
    press(page, "Left out 1")
    assert page.rows.headerData(0, Qt.Orientation.Vertical).endswith("Booked wrongly")
    press(page, "Add a task")
    assert page.rows.rowCount() == 81


def test_numbers_and_dates_are_shown_typed_and_found_as_the_region_has_them(window, opened, qtbot, settle):
    set_region(Region(",", ".", "%d.%m.%Y"))
    rows = "Name,Effort,Size,End\na,1234.5,2.5,2024-03-04\nb,90,1,2024-05-20\nc,300,1.75,2024-06-21"
    page = opened(read_history(Pasted(rows)), "History")
    assert [shown(page, column)[0] for column in range(4)] == ["a", "1.234,5", "2,5", "04.03.2024"]
    retype(page, 1, 3, "01.02.2024", qtbot)
    assert str(window.session.project.history.table["End"][1].date()) == "2024-02-01"
    for wanted, found in (("1.234,5", "a"), ("21.06.", "c")):
        type_into(page.filter, wanted)
        settle()
        assert shown(page, NAME) == [found]


def test_the_export_of_a_time_log_is_read_again_as_the_same_projects(window, opened, settle, tmp_path):
    past = read_history(CASES / "time-log.csv", details=CASES / "time-log-details.csv")
    opened(past, "History").findChild(QMenu).actions()[-1].trigger()
    pick_file(window, tmp_path / "sums.csv")
    settle()
    again = read_history(tmp_path / "sums.csv")
    assert (again.names, again.unit) == (past.names, "hours")
    assert again.table[again.effort].tolist() == past.table[past.effort].tolist()


def test_open_work_is_estimated_from_its_view(window, opened, settle):
    page = opened(read_history(CASES / "timer-counts.csv"), "History")
    press(page, "Open 20")
    press(page, "Estimate these")
    settle()
    assert len(dialog_of(window).table.texts.rows) == 20
