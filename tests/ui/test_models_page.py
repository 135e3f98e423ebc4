import multiprocessing

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt

from seedesk import Augmentation
from seedesk.evaluation.comparison import candidates_beside
from seedesk.models.choice import ModelChoice
from seedesk.ui.pages.models import comparison_tab
from seedesk.ui.self_test.driving import pick_file
from tests.bidding import OWN, dated_history, dated_projects
from tests.histories import COLUMNS, history, history_of, projects


def click(qtbot, widget):
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))


def choose(choice, name):
    choice.setCurrentIndex(max(choice.findData(name), choice.findText(name)))
    choice.activated.emit(choice.currentIndex())


def type_in(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


@pytest.fixture
def tab(opened, settle):
    def show(name, past=None, **fields):
        page = opened(past or history(19), "Models", **fields)
        titles = [page.tabs.tabText(i).lower() for i in range(page.tabs.count())]
        page.tabs.setCurrentIndex(next(i for i, title in enumerate(titles) if title.startswith(name)))
        settle()
        return page, page.tabs.currentWidget().content

    return show


@pytest.fixture
def few_methods(monkeypatch):
    monkeypatch.setattr(
        comparison_tab,
        "candidates_beside",
        lambda choice: candidates_beside(ModelChoice("linear"), ["linear"]),
    )


def test_choosing_a_method_and_a_setting_retrains_and_can_be_undone(tab, qtbot, settle):
    page, panel = tab("method")
    assert "guaranteed" in page.status.text()
    choose(panel.method, "knn")
    field = panel.fields["k"]
    type_in(qtbot, field.editor.lineEdit(), "2.5\r")
    assert "whole number" in field.problem.text() and page.session.project.model == ModelChoice("knn")
    type_in(qtbot, field.editor.lineEdit(), "4\r")
    settle()
    assert page.session.model.choice == ModelChoice("knn", {"k": 4})
    assert "tested" in page.status.text() and "guaranteed" not in page.status.text()
    page.session.undo()
    assert field.editor.currentText() == ""
    page.session.undo()
    assert panel.method.currentData() == ModelChoice().method and not page.session.document.unsaved


def test_its_list_makes_a_setting_automatic_and_the_reset_clears_it(tab, qtbot):
    page, panel = tab("method", model=ModelChoice("kernel-ridge", {"ridge": "0.5"}))
    assert panel.fields["ridge"].editor.currentText() == "0.5"
    choose(panel.fields["gamma"].editor, "Pick from my history")
    assert page.session.project.model.settings["gamma"] == "auto"
    click(qtbot, panel.reset)
    assert page.session.project.model.settings == {} and panel.fields["gamma"].editor.currentText() == ""


def test_warnings_and_refusals_show_in_the_banner(tab):
    assert tab("method", history(6), model=ModelChoice("linear"))[0].banner.codes == ["unstable-fit"]
    assert tab("method", model=ModelChoice(changed_since="2026"))[0].banner.codes == ["no-model"]


def test_cancelled_training_can_be_started_again(tab, qtbot, settle):
    page, panel = tab("method")
    choose(panel.method, "svr")
    page.window().sidebar.tasks["Training"].cancel.click()
    settle()
    assert page.session.model is None and "cancelled" in page.status.text()
    click(qtbot, page.train)
    settle()
    assert page.session.model.choice.method == "svr" and not page.train.isVisible()


def test_the_plot_and_the_export_follow_the_synthetic_controls(tab, qtbot, settle, tmp_path):
    page, panel = tab(
        "synthetic", history_of(projects(12).assign(Project="=1+1")), model=ModelChoice("linear")
    )
    assert "not in use" in panel.caption.text()
    click(qtbot, panel.mode.buttons["manual"])
    type_in(qtbot, panel.dials["rate"].editor, "0.5\r")
    qtbot.keyClick(panel.dials["tau"].slider, Qt.Key.Key_Right)
    type_in(qtbot, panel.seed.editor, "7\r")
    type_in(qtbot, panel.dials["variance"].editor, "9\r")
    assert panel.dials["variance"].problem.isVisible()
    settle()
    assert page.session.model.choice == ModelChoice(
        "linear", {}, Augmentation(rate=0.5, tau=0.25), 7, reference=True
    )
    assert len(panel.draw.made) == 6
    panel.export.click()
    pick_file(panel.window(), tmp_path / "made.csv")
    settle()
    exported = pd.read_csv(tmp_path / "made.csv")
    assert exported["Made from"].tolist() == ["'=1+1"] * 6
    assert exported.Size.to_numpy() == pytest.approx(panel.draw.made_across)


def test_automatic_says_what_it_found_and_off_remembers_the_settings(tab, qtbot, settle):
    page, panel = tab("synthetic", model=ModelChoice("linear", {}, Augmentation(rate=0.5)))
    click(qtbot, panel.mode.buttons["off"])
    assert page.session.project.model.augmentation is None
    click(qtbot, panel.mode.buttons["automatic"])
    settle()
    assert page.session.model.choice.augmentation == Augmentation(rate=0.5, automatic=True)
    assert "in a test on your own projects" in panel.finding.text()


def test_the_plot_needs_no_numeric_driver(tab):
    _, panel = tab("synthetic", history_of(projects(8), [c for c in COLUMNS if c.name != "Size"]))
    assert len(panel.draw.made) == 8


def test_comparing_fills_the_table_one_click_adopts_and_a_new_history_clears_it(
    tab, qtbot, settle, few_methods
):
    page, panel = tab("compare")
    click(qtbot, panel.start_button)
    settle()
    model, rows = panel.table.model(), panel.comparison.rows
    assert model.rowCount() == len(panel.plot.chart.marks) == 4 and "lowest error" in panel.summary.text()
    click(qtbot, panel.table.indexWidget(model.index(1, panel.USE_COLUMN)))
    assert page.session.project.model == rows[1].choice
    assert model.data(model.index(1, panel.USE_COLUMN)) == "In use"
    panel.table.setCurrentIndex(model.index(2, 1))
    assert "A12" in panel.row_text.text() and "logarithm" in panel.column_text.text()
    qtbot.keyClick(panel.table, Qt.Key.Key_Return)
    assert page.session.project.model == rows[2].choice
    page.session.edit("Reload", history=history(13))
    assert panel.comparison is None and panel.empty.isVisible()


def test_the_comparison_goes_by_date_and_own_estimates_cannot_be_adopted(tab, qtbot, settle, few_methods):
    page, panel = tab("compare", dated_history(dated_projects(20), OWN))
    click(qtbot, panel.start_button)
    settle()
    assert "earlier work only" in panel.summary.text()
    own = next(i for i, row in enumerate(panel.comparison.rows) if row.choice is None)
    panel.table.setCurrentIndex(panel.table.model().index(own, 0))
    qtbot.keyClick(panel.table, Qt.Key.Key_Return)
    assert panel.row_title.text() == "Own estimates" and page.session.project.model == ModelChoice()
    page.session.edit("Reload", history=history(13))
    assert not panel.order.isVisible()


def test_cancelling_keeps_the_rows_so_far_and_leaves_no_process(tab, qtbot, settle):
    _, panel = tab("compare")
    click(qtbot, panel.start_button)
    qtbot.waitUntil(lambda: len(panel.comparison.rows) >= 2)
    click(qtbot, panel.running.cancel)
    settle()
    assert "Cancelled" in panel.summary.text() and panel.table.model().rowCount() >= 2
    assert not multiprocessing.active_children()


def test_too_short_a_history_is_told_what_comparing_needs(tab, qtbot, settle):
    _, panel = tab("compare", history(4))
    click(qtbot, panel.start_button)
    settle()
    assert panel.empty.isVisible() and "needs 5" in panel.empty.advice.text()


def test_the_tab_key_reaches_the_settings_straight_after_the_method(tab, qtbot, window):
    page, panel = tab("method", model=ModelChoice("svr"))
    with qtbot.waitActive(window):
        window.activateWindow()
    page.tabs.tabBar().setFocus()
    visited = []
    for _ in range(3):
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        visited.append(window.focusWidget())
    assert visited == [panel.method, panel.fields["C"].editor, panel.fields["epsilon"].editor]
    assert page.session.project.model == ModelChoice("svr")
    panel.method.setFocus()
    qtbot.keyClick(panel.method, Qt.Key.Key_Up)
    assert page.session.project.model == ModelChoice("tree")


def test_a_setting_half_typed_does_not_pass_to_another_method(tab, qtbot, window):
    page, panel = tab("method")
    choose(panel.method, "knn")
    with qtbot.waitActive(window):
        window.activateWindow()
    panel.fields["k"].editor.setFocus()
    type_in(qtbot, panel.fields["k"].editor.lineEdit(), "4")
    page.session.undo()
    assert page.session.project.model == ModelChoice()


def test_what_the_recommended_model_learnt_has_a_tab(tab):
    _, panel = tab("what it learnt", history(30))
    assert panel.headline.isVisible() and panel.table.model().rowCount() > 0
