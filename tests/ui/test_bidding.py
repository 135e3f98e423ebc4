"""A bid manager's and a delivery lead's work on the Plan page."""

from datetime import date
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

import seedesk
from seedesk.api.projects import OpenedProject
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing
from seedesk.project.example import example_project
from seedesk.project.project import Project
from seedesk.ui.pages.plan.cells import NAME, PRICE
from seedesk.ui.saved.panel import SavedEstimatesPanel
from seedesk.ui.self_test.driving import dialog_of, named, pick_file, press, show_tab, type_into
from tests.bidding import ITEM, sized
from tests.cli.test_bid import FIRM, OPTIONS, PACKAGES, TASKS
from tests.histories import history
from tests.project.test_backlogs import export, later, sprint


@pytest.fixture
def enter(settle):
    def enter(page, tab, values):
        show_tab(page, tab)
        settle()
        for name, text in values.items():
            type_into(field := named(page, name), text)
            QTest.keyClick(field, Qt.Key.Key_Return)
            settle()

    return enter


def test_from_two_files_to_a_priced_dated_and_revised_bid(window, opened, enter, settle):
    page = opened(past := seedesk.read_history(FIRM), "Plan")
    page.items.read(PACKAGES)
    settle()
    assert page.question.isVisible() and not page.issue.isEnabled()
    press(page, "Parts of one project")
    enter(page, "Price", {"Margin (%)": "28"})
    assert "no-cost" in page.card.cautions.codes
    press(page, "Read a rate card…")
    pick_file(window, FIRM)
    enter(page, "Dates", {"Start": "2027-02-01", "People": "4"})
    python = seedesk.train(past, reference=True).bid(PACKAGES, **OPTIONS)  # as the window does, with 18 rows
    assert page.card.price.whole.startswith(f"Price {python.price:,.0f} · expected margin 28%")
    assert str(python.finish_p80) in page.card.dates.text() and page.tab.plot.chart

    cells = page.items.cells
    screens = next(j for j in range(cells.columnCount()) if cells.typed.title(j) == "Screens")
    for text in ("14", "30"):
        cells.fill([(0, screens, text)])
        settle()
        if text == "30":  # its own figure follows, with nothing to press
            assert page.items.messages.codes == ["own-figure-in-step"]
            enter(page, "Changes", {})
            assert "Screens: 14 → 30" in page.tab.lines.texts.rows[0][1]
        press(page, "Issue…")
        type_into(named(dialog_of(window), "Name"), "Housing")
        press(dialog_of(window), "Issue")
        settle()
    first, second = window.session.project.saved[0].revisions
    assert second.change.by_scope.money == second.estimate.quote.price - first.estimate.quote.price > 0
    assert [line.edited for line in second.change.lines if line.old.money != line.new.money] == [True]


def test_an_issued_price_follows_the_scope_and_the_dialog_says_by_how_much(window, opened, settle):
    plan = Plan("Bid", [Item("A", effort=(100, 100, 100))], pricing=Pricing(10_000))
    page = opened(seedesk.read_history(FIRM), "Plan", plan=plan)
    press(page, "Issue…")
    press(dialog_of(window), "Issue")
    settle()
    page.items.add([Item("B", effort=(20, 20, 20)), Item("To do")])
    settle()
    press(page, "Issue…")
    assert "Price 12,000\nThat is +2,000 on revision 1." in dialog_of(window).figures.text()
    assert dialog_of(window).cautions.codes == ["only-a-name", "no-currency"]


def test_a_tracker_export_gives_a_finish_date_and_a_cut_line(opened, enter, settle):
    page = opened(past := seedesk.read_history(TASKS), "Plan")
    page.items.read(past.backlog)
    settle()
    assert not page.question.isVisible()
    enter(page, "Dates", {"Start": "2027-01-04", "Deadline": "2027-02-05"})
    assert page.estimate.dates.p50 > date(2027, 2, 5) and 0 < page.estimate.cut.by_deadline < 45
    assert f"The first {page.estimate.cut.by_deadline} lines are done by 2027-02-05" in page.tab.words.text()


