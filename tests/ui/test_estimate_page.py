from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QLocale, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

import seedesk
from seedesk.common.figures import figure
from seedesk.common.region import set_region
from seedesk.history.edits import with_value
from seedesk.models.choice import ModelChoice
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.ui.locales import region_of
from seedesk.ui.self_test.driving import dialog_of, named, pick_file, press, type_into
from tests.bidding import OWN, dated_history, dated_projects
from tests.histories import COLUMNS, history, history_of, projects

ITEM = Item("Portal", {"Size": 300.0, "Complexity": "high", "Platform": "Web"})


@pytest.fixture
def page(opened):
    return opened(history(30), item=ITEM)


@pytest.fixture
def tab(page, settle):
    def show(title):
        page.tabs.setCurrentIndex([page.tabs.tabText(i) for i in range(page.tabs.count())].index(title))
        settle()
        return page.tab

    return show


def python_says(**values):
    return seedesk.train(history(30)).estimate(pd.DataFrame([{**ITEM.values, **values}]))


def test_the_answer_and_the_plot_follow_typing_and_agree_with_python(page, settle):
    type_into(page.form.fields["Size"].likely, "512")
    press(page, "90%")
    settle()
    result = python_says(Size=512)
    (low,), (high,) = result.interval(0.9)
    assert page.card.median.whole == f"Median estimate {figure(result.median[0])} hours."
    assert page.card.range.whole == f"90% range: {figure(low)} to {figure(high)}."
    assert page.tab.plot.chart.marks[-1].x == [512]


@pytest.mark.parametrize(
    ("locale", "typed", "size"),
    [("en_US", "1,250", 1250), ("de_DE", "1.250", 1250), ("en_US", "90,5", 90.5), ("de_DE", "1,250", 1.25)],
)
def test_numbers_are_read_as_this_user_types_them(page, locale, typed, size):
    set_region(region_of(QLocale(locale)))
    type_into(page.form.fields["Size"].likely, typed)
    assert page.session.project.item.values.get("Size") == size


def test_it_says_what_is_unusual(page, settle):
    for field, text, codes in (
        (page.form.fields["Size"].likely, "90000", ["outside-history"]),
        (page.form.fields["Size"].likely, "", ["missing-driver"]),
        (page.form.fields["Platform"].choice.lineEdit(), "Watch", ["unseen-category", "missing-driver"]),
    ):
        type_into(field, text)
        settle()
        assert page.card.cautions.codes == codes


def test_a_history_without_reference_figures_offers_only_its_levels(opened):
    page = opened(history(20), item=ITEM, confidence=0.99)
    levels = page.card.confidence.levels
    assert [level for level, button in levels.buttons.items() if not button.isVisible()] == [0.99]
    assert levels.value == 0.95
    assert "79 more finished projects" in page.card.cautions.notices[0].message
    press(page, "Use 95%")
    assert page.session.project.confidence == 0.95


def test_a_low_and_a_high_widen_the_range_and_undo_takes_them_back(page, settle):
    before, field = page.estimate.effort.interval(0.8), page.form.fields["Size"]
    QTest.mouseClick(field.unsure, Qt.MouseButton.LeftButton)
    type_into(field.low, "150")
    type_into(field.high, "700")
    settle()
    low, high = page.estimate.effort.interval(0.8)
    assert high / low > before[1] / before[0]
    assert "no guarantee" in page.promise.text()
    page.session.undo()
    settle()
    assert (page.estimate.effort.interval(0.8), field.low.isVisible()) == (before, False)


def test_no_number_of_an_outdated_model_stays_in_view(page, qtbot, settle):
    page.session.edit("edit", history=with_value(page.session.project.history, 2, "Effort", 5.0))
    assert not page.card.isVisible()
    qtbot.waitUntil(page.card.isVisible)
    assert page.overlay.isVisible() or page.card.model is page.session.model
    settle()
    assert not page.overlay.isVisible()


