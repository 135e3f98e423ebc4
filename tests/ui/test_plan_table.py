import random
from dataclasses import replace
from datetime import date

import pandas as pd
import pytest
from PySide6.QtCore import QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from seedesk import read_history
from seedesk.common.figures import figure
from seedesk.common.region import Region, region, set_region
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing, Schedule
from seedesk.ui.pages.plan.cells import (
    CHANCE,
    COST,
    FIRST_DRIVER,
    GROUP,
    MEDIAN,
    MONEY,
    NAME,
    OWN,
    PRICE,
    RANGE,
)
from seedesk.ui.self_test import driving
from seedesk.ui.self_test.driving import press, type_into
from seedesk.ui.theme import colours
from tests.bidding import FORMULA, MARKUP, sized
from tests.fuzzing import odd_cells
from tests.histories import history, projects

PLAN = Plan("", [sized(100, MARKUP), sized(300, FORMULA), sized(600, "Big")], one_project=False)
SIZE, COMPLEXITY = FIRST_DRIVER, FIRST_DRIVER + 1


def fixed(name, hours, **fields):
    return Item(name, effort=(hours, hours, hours), **fields)


BACKLOG = Plan("", [fixed(f"{'Web' if i % 2 else 'App'} {i}", 10.0 * i) for i in range(1, 41)])


@pytest.fixture
def show(opened, window, qtbot):
    with qtbot.waitActive(window):
        window.activateWindow()

    def show_plan(plan, past=None, **fields):
        return opened(past or history(30), "Plan", plan=replace(plan, one_project=False), **fields)

    return show_plan


@pytest.fixture
def page(show):
    return show(PLAN)


def go_to(page, row, column):
    page.items.table.setFocus()
    only = QItemSelectionModel.SelectionFlag.ClearAndSelect
    page.items.table.selectionModel().setCurrentIndex(page.items.cells.index(row, column), only)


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


def keys(page, sequence):
    QTest.keySequence(page.items.table, QKeySequence(sequence))


def choose(page, menu, entry):
    button = next(each for each in page.findChildren(QPushButton) if each.text() == menu and each.isVisible())
    next(action for action in button.menu().actions() if action.text() == entry).trigger()


def click_header(page, column):
    header = page.items.table.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(column) + 20, 10)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)


def items_of(page):
    return page.session.project.plan.items


def names_of(page):
    return [item.name for item in items_of(page)]


def texts(page, column):
    return [page.items.cells.index(row, column).data() for row in range(page.items.cells.rowCount())]


def headers(page):
    titles = (
        page.items.cells.headerData(j, Qt.Orientation.Horizontal) for j in page.items.table.shown_columns()
    )
    return [title.replace("\n", " ") for title in titles]


def picture(page):
    return page.items.table.viewport().grab().toImage()


def test_three_lines_with_no_rates_show_no_more_than_they_use(page):
    assert headers(page) == [
        "Name",
        "Median (hours)",
        "80% range",
        "Share of risk",
        "Size",
        "Complexity",
        "Platform",
    ]
    assert not page.items.search.isVisible() and not page.items.budget.isVisible()
    assert texts(page, NAME) == [MARKUP, FORMULA, "Big", "Total"]
    assert texts(page, MEDIAN)[-1] == figure(page.estimate.effort.median)
    press(page, "4 more columns")
    assert "Money" in headers(page)
    press(page, "Fewer columns")
    assert "Money" not in headers(page)


def test_a_typed_three_point_size_widens_the_total_and_undoes(page, settle):
    before = page.estimate.effort.interval()
    edit(page, 2, SIZE, "400 / 600 / 1100")
    assert texts(page, MEDIAN)[2:] == ["", ""]
    settle()
    assert items_of(page)[2].spreads == {"Size": (400, 1100)}
    assert page.estimate.effort.interval()[1] > before[1]
    page.session.undo()
    settle()
    assert page.estimate.effort.interval() == before


def test_a_risk_is_added_and_typed_by_keyboard(page, settle):
    choose(page, "Add", "Risk")
    for text in ("Migration", "30"):
        type_into(QApplication.focusWidget(), text)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        settle()  # figures that arrive leave the next editor open
    enter("30 / 40 / 80")
    assert items_of(page)[3] == Item("Migration", chance=0.3, effort=(30, 40, 80))
    assert texts(page, CHANCE) == ["", "", "", "30%", ""]


