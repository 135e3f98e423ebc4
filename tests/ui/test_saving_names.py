import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from seedesk.ui.self_test.driving import dialog_of, pick_file, press
from seedesk.ui.widgets.dialogs import choose_target
from tests.histories import history

KINDS = {"Workbook": ".xlsx", "CSV": ".csv"}


def test_a_project_is_saved_under_a_name_with_a_dot(opened, window, settle, tmp_path):
    opened(history(8))
    window.files.save_as()
    pick_file(window, tmp_path / "Bid v1.2")
    settle()
    assert [path.name for path in tmp_path.iterdir()] == ["Bid v1.2.seedesk"]
    window.files.save_as()
    assert dialog_of(window, QFileDialog).selectedFiles() == [(tmp_path / "Bid v1.2.seedesk").as_posix()]


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("Bid", "Bid.xlsx"),
        ("Bid v1.2", "Bid v1.2.xlsx"),
        ("Bid v1.2.CSV",) * 2,
        ("Acme Ltd.", "Acme Ltd.xlsx"),
    ],
)
def test_a_name_gets_the_ending_that_it_lacks(window, tmp_path, typed, saved):
    chosen = []
    choose_target(window, "Export", "Estimates", KINDS, chosen.append)
    pick_file(window, tmp_path / typed)
    assert chosen == [tmp_path / saved]


@pytest.mark.parametrize("answer", ["Replace", "Cancel"])
def test_a_file_that_the_ending_leads_to_is_replaced_only_with_consent(window, tmp_path, answer):
    chosen, there = [], tmp_path / "Bid v1.2.xlsx"
    there.touch()
    choose_target(window, "Export", "Estimates", KINDS, chosen.append)
    pick_file(window, tmp_path / "Bid v1.2")
    press(dialog_of(window, QMessageBox), answer)
    assert chosen == ([there] if answer == "Replace" else [])
