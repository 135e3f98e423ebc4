"""A notice that names an action has a button for it."""

from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtWidgets import QPushButton

from seedesk.plans.costing import Costing, RoleRate
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing, Schedule
from seedesk.project.project import Project
from seedesk.ui.self_test.driving import dialog_of, named, press, show_tab, type_into
from seedesk.wording.bids import simulated_chance
from tests.bidding import sized
from tests.histories import history
from tests.ui.test_progress import issued, set_day, type_cell


def current_tab(page):
    return page.tabs.tabText(page.tabs.currentIndex())


@pytest.mark.parametrize(
    ("sizes", "one_project", "checked"),
    [((100, 5000), False, 5000), ((100, 5000, 6000), False, 5000), ((3000, 2000), True, 5000)],
)
def test_work_outside_the_history_is_cross_checked(window, opened, settle, sizes, one_project, checked):
    plan = Plan("", [sized(size, f"Part {size}") for size in sizes], one_project=one_project)
    typed = sized(120, "Typed in the form")
    press(opened(history(30), "Plan", plan=plan, item=typed).card.cautions, "Cross-check")
    settle()
    dialog = dialog_of(window)
    assert window.session.project.item == typed and window.showing == "Plan"
    assert f"Size: {checked:,}" in dialog.subject.text() and dialog.tab.table.model().rowCount() == 2
    type_into(dialog.tab.own, "2340")
    settle()
    assert dialog.tab.table.model().index(2, 1).data() == "2,340"


def buttons(widget):
    return [each.text() for each in widget.findChildren(QPushButton) if each.isVisible()]


def test_no_button_leads_to_the_tab_that_is_showing(opened, settle):
    page = opened(history(30), item=sized(5000))
    press(page.card.cautions, "Cross-check")
    settle()
    assert current_tab(page) == "Cross-check" and "Cross-check" not in buttons(page.card.cautions)
    page = opened(history(30), "Plan", plan=Plan("", [sized(100)], pricing=Pricing(margin=0.3)))
    press(page.card.cautions, "Set the rates")
    settle()
    assert "Set the rates" not in buttons(page.card.cautions)
    show_tab(page, "Lines")
    assert "Set the rates" in buttons(page.card.cautions)


def test_a_new_firm_is_offered_only_what_can_work(window, opened, settle):
    new = Project.without_history()
    page = opened(new.history, "Plan", model=new.model, plan=Plan("", [Item("Design")]))
    assert buttons(page.card.cautions) == ["Show the line"]
    assert not page.issue.isEnabled() and "nothing to issue" in page.issue.toolTip()
    for line, can in ((Item("Design", typical=True), False), (Item("Licence", money=900), True)):
        window.session.edit("edit", plan=Plan("", [line]))
        settle()
        assert page.issue.isEnabled() == can
    window.show_page("Models")
    settle()
    press(window.page("Models"), "Open the history")
    assert window.showing == "History"


def test_a_long_caution_does_not_squeeze_the_issue_dialog(window, opened, settle):
    plan = Plan("", [sized(100), Item("A line with a very long name " * 3)])
    press(opened(history(30), "Plan", plan=plan, costing=Costing(sell=90)), "Issue…")
    settle()
    above, below = (named(dialog_of(window), name).geometry() for name in ("Assumptions", "Not included"))
    assert above.bottom() + 4 < below.top()


def test_the_plan_s_chance_of_a_loss_follows_an_update(window, opened, settle):
    plan = Plan("", [sized(100, "A"), sized(200, "B")], one_project=True, pricing=Pricing(margin=0.3))
    page = opened(history(30), "Plan", plan=plan, costing=Costing(rate=50))
    tab = issued(page, settle)
    type_cell(tab, 0, 2, str(round(page.estimate.lines[0].median * 1.5)), settle)
    tab.record.click()
    settle()
    loss = simulated_chance(tab.standing.loss_chance)
    show_tab(page, "Lines")
    settle()
    assert page.card.price.whole.endswith(f"chance of a loss now {loss}")
    window.session.edit("edit", plan=window.session.project.plan.with_items([*plan.items, sized(50, "C")]))
    settle()
    assert "before any work" in page.card.price.whole