@pytest.mark.parametrize(
    ("text", "chance"), [("30", 0.3), ("30 %", 0.3), ("0.3", 0.3), ("0.5%", 0.005), ("100", 1)]
)
def test_a_chance_is_read_as_people_write_it(page, text, chance):
    page.items.fold.click()
    edit(page, 0, CHANCE, text)
    assert items_of(page)[0].chance == pytest.approx(chance)
    assert page.items.table.currentIndex().row() == 1


def test_own_hours_are_in_the_unit_on_show_and_the_region_s_marks(show, settle):
    usual = region()
    set_region(Region(",", "."))
    try:
        page = show(Plan("", [fixed("Workshop", 20)]), costing=Costing(show="days"))
        assert "Own effort (days)" in headers(page) and texts(page, OWN)[0] == "2,5"
        edit(page, 0, OWN, "1.250")
        settle()
        assert items_of(page)[0].effort == (10_000,) * 3 and texts(page, MEDIAN)[0] == "1.250"
    finally:
        set_region(usual)


@pytest.mark.parametrize(
    ("column", "title", "text"),
    [
        (SIZE, "Size", "lots"),
        (SIZE, "Size", "600 / 400 / 900"),
        (SIZE, "Size", "1 / / 3"),
        (CHANCE, "Chance", "130%"),
        (CHANCE, "Chance", "-5"),
        (OWN, "Own hours", "-4"),
        (MONEY, "Money", "-4"),
    ],
)
def test_a_cell_that_makes_no_sense_is_named_and_refused(page, column, title, text):
    page.items.fold.click()
    edit(page, 0, column, text)
    assert page.items.messages.notices[0].message.startswith(f"{title} of {MARKUP} cannot be “{text}”.")
    assert page.session.project.plan == PLAN and page.items.table.currentIndex().row() == 0


def test_groups_have_subtotals_and_lines_a_cost_and_a_price(show, settle):
    lines = [
        fixed("Design", 100, group="Build"),
        fixed("Code", 300, group="Build"),
        Item("Licence", money=5000.0, group="Run"),
        fixed("Rework", 200, chance=0.5),
        Item("Later"),
    ]
    page = show(Plan("", lines, pricing=Pricing(price=110_000)), costing=Costing(100, currency="£"))
    assert texts(page, NAME) == [
        "Design",
        "Code",
        "Subtotal: Build",
        "Licence",
        "Subtotal: Run",
        "Rework",
        "Later",
        "Total",
    ]
    assert texts(page, MEDIAN)[:7] == ["100", "300", "400", "", "", "200", ""] and texts(page, RANGE)[0] == ""
    assert texts(page, COST) == [
        "£10,000",
        "£30,000",
        "£40,000",
        "£5,000",
        "£5,000",
        "£10,000",
        "",
        "£55,000",
    ]
    prices = [int(text[1:].replace(",", "") or 0) for text in texts(page, PRICE)]
    assert (
        prices[0] + prices[1] == prices[2] and prices[2] + prices[3] == prices[7] == 110_000 and not prices[5]
    )
    go_to(page, 5, GROUP)
    paste(page, "build")
    assert texts(page, NAME)[5:] == ["Subtotal: Build", "Subtotal: Run", "Total"]
    assert page.items.table.currentIndex().siblingAtColumn(NAME).data() == "Rework"


def test_one_group_column_serves_the_history_s_too(show):
    past = read_history(projects(30).assign(Epic=["North", "South", "East"] * 10), group="Epic")
    page = show(PLAN, past)
    assert "Group" in headers(page) and "Epic" not in headers(page)
    go_to(page, 0, GROUP)
    paste(page, "north")
    assert items_of(page)[0].group == items_of(page)[0].values["Epic"] == "North"
    keys(page, "Del")
    assert items_of(page)[0] == PLAN.items[0]


def test_cells_paste_at_the_cursor_and_rows_copy_as_text(page, settle):
    go_to(page, 2, SIZE)
    paste(page, "50\tHIGH\r\n70\tlow\r\n")
    assert [(item.values["Size"], item.values["Complexity"]) for item in items_of(page)[2:]] == [
        (50, "high"),
        (70, "low"),
    ]
    go_to(page, 0, COMPLEXITY)
    paste(page, "high\nfiendish\n")
    assert f"Complexity of {FORMULA} cannot be “fiendish”" in page.items.messages.notices[0].message
    assert items_of(page)[0] == PLAN.items[0]
    settle()
    go_to(page, 1, NAME)
    keys(page, "Shift+End")
    keys(page, "Ctrl+C")
    copied = QGuiApplication.clipboard().text()
    assert copied.startswith("'=1+1\t") and copied.count("\t") == len(headers(page)) - 1
    go_to(page, 3, NAME)
    keys(page, "Ctrl+V")
    assert items_of(page)[3] == PLAN.items[1]


