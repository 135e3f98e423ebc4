from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from seedesk import train
from seedesk.common.figures import figure
from seedesk.plans.plan import Plan
from seedesk.ui.pages.plan.table_model import FIRST_DRIVER, NAME
from seedesk.ui.self_test.driving import press, show_tab, type_into
from tests.bidding import FORMULA, MARKUP, sized
from tests.histories import history, projects

PLAN = Plan("", [sized(100, MARKUP), sized(300, FORMULA), sized(600, "Big")], one_project=False)
SIZE, COMPLEXITY = FIRST_DRIVER, FIRST_DRIVER + 1


@pytest.fixture
def page(opened, window, qtbot):
    with qtbot.waitActive(window):
        window.activateWindow()
    return opened(history(30), "Plan", plan=PLAN)


def go_to(page, row, column):
    page.items.table.setFocus()
    page.items.table.setCurrentIndex(page.items.cells.index(row, column))


def enter(text):
    """Into the cell editor that is open."""
    editor = QApplication.focusWidget()
    type_into(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()


def edit(page, row, column, text):
    go_to(page, row, column)
    QTest.keyClick(page.items.table, Qt.Key.Key_F2)
    enter(text)


def paste(page, text):
    QGuiApplication.clipboard().setText(text)
    QTest.keySequence(page.items.table, QKeySequence.StandardKey.Paste)


def items_of(page):
    return page.session.project.plan.items


def test_an_empty_plan_leads_to_a_first_item(opened, settle):
    page = opened(history(30), "Plan")
    assert page.empty.isVisible() and not page.report.isEnabled()
    press(page, "Add an item")
    settle()
    assert not page.empty.isVisible() and page.report.isEnabled()
    assert page.card.cautions.codes == ["only-a-name"]


def test_pasted_items_have_the_total_that_python_gives(opened, window, qtbot, settle):
    with qtbot.waitActive(window):
        window.activateWindow()
    page, new = opened(history(30), "Plan"), projects(5, seed=4).drop(columns="Effort")
    QGuiApplication.clipboard().setText(new.to_csv(sep="\t", index=False))
    QTest.keySequence(window, QKeySequence.StandardKey.Paste)
    settle()
    assert page.estimate is None and not page.card.isVisible()
    press(page, "Separate projects")
    settle()
    total = train(history(30)).estimate(new).total()
    assert [item.name for item in items_of(page)] == new.Project.tolist()
    assert page.card.median.whole == f"Median total {figure(total.median)} hours."
    assert page.card.range.whole == "80% range: {} to {}.".format(*map(figure, total.interval(0.8)))
    assert page.items.cells.rowCount() == 5


def test_a_typed_three_point_size_widens_the_total_and_undoes(page, settle):
    before = page.estimate.effort.interval()
    edit(page, 2, SIZE, "400 / 600 / 1100")
    assert page.items.cells.index(2, 1).data() == ""
    settle()
    assert items_of(page)[2].spreads == {"Size": (400, 1100)}
    assert page.estimate.effort.interval()[1] > before[1]
    page.session.undo()
    settle()
    assert page.estimate.effort.interval() == before


@pytest.mark.parametrize("text", ["lots", "600 / 400 / 900", "1 / / 3"])
def test_a_cell_that_makes_no_sense_is_refused(page, text):
    edit(page, 0, SIZE, text)
    assert page.items.messages.codes == ["refused"] and page.session.project.plan == PLAN


def test_cells_paste_at_the_cursor_and_rows_copy_as_text(page, settle):
    go_to(page, 2, SIZE)
    paste(page, "50\tHIGH\r\n70\tlow\r\n")
    assert [(item.values["Size"], item.values["Complexity"]) for item in items_of(page)[2:]] == [
        (50, "high"),
        (70, "low"),
    ]
    go_to(page, 0, COMPLEXITY)
    paste(page, "high\nfiendish\n")
    assert "no level of Complexity" in page.items.messages.notices[0].message
    assert items_of(page)[0] == PLAN.items[0]
    settle()
    page.items.table.clearSelection()
    go_to(page, 1, NAME)
    page.items.table.selectRow(1)
    QTest.keySequence(page.items.table, QKeySequence.StandardKey.Copy)
    copied = QGuiApplication.clipboard().text()
    assert copied.startswith("'=1+1\t")
    go_to(page, 3, NAME)
    paste(page, copied)
    assert items_of(page)[3].values == PLAN.items[1].values


def test_items_are_cleared_duplicated_and_removed(page, settle):
    go_to(page, 1, SIZE)
    QTest.keyClick(page.items.table, Qt.Key.Key_Delete)
    settle()
    assert "Size" not in items_of(page)[1].values and page.card.cautions.codes == ["missing-driver"]
    press(page, "Duplicate")
    go_to(page, 0, NAME)
    press(page, "Remove")
    assert [item.name for item in items_of(page)] == [FORMULA, "Big", FORMULA]
    page.items.table.selectAll()
    press(page, "Remove")
    assert page.empty.isVisible()


def test_the_shared_error_is_measured_until_it_is_set(page, settle):
    show_tab(page, "Ranges")
    settle()
    measured, top = page.estimate.shared_error, page.estimate.effort.percentile(90)
    assert page.tab.shared.value() == round(100 * measured) and page.session.project.plan.shared_error is None
    QTest.keyClick(page.tab.shared, Qt.Key.Key_End)
    settle()
    assert page.session.project.plan.shared_error == 1 and page.estimate.effort.percentile(90) > top
    press(page, "Use measured")
    settle()
    assert page.estimate.shared_error == measured


def test_the_budget_tab_reads_the_total(page, settle):
    show_tab(page, "Budget")
    settle()
    assert figure(page.estimate.effort.percentile(80)) in page.tab.reading.text()


def test_no_figure_of_an_older_model_stays_on_show(page, settle):
    page.session.edit("leave out", history=replace(page.session.project.history, left_out={2: ""}))
    assert page.estimate is None and page.items.cells.index(0, 1).data() == ""
    settle()
    assert page.card.model is page.session.model


def test_a_long_plan_draws_every_item_and_a_longer_one_is_refused(page, settle):
    show_tab(page, "Ranges")
    settle()
    plot = page.tab.plot
    assert list(plot.chart.up.named.values()) == [MARKUP, FORMULA, "Big"]
    page.items.add([sized(50 + i) for i in range(197)])
    settle()
    assert len(plot.chart.marks[-1].x) == 200 and plot.chart.up.named is None
    assert not page.items.add([sized(50)] * 2000) and len(items_of(page)) == 200