def test_a_total_that_is_too_wide_leads_to_its_riskiest_line(opened, settle):
    lines = [Item("Small", effort=(1, 1, 1)), Item("Vague", chance=0.5, effort=(10, 400, 900))]
    page = opened(history(30), "Plan", plan=Plan("", lines))
    show_tab(page, "Price")
    settle()
    press(page.card.cautions, "Show the line")
    assert current_tab(page) == "Lines" and page.items.table.selected_lines() == [1]


def test_a_new_category_of_a_whole_project_leads_to_its_line(opened):
    lines = [sized(50, "A"), Item("B", {"Size": 200.0, "Platform": "Wbe"})]
    page = opened(history(30), "Plan", plan=Plan("", lines, one_project=True))
    press(page.card.cautions, "Show the line")
    assert page.items.table.selected_lines() == [1]


def test_dates_that_need_a_unit_ask_for_it(window, opened):
    plan = Plan("", [sized(100)], schedule=Schedule(date(2022, 1, 3), people=2))
    press(opened(replace(history(30), unit=""), "Plan", plan=plan).card.cautions, "Set the unit…")
    assert dialog_of(window).windowTitle() == "Unit of effort"


def test_an_empty_form_leads_to_the_size(opened):
    press(opened(history(30)).card.cautions, "Go to “Size”")


def test_the_issue_dialog_leads_to_what_it_doubts(window, opened, settle):
    page = opened(history(30), "Plan", plan=Plan("", [sized(100)]), costing=Costing(sell=90))
    press(page, "Issue…")
    press(dialog_of(window), "Set the currency")
    settle()
    assert dialog_of(window) is None and current_tab(page) == "Price"


def test_an_update_before_the_last_and_a_bare_total_lead_on(window, opened, settle):
    plan = Plan("", [sized(100, "A"), sized(200, "B")], one_project=False)
    page = opened(history(30), "Plan", plan=plan)
    tab = issued(page, settle)
    for day, hours in (("2020-03-02", "50"), ("2020-02-03", "60")):
        type_cell(tab, 0, 2, hours, settle)
        set_day(tab, day, settle)
        tab.record.click()
        settle()
    press(tab.messages, "Remove the last update")
    settle()
    assert not tab.job.standings and tab.job.draft.spent == 60
    set_day(tab, "2190-01-01", settle)
    assert "in the future" in tab.day.problem.text()
    press(tab, "Close the job…")
    type_into(named(dialog_of(window), "Final effort"), "5000")
    settle()
    press(dialog_of(window), "Show progress")
    assert dialog_of(window) is None and current_tab(page) == "Progress"


def test_a_closed_job_says_how_it_is_shown_and_does_not_predict_itself(window, opened, settle):
    page = opened(history(12), item=sized(100))
    median = page.estimate.effort.median
    press(issued(page, settle), "Close the job…")
    type_into(named(dialog_of(window), "Final effort"), str(round(3 * median)))
    press(dialog_of(window), "Close the job")
    settle()
    show_tab(page, "Ranges")
    settle()
    assert page.estimate.effort.median == pytest.approx(median) and "is closed" in page.card.change.text()


def test_another_unit_for_the_rate_keeps_the_worth_of_the_other_rates(window, opened):
    costing = Costing(rate=60, sell=90, roles=(RoleRate("Lead", 80, 120),))
    press(opened(history(30), costing=costing), "Cost and units…")
    named(dialog_of(window), "The rate is for one").setCurrentText("day")
    type_into(named(dialog_of(window), "Rate"), "500")
    press(dialog_of(window), "Apply")
    assert window.session.project.costing == Costing(
        500, "days", sell=720, roles=(RoleRate("Lead", 640, 960),)
    )