def test_pasted_headings_bring_chances_and_groups(page, settle):
    go_to(page, 0, NAME)
    paste(page, "Package\tSize\tProbability\tEpic\nMigration\t200\t30%\tData\nPortal\t150\t100%\tWeb\n")
    settle()
    assert [(each.name, each.chance, each.group) for each in items_of(page)[3:]] == [
        ("Migration", 0.3, "Data"),
        ("Portal", 1, "Web"),
    ]
    assert {"Group", "Chance"} <= set(headers(page))


def test_lines_are_cleared_duplicated_and_removed(page, settle):
    go_to(page, 1, SIZE)
    keys(page, "Del")
    settle()
    assert "Size" not in items_of(page)[1].values
    keys(page, "Ctrl+D")
    go_to(page, 0, NAME)
    press(page, "Remove")
    assert names_of(page) == [FORMULA, FORMULA, "Big"]
    keys(page, "Ctrl+A")
    keys(page, "Del")
    assert page.empty.isVisible()


def test_a_button_ends_the_typing_of_a_cell_first(page):
    go_to(page, 0, NAME)
    QTest.keyClick(page.items.table, Qt.Key.Key_F2)
    type_into(QApplication.focusWidget(), "Gone")
    press(page, "Remove")
    go_to(page, 1, NAME)
    assert names_of(page) == [FORMULA, "Big"]


def test_cells_can_be_typed_after_a_line_goes_from_under_its_editor(page, settle):
    choose(page, "Add", "Line")
    page.session.undo()
    settle()
    edit(page, 0, NAME, "First")
    assert names_of(page) == ["First", FORMULA, "Big"]


def test_tab_stays_on_a_refused_cell(page):
    go_to(page, 0, SIZE)
    QTest.keyClick(page.items.table, Qt.Key.Key_F2)
    type_into(QApplication.focusWidget(), "lots")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    assert QApplication.focusWidget().accessibleName() == "Size" and page.items.messages.codes == ["refused"]
    enter("120")
    assert items_of(page)[0].values["Size"] == 120 and not page.items.messages.codes


def test_a_header_sorts_both_ways_with_blanks_last_and_undoes(show):
    plan = Plan("", [sized(300, "Task 10"), Item("Later"), sized(600, "task 9"), sized(100, "Task 11")])
    page = show(plan)
    click_header(page, MEDIAN)
    assert names_of(page) == ["Task 11", "Task 10", "task 9", "Later"]
    choose(page, "More", "Sort by this column")
    assert names_of(page) == ["task 9", "Task 10", "Task 11", "Later"]
    click_header(page, NAME)
    assert names_of(page) == ["Later", "task 9", "Task 10", "Task 11"]
    for _ in range(3):
        page.session.undo()
    assert items_of(page) == plan.items


def test_lines_move_by_keyboard_and_stay_selected(page):
    go_to(page, 0, SIZE)
    keys(page, "Shift+Down")
    for _ in range(2):
        keys(page, "Alt+Down")
        assert names_of(page) == ["Big", MARKUP, FORMULA] and page.items.table.selected_rows() == [1, 2]
    keys(page, "Alt+Up")
    assert page.session.project.plan == PLAN


def test_a_filtered_view_touches_only_the_lines_on_show(show):
    page = show(BACKLOG)
    go_to(page, 0, NAME)
    keys(page, "Ctrl+F")
    type_into(QApplication.focusWidget(), "web 3")
    assert texts(page, NAME) == [*(f"Web {i}" for i in (3, 31, 33, 35, 37, 39)), "Total of all 40 lines"]
    go_to(page, 0, OWN)
    paste(page, "1\n2\n")
    paste(page, "5\n" * 7)
    assert page.items.messages.codes == ["refused"]
    edit(page, 0, NAME, "Renamed")
    assert texts(page, NAME)[:2] == ["Renamed", "Web 31"]
    click_header(page, OWN)
    assert [items_of(page)[i].effort[0] for i in (2, 38)] == [390, 1]
    keys(page, "Ctrl+A")
    press(page, "Remove")
    assert items_of(page) == tuple(item for item in BACKLOG.items if not item.name.startswith("Web 3"))
    choose(page, "Add", "Line")
    assert len(texts(page, NAME)) == 34 + 2


