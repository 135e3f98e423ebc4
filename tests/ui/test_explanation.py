from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from seedesk.evaluation.findings import took
from seedesk.models.choice import ModelChoice
from seedesk.models.explaining import explain
from seedesk.ui.pages.models.explanation_tab import ExplanationPanel
from tests.histories import COLUMNS, history_of, projects

NAME = "R&D <b>size</b>"


@pytest.fixture
def panel(window, opened, settle, qtbot):
    columns = [replace(column, name=NAME) if column.name == "Size" else column for column in COLUMNS]
    opened(history_of(projects(60).rename(columns={"Size": NAME}), columns), "History")
    panel = ExplanationPanel(window.session)
    qtbot.addWidget(panel)
    panel.show()
    settle()
    return panel


def test_it_shows_growth_and_a_row_for_each_effect(panel):
    effects = explain(panel.session.model).effects
    assert panel.headline.isVisible() and "twice the size" in panel.headline.text()
    assert NAME in panel.details.text() and panel.details.textFormat() == Qt.TextFormat.PlainText
    panel.all.click()
    shown = [(row[0], row[2]) for row in panel.table.texts.rows[1:]]
    assert shown == [(effect.driver, str(took(effect.factor))) for effect in effects] and len(shown) == 3
    assert panel.table.texts.rows[1][4] == f"{took(effects[0].low)} to {took(effects[0].high)}"
    assert panel.table.itemDelegateForColumn(4) is None  # the range is in words, beside its bar
    assert not panel.grab().isNull()


def test_it_follows_the_choice_of_method(panel, settle):
    panel.session.edit("choose a method", model=ModelChoice("kernel-ridge"))
    settle()
    assert panel.choose.isVisible() and not panel.table.isVisible()
    panel.session.undo()
    settle()
    assert panel.table.isVisible()