@pytest.mark.parametrize("dropped", [[], ["Resolved"]])
def test_dates_offers_a_pace_only_where_the_history_has_one(opened, enter, settle, dropped):
    page = opened(past := seedesk.read_history(export().drop(columns=dropped)), "Plan")
    page.items.read(past.backlog)
    settle()
    enter(page, "Dates", {})
    assert any("pace comes from" in each.text() for each in page.findChildren(QLabel)) != bool(dropped)
    enter(page, "Dates", {"Start": "2027-01-04"})
    asked = [each for each in page.findChildren(QLabel) if each.isVisible() and "of people" in each.text()]
    assert len(asked) == len(dropped)


def test_a_sprint_closed_in_part_is_no_missed_range(window, opened, settle):
    project = sprint(export())
    project.close("Sprint", later(4), day="2021-06-09")
    page = opened(project.history, "Track record", saved=project._project.saved)
    show_tab(page, "Saved estimates")
    settle()
    assert page.findChild(SavedEstimatesPanel).summary.text() == "1 saved estimate"


@pytest.mark.parametrize(
    ("tab", "values", "words"),
    [
        ("Price", {"Margin (%)": "100"}, "below 100%"),
        ("Price", {"Chance of a loss (%)": "130"}, "between 0 and 100%"),
        ("Price", {"Price": "lots"}, "lots"),
        ("Dates", {"People": "0"}, "more than 0 people"),
        ("Dates", {"Start": "2027-02-01", "Deadline": "2027-01-01"}, "before the start"),
    ],
)
def test_bad_input_is_refused_on_its_field_and_changes_nothing(opened, enter, tab, values, words):
    page = opened(history(20), "Plan", plan=Plan("", [ITEM], pricing=Pricing(price=5000)))
    enter(page, tab, values)
    problem, plan = named(page, [*values][-1]).parent().problem, page.session.project.plan
    assert problem.isVisible() and words in problem.text()
    assert (plan.pricing, plan.schedule.people, plan.schedule.deadline) == (Pricing(price=5000), None, None)


def test_setting_one_of_the_three_frees_the_other_two(opened, enter):
    page = opened(history(20), "Plan", plan=Plan("", [ITEM]))
    enter(page, "Price", {"Cost rate": "100", "Margin (%)": "30%"})
    assert page.session.project.plan.pricing == Pricing(margin=0.3)
    enter(page, "Price", {"Price": "900000"})
    assert page.session.project.plan.pricing == Pricing(price=900_000)
    assert named(page, "Margin (%)").text() == "" != named(page, "Margin (%)").placeholderText()


def test_roles_are_typed_in_where_the_history_has_none(opened, enter, settle):
    page = opened(history(20), "Plan", plan=Plan("", [Item("A", effort=(100, 100, 100))]))
    enter(page, "Price", {})
    for row, texts in enumerate((("Dev", "75", "80", "120"), ("QA", "25", "40", "80"))):
        for column, text in enumerate(texts):
            page.tab.splits.roles.editor.item(row, column).setText(text)
            settle()
    assert (page.estimate.quote.expected_cost, page.estimate.quote.price) == (7000, 11_000)


def test_a_file_holds_several_plans(opened, settle):
    page = opened(history(20), "Plan", plan=Plan("Spring", [ITEM]))

    def choose(text):
        page.picker.fill_menu()
        next(action for action in page.picker.plans.menu().actions() if action.text() == text).trigger()
        settle()

    choose("New plan")
    page.items.add([sized(90)])
    choose("Spring")
    assert page.estimate.plan.items == (ITEM,)
    choose("Duplicate this plan")
    project = page.session.project
    assert [plan.name for plan in (project.plan, *project.other_plans)] == [
        "Spring 2",
        "Spring",
        "Untitled plan",
    ]
    choose("Delete this plan")
    assert page.picker.name.text() == "Spring"


def test_a_line_with_only_a_name_counts_after_one_click(opened, settle):
    page = opened(history(20), "Plan", plan=Plan("", [Item("To do")]))
    assert page.estimate.effort.median == 0
    press(page, "Count as typical")
    settle()
    assert page.estimate.effort.median > 1000


def test_a_refused_value_does_not_follow_the_user_to_other_work(opened, enter):
    page = opened(history(20), "Plan", plan=Plan("", [ITEM]))
    enter(page, "Dates", {"Hours a week each": "400", "People": "3"})
    field = named(page, "Hours a week each")
    assert field.text() == "" and not field.parent().problem.isVisible()


