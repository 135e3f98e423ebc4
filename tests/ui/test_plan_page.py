from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest

from seedesk import train
from seedesk.common.figures import figure
from seedesk.plans.plan import Plan
from seedesk.ui.pages.plan.cells import MEDIAN
from seedesk.ui.self_test.driving import enter, press, show_tab
from tests.bidding import FORMULA, MARKUP, sized
from tests.histories import history, projects

PLAN = Plan("", [sized(100, MARKUP), sized(300, FORMULA), sized(600, "Big")], one_project=False)


@pytest.fixture
def page(opened, window, qtbot):
    with qtbot.waitActive(window):
        window.activateWindow()
    return opened(history(30), "Plan", plan=PLAN)


def items_of(page):
    return page.session.project.plan.items


def test_an_empty_plan_leads_to_a_first_item(opened, settle):
    page = opened(history(30), "Plan")
    assert page.empty.isVisible() and not page.report.isVisible()
    press(page, "Add a line")
    settle()
    assert not page.empty.isVisible() and page.report.isVisible()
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
    assert page.items.cells.rowCount() == 5 + 1


def test_the_shared_error_is_measured_until_it_is_set(page, settle):
    show_tab(page, "Ranges")
    settle()
    measured, top = page.estimate.shared_error, page.estimate.effort.percentile(90)
    assert page.tab.shared.editor.placeholderText().startswith(f"{round(100 * measured)},")
    enter(page.tab.shared.editor, "100")
    settle()
    assert page.session.project.plan.shared_error == 1 and page.estimate.effort.percentile(90) > top
    enter(page.tab.shared.editor, "")
    settle()
    assert page.estimate.shared_error == measured


def test_the_budget_tab_reads_the_total(page, settle):
    show_tab(page, "Budget")
    settle()
    assert figure(page.estimate.effort.percentile(80)) in page.tab.reading.text()


def test_no_figure_of_an_older_model_stays_on_show(page, settle):
    page.session.edit("leave out", history=replace(page.session.project.history, left_out={2: ""}))
    assert page.estimate is None and page.items.cells.index(0, MEDIAN).data() == ""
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