def test_cancelling_and_failing_each_leave_a_way_on(window, page, settle):
    window.session.edit("change the method", model=ModelChoice("rvm"))
    window.sidebar.tasks["Training"].cancel.click()
    settle()
    assert page.needs_model.waiting.title.text() == "Training was cancelled"
    press(page, "Train")
    settle()
    assert page.card.model.choice.method == "rvm"
    window.session.edit("note a change", model=ModelChoice(changed_since="2026"))
    settle()
    assert "needs a history with dates" in page.needs_model.waiting.advice.text()
    press(page, "Use the default model")
    settle()
    assert page.card.isVisible() and page.card.model.choice == ModelChoice()


def test_the_plot_names_projects_and_is_copied_and_saved(window, page, tmp_path):
    plot, first = page.tab.plot, history(30).table.iloc[0]
    spot = QPointF(plot.chart.across.place(first["Size"])[0], plot.chart.up.place(first["Effort"])[0])
    assert plot.name_at(QPointF(plot.mapFromScene(plot.box.mapViewToScene(spot)))).startswith("P0-0\n")
    plot.copy_picture()
    assert QGuiApplication.clipboard().image().width() == 2 * plot.viewport().width()
    plot.ask_to_save_picture()
    pick_file(window, tmp_path / "bands")
    assert QImage(str(tmp_path / "bands.png")).width() == 2 * plot.viewport().width()


def test_linear_axes_and_another_driver(page, settle):
    press(page, "Linear")
    QTest.keyClick(page.tab.against, Qt.Key.Key_Down)
    settle()
    assert not page.tab.plot.chart.up.log
    assert list(page.tab.plot.chart.across.named.values()) == ["low", "nominal", "high"]


def test_a_chance_gives_a_budget_and_a_budget_its_chance(window, page, tab, settle):
    press(page, "Cost and units…")
    type_into(named(dialog_of(window), "Rate"), "100")
    type_into(named(dialog_of(window), "Currency"), "$")
    press(dialog_of(window), "Apply")
    budget = tab("Budget")
    p80 = python_says().percentile(80)[0]
    assert f"{figure(p80)} hours (${float(f'{100 * p80:.3g}'):,.0f})" in budget.reading.text()
    type_into(budget.budget, f"{p80 + 0.01:.2f}")
    settle()
    assert "is 80%" in budget.reading.text()
    type_into(budget.budget, "9000000")
    settle()
    assert "is more than 98%" in budget.reading.text()
    type_into(budget.money, f"{100 * p80 + 1:.2f}")
    settle()
    assert "is 80%" in budget.reading.text() and budget.chance.text() == budget.budget.text() == ""


def test_scenarios_are_saved_compared_and_loaded(window, page, tab, settle):
    scenarios = tab("Scenarios")
    press(scenarios, "Save as scenario…")
    press(dialog_of(window), "Save")
    type_into(page.form.fields["Size"].likely, "600")
    settle()
    rows = scenarios.table.texts.rows
    assert rows[0][1:] == [f"{figure(python_says(Size=size).median[0])} hours" for size in (600, 300)]
    assert rows[-1] == ["Size", "600", "300"]
    scenarios.table.selectColumn(2)
    press(scenarios, "Load into the form")
    assert page.form.fields["Size"].likely.text() == "300"


def test_the_evidence_tabs(tab, settle):
    assert {row[0] for row in tab("Similar projects").table.texts.rows} <= set(history(30).names)
    assert tab("What drives it").plot.chart.up.named[0] == "Size"
    check = tab("Cross-check")
    type_into(check.own, "100")
    settle()
    assert "well below" in check.verdict.notices[0].message


def test_a_spreadsheet_of_new_projects_is_estimated_and_exported(window, page, settle, tmp_path):
    new = projects(4, seed=5).drop(columns="Effort")
    new.to_excel(tmp_path / "new.xlsx", index=False)
    page.estimate_many(tmp_path / "new.xlsx")
    settle()
    press(dialog_of(window), "Export…")
    pick_file(window, tmp_path / "out")
    settle()
    exported = pd.read_excel(tmp_path / "out.xlsx", engine="openpyxl")
    assert exported["high"].to_numpy() == pytest.approx(
        seedesk.train(history(30)).estimate(new).interval(0.8)[1]
    )