def test_names_and_the_total_stay_in_view(show):
    page = show(BACKLOG)
    table, before = page.items.table, picture(page)
    table.setColumnWidth(RANGE, 2000)
    table.horizontalScrollBar().setValue(1500)
    names = 0, 0, table.columnWidth(NAME), table.rowHeight(0) * 2
    assert picture(page).copy(*names) == before.copy(*names)
    table.verticalScrollBar().setValue(table.verticalScrollBar().maximum())
    height = table.rowHeight(0)
    total = [each.copy(0, each.height() - height, names[2], height) for each in (before, picture(page))]
    assert total[0] == total[1]
    table.scrollToTop()
    go_to(page, 20, MEDIAN)
    cell = table.visualRect(table.currentIndex())
    assert cell.left() >= names[2] and cell.bottom() < table.viewport().height() - height


def test_a_caution_is_on_its_cell(show):
    page = show(Plan("", [sized(90_000, MARKUP), sized(300)]))
    cells, (caution,) = (
        page.items.cells,
        [each for each in page.estimate.lines[0].cautions if each.column == "Size"],
    )
    assert caution.message in cells.index(0, SIZE).data(Qt.ItemDataRole.AccessibleDescriptionRole)
    assert "R&amp;D &lt;b&gt;" in cells.index(0, NAME).data(Qt.ItemDataRole.ToolTipRole)
    corners = [
        page.items.table.visualRect(cells.index(row, SIZE)).topRight() + QPoint(-1, 1) for row in (0, 1)
    ]
    assert [picture(page).pixelColor(at) == QColor(colours().highlight) for at in corners] == [True, False]


def test_the_cut_lines_follow_a_budget_and_a_deadline(show, settle):
    week = Schedule(date(2030, 1, 7), people=1, deadline=date(2030, 1, 11))
    page = show(replace(BACKLOG, schedule=week), costing=Costing(show="days"))
    budget, table = page.items.budget, page.items.table
    choose(page, "More", "Fit in a budget")
    driving.enter(QApplication.focusWidget(), "8")
    settle()
    assert page.session.project.plan.budget == 64
    assert page.items.fits.text().startswith(
        "The first 3 lines fit in 8 days, at 80%. The first 2 lines are done by"
    )
    drawn = [picture(page).pixelColor(3, table.rowViewportPosition(row)) for row in (1, 2, 3)]
    assert [each == QColor(colours().highlight) for each in drawn] == [False, True, True]
    driving.enter(budget.editor, "-1")
    settle()
    assert budget.problem.isVisible() and budget.problem.text() == "The budget must be above 0."


def test_open_rows_are_real_work_with_their_titles(show, settle):
    past = projects(30).assign(
        Status="Done",
        Project=[f"APP-{i}" for i in range(30)],
        Summary=[f"Mend the {i}th form" for i in range(30)],
    )
    backlog = pd.DataFrame({"Project": ["APP-90"], "Summary": [MARKUP], "Status": "To Do"})
    page = show(
        Plan(), read_history(pd.concat([past[:9], backlog, past[9:]]), name="Project", title="Summary")
    )
    choose(page, "Add from", "The history’s open rows")
    settle()
    assert not page.items.messages.notices
    assert names_of(page) == [f"APP-90 · {MARKUP}"] and page.estimate.lines[0].median > 0


def test_many_lines_are_copied_and_pasted_back_whole(show, settle):
    page = show(Plan("", [fixed(f"Line {i}", i + 0.125) for i in range(300)]))
    lines, before = page.items, page.items.cells.items
    lines.table.selectAll()
    lines.edits.copy()
    settle()
    assert len(QGuiApplication.clipboard().text().splitlines()) == 301
    lines.cells.fill([(i, OWN, "1") for i in range(300)])
    settle()
    assert page.estimate.effort.median == 300
    lines.edits.paste()
    settle()
    assert lines.cells.items == before


@pytest.mark.parametrize("seed", range(3))
def test_any_pasted_text_is_taken_or_refused_in_words(show, settle, seed):
    """A fault in a slot or a job reaches pytest-qt, which fails the test."""
    rng, page = (
        random.Random(seed),
        show(replace(PLAN, items=[*PLAN.items, fixed("Own", 5, chance=0.5, money=9.0)])),
    )
    lines = page.items
    for _ in range(40):
        lines.table.select_lines(
            [rng.randrange(len(lines.cells.items))], rng.choice(lines.table.shown_columns())
        )
        QGuiApplication.clipboard().setText(
            odd_cells(rng, ["Name", "Size", "Probability", "Own hours", "Group"])
        )
        before = lines.cells.items
        lines.edits.paste()
        settle()
        assert "refused" not in lines.messages.codes or lines.cells.items is before
        assert page.estimate is None or "nan" not in page.card.median.whole + page.card.range.whole
