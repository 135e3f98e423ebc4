"""What the Plan page shows at 1280 × 720, and what it keeps out of sight."""

from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtCore import QPoint

from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Schedule
from seedesk.project.issuing import issue
from seedesk.ui.pages.plan.cells import COST, FIRST_DRIVER, NAME, OWN, PRICE
from seedesk.ui.self_test.driving import dialog_of, named, press, show_tab
from tests.bidding import MONTHS, dated_history, dated_projects
from tests.histories import history

SIZE = FIRST_DRIVER
LINES = [
    Item("Accounts", {"Size": 100.0, "Complexity": "nominal"}, group="Build"),
    Item("Orders", {"Size": 200.0, "Complexity": "nominal"}, group="Build"),
    Item("Migration", group="Launch", effort=(30, 40, 70)),
    Item("Travel", group="Launch", money=1800),
    Item("Late data", chance=0.3, effort=(120, 120, 120)),
]
PLAN = Plan("Portal", LINES, one_project=True)
RATES = Costing(rate=60, sell=95, currency="£")


@pytest.fixture
def page(opened):
    return opened(history(30), "Plan", plan=PLAN, costing=RATES)


def test_a_priced_plan_with_every_kind_of_line_needs_no_sideways_scrolling(page):
    table = page.items.table
    assert PRICE in table.shown_columns() and COST not in table.shown_columns()
    assert table.horizontalScrollBar().maximum() == 0


def test_drivers_that_no_line_has_are_folded_away(page, settle):
    table, before = page.items.table, page.items.table.shown_columns()
    folded = page.items.cells.columnCount() - FIRST_DRIVER - 2 + 1  # and the cost
    assert page.items.fold.text().startswith(f"{folded} more column")
    page.items.cells.fill([(0, SIZE + 1, ""), (1, SIZE + 1, "")])
    settle()
    assert table.shown_columns() == before  # emptied, but not taken from under the cursor
    page.items.fold.click()
    assert len(table.shown_columns()) == len(before) + folded
    press(page, "Fewer columns")
    assert table.shown_columns() == before[:-1]


def test_a_column_widens_for_what_an_edit_puts_in_it_and_otherwise_keeps_the_users_width(page, settle):
    table, cells = page.items.table, page.items.cells
    table.setColumnWidth(NAME, 60)
    cells.fill([(2, OWN, "3000000 / 4000000 / 7000000")])
    settle()
    for column, row in ((OWN, 2), (PRICE, "")):
        assert table.columnWidth(column) > table.fontMetrics().horizontalAdvance(cells.text(row, column)) + 18
    assert table.columnWidth(NAME) == 60


def test_the_price_tab_shows_its_price_without_scrolling(page, settle):
    show_tab(page, "Price")
    settle()
    bottom = page.tab.bridge.mapTo(page.tab, QPoint(0, page.tab.bridge.height()))
    assert page.tab.bridge.texts.rows[-1][0] == "Price" and bottom.y() < page.tab.height()


def test_the_card_says_what_the_lines_are_and_the_menu_changes_it(page, settle):
    assert page.card.basis.whole.startswith("The lines are parts of one project.")
    page.items.parts.trigger()
    settle()
    assert page.session.project.plan.one_project is False
    assert page.card.basis.whole.startswith("The lines are separate projects.")


def test_a_plan_with_no_effort_shows_no_total_of_zero(opened, settle):
    page = opened(history(30), "Plan", plan=Plan("", [Item("Portal")]))
    assert page.card.median.whole == "No effort yet" and not page.card.range.isVisible()
    page.items.cells.fill([(0, SIZE, "100")])
    settle()
    assert page.card.median.whole.startswith("Median total") and page.card.range.isVisible()


def test_taking_back_a_line_that_is_being_named_leaves_the_plan_empty(opened, window, qtbot, settle):
    with qtbot.waitActive(window):
        window.activateWindow()
    page = opened(history(30), "Plan")
    press(page, "Add a line")
    settle()
    page.session.undo()
    settle()
    assert not page.session.project.plan.items


def test_a_rushed_schedule_is_a_caution_with_a_button_until_the_job_is_closed(opened, settle):
    plan = replace(PLAN, schedule=Schedule(start=date(2027, 1, 11), people=40))
    page = opened(dated_history(dated_projects(30), MONTHS), "Plan", plan=plan)
    assert page.card.cautions.codes[0] == "too-fast"
    assert str(page.estimate.notices[0].text).count(" weeks.") == 2
    press(page.card, "Change the team")
    settle()
    assert page.tabs.tabText(page.tabs.currentIndex()) == "Dates"
    session = page.session
    (job,), _ = issue(session.project, session.model, page.estimate, date(2027, 1, 4), "", "", None, "")
    session.edit("close", saved=(replace(job, actual=1400.0),))
    settle()
    assert page.card.cautions.codes == []


def test_twenty_minutes_are_shown_to_three_decimals_and_kept_whole(opened):
    page = opened(history(30), "Plan", plan=Plan("", [Item("Fix", {"Size": 1 / 3})]))
    assert page.items.cells.text(0, SIZE) == "0.333"
    assert page.items.cells.text(0, SIZE, to_edit=True).startswith("0.33333")
    assert "of 0.333 is outside" in str(page.estimate.notices[0].text)


def test_a_copied_line_lands_in_its_own_columns_after_others_are_unfolded(opened, settle):
    lines = [Item("A", {"Size": 100.0, "Platform": "Web"}), Item("B", {"Size": 200.0})]
    page = opened(history(30), "Plan", plan=Plan("", lines, one_project=True))
    page.items.table.selectRow(0)
    page.items.edits.copy()
    page.items.fold.click()
    page.items.table.select_lines([1], NAME)
    page.items.edits.paste()
    assert page.session.project.plan.items[1] == lines[0]


def test_drivers_that_do_not_fit_are_folded_away_but_copied_with_their_line(window, settle):
    window.files.open_example()
    settle()
    window.show_page("Plan")
    settle()
    tab = window.page("Plan").items
    assert tab.table.horizontalScrollBar().maximum() == 0 and SIZE in tab.table.shown_columns()
    tab.table.selectRow(0)
    tab.edits.copy()
    tab.table.select_lines([3], NAME)
    tab.edits.paste()
    assert tab.cells.items[3] == tab.cells.items[0]
    tab.fold.click()
    assert tab.cells.columnCount() - 1 in tab.table.shown_columns()


def test_a_plan_of_bare_names_has_nothing_to_print(opened, settle):
    page = opened(history(30), "Plan", plan=Plan("", [Item("Design")]))
    assert not page.report.isEnabled()
    page.items.cells.fill([(0, SIZE, "100")])
    settle()
    assert page.report.isEnabled()


def test_a_caution_does_not_push_the_line_in_hand_out_of_view(opened, settle):
    page = opened(history(30), "Plan", plan=replace(PLAN, items=[LINES[2]] * 20))
    table, height = page.items.table, page.items.table.height()
    table.select_lines([19], OWN)
    page.items.cells.fill([(19, OWN, "")])
    settle()
    cell = table.visualRect(table.currentIndex())
    assert table.height() < height and cell.bottom() <= table.viewport().height() - cell.height()


def test_issuing_says_that_the_assumptions_go_to_the_client(page, window):
    press(page, "Issue…")
    assert "client" in named(dialog_of(window), "Assumptions").placeholderText()