def test_users_text_stays_text(opened, settle):
    name = "R&D <b>size</b>"
    table = projects(12).rename(columns={"Size": name}).assign(Project=[f"<i>{i}</i>" for i in range(12)])
    columns = [replace(c, name=name) if c.name == "Size" else c for c in COLUMNS]
    page = opened(history_of(table, columns), item=Item(name, {name: 1e6}))
    assert page.tab.plot.across.label.toPlainText().strip() == name
    shown = [label for label in page.findChildren(QLabel) if "<b>" in label.text()]
    assert {label.textFormat() for label in shown} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize("columns", [COLUMNS[-1:], COLUMNS[3:]], ids=["no driver", "only a category"])
def test_every_tab_works_without_a_size(opened, settle, columns):
    page = opened(history_of(projects(8)[[column.name for column in columns]], columns))
    for i in range(page.tabs.count()):
        page.tabs.setCurrentIndex(i)
        settle()
        assert np.isfinite(page.estimate.effort.interval(0.8)).all()


def test_a_new_form_invents_nothing_and_waits_at_the_size(opened):
    page = opened(history(30))
    assert page.focusWidget() is page.form.fields["Size"].likely
    assert "No driver is given yet" in page.card.cautions.notices[0].message


def test_an_unknown_unit_is_asked_for_before_the_cost(window, opened, settle):
    page = opened(replace(history(30), unit=""), item=ITEM)
    press(page, "Set the unit…")
    QTest.keyClick(named(dialog_of(window), "Unit of effort"), Qt.Key.Key_Down)
    press(dialog_of(window), "Next")
    press(dialog_of(window), "Apply")
    settle()
    assert page.card.median.whole.endswith(" days.")


def test_a_narrow_window_cuts_neither_the_answer_nor_the_plot(window, opened, settle):
    window.resize(900, 720)
    page = opened(history(30), item=Item("", {"Size": 3000.0}))
    settle()
    assert [page.card.median.text(), page.card.range.text()] == [
        page.card.median.whole,
        page.card.range.whole,
    ]
    assert page.tab.plot.box.sceneBoundingRect().right() <= page.tab.plot.viewport().width()


def test_an_own_figure_goes_stale_with_the_scope_and_one_click_scales_it(opened, settle):
    page = opened(dated_history(dated_projects(40), OWN))
    own, size = page.form.fields[OWN.name].likely, page.form.fields["Size"].likely
    for field, text in ((own, "3000"), (size, "250")):
        type_into(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
    settle()
    assert "stale-own-estimate" not in page.card.cautions.codes
    assert "the drivers alone say" in page.drivers_alone.text()
    type_into(size, "500")
    settle()
    assert page.card.cautions.codes[0] == "stale-own-estimate"
    press(page, "Scale it")
    settle()
    assert own.value == pytest.approx(3000 * 2**0.95, rel=0.1)
    assert "stale-own-estimate" not in page.card.cautions.codes
    page.session.undo()
    settle()
    press(page.form.fields[OWN.name], "Keep it")
    settle()
    assert own.value == 3000 and "stale-own-estimate" not in page.card.cautions.codes
    assert not page.form.fields[OWN.name].stale.isVisible()


def test_a_change_since_march_is_since_the_latest_march(window, opened):
    press(opened(dated_history(dated_projects(20))), "Note a change…")
    type_into(named(dialog_of(window), "Since (Finished)"), "March")
    press(dialog_of(window), "Apply")
    since = date.fromisoformat(window.session.project.model.changed_since)
    assert (since.month, since.day) == (3, 1) and 0 <= (date.today() - since).days < 366


@pytest.mark.parametrize("title", ["Estimate", "Plan"])
def test_a_change_is_said_and_the_user_can_name_it(window, opened, settle, title):
    table = dated_projects(80)
    table.loc[60:, "Effort"] *= 0.5
    page = opened(dated_history(table), title, item=ITEM, plan=Plan("", [ITEM]))
    assert "less" in page.card.change.text() and page.card.change.isVisible()
    press(page, "Note a change…")
    type_into(named(dialog_of(window), "What changed"), "a new team")
    type_into(named(dialog_of(window), "Since (Finished)"), "soon")
    press(dialog_of(window), "Apply")
    assert dialog_of(window).problem.isVisible()
    type_into(named(dialog_of(window), "Since (Finished)"), "March 2011")
    press(dialog_of(window), "Apply")
    settle()
    assert window.session.project.model.changed_since == "2011-03-01"
    assert "a new team" in page.card.change.text()