def test_the_changes_tab_leads_to_the_change_request_and_no_tab_enlarges_the_window(window, opened, settle):
    project = example_project()
    page = opened(project.history, "Plan", plan=project.plan, saved=project.saved, costing=project.costing)
    show_tab(page, "Progress")
    settle()
    page.tab.read(Path("resources/example/hours.csv"))
    settle()
    show_tab(page, "Changes")
    settle()
    assert window.height() == 720 and "from the scope" in page.tab.words.text()
    press(page, "Change request…")
    assert dialog_of(window).changes.isChecked()


def test_the_button_prints_the_change_that_the_tab_shows(window, opened, enter, settle):
    firm = OpenedProject(Project(seedesk.read_history(FIRM)))
    firm.issue("Housing", PACKAGES, one_project=True, rate=60, price=400_000)
    firm.issue("Housing", price=380_000)
    state = firm._project
    page = opened(firm.history, "Plan", plan=state.plan, saved=state.saved, costing=state.costing)

    def shown_and_printed():
        show_tab(page, "Changes")
        settle()
        table = page.tab.lines.model()
        shown = [table.index(table.rowCount() - 1, j).data() for j in (5, 6, 7)]
        press(page, "Change request…")
        dialog = dialog_of(window)
        printed = dialog._chosen.document(dialog._options()).sections[0].blocks[0].figures
        dialog.reject()
        assert shown == [each.value for each in printed]
        return shown

    assert shown_and_printed() == ["400,000", "380,000", "-20,000"]
    enter(page, "Price", {"Price": "390000"})
    assert shown_and_printed() == ["380,000", "390,000", "+10,000"]
    cells = page.items.cells
    last = [(cells.text(row, NAME), cells.text(row, PRICE)) for row in cells.rows[-2:]]
    assert last[0] == ("Price adjustment", "-10,000") and last[1][1] == "390,000"
    assert sum(line.price or 0 for line in page.estimate.lines) == 400_000


def test_a_rate_typed_on_the_tab_of_an_issued_plan_moves_its_price(opened, enter):
    firm = OpenedProject(Project(seedesk.read_history(FIRM)))
    first = firm.issue("Housing", PACKAGES, one_project=True, sell_rate=100)
    state = firm._project
    page = opened(firm.history, "Plan", plan=state.plan, saved=state.saved, costing=state.costing)
    enter(page, "Price", {"Sell rate": "110"})
    assert page.estimate.quote.adjustment == pytest.approx(0.1 * first.price, rel=0.05)


def test_the_track_record_is_worked_out_while_the_issue_dialog_is_filled_in(opened, settle, monkeypatch):
    page = opened(history(30), "Plan", plan=Plan("Bid", [ITEM]))
    press(page, "Issue…")
    settle()
    monkeypatch.delattr("seedesk.evaluation.track_record.replay")
    press(dialog_of(page.window()), "Issue")
    settle()
    assert page.session.project.saved[0].latest.share_held > 0.5


def test_a_figure_typed_for_an_issued_line_stays_when_its_drivers_change(window, opened, settle):
    firm = OpenedProject(Project(seedesk.read_history(FIRM)))
    firm.issue("Housing", PACKAGES, one_project=True)
    cells = opened(firm.history, "Plan", plan=firm._project.plan, saved=firm._project.saved).items.cells
    titles = [cells.typed.title(j) for j in range(cells.columnCount())]
    size, own = titles.index("Screens"), titles.index("First estimate (h)")
    was = [cells.text(0, j, to_edit=True) for j in (size, own)]

    def own_after(column, text):
        cells.fill([(0, column, text)])
        settle()
        return cells.text(0, own, to_edit=True)

    assert float(own_after(size, "30")) > float(was[1]) == float(own_after(size, was[0]))
    assert own_after(own, "777") == own_after(size, "30") == "777" and cells.items[0].earlier
    assert own_after(own, "777") == "777" and not cells.items[0].earlier


def test_opening_a_job_keeps_edits_that_were_never_issued(window, opened):
    project = example_project()
    opened(project.history, "Plan", plan=project.plan, saved=project.saved)
    panel = SavedEstimatesPanel(window.session)
    panel.show()
    press(panel, "Open")
    panel.deleteLater()
    assert window.session.project.plan == project.plan and not window.session.project.other_plans
