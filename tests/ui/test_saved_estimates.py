import pytest

from seedesk.estimating.items import Item
from seedesk.ui.saved.panel import SavedEstimatesPanel
from seedesk.ui.self_test.driving import dialog_of, named, press, type_into
from tests.histories import history


@pytest.fixture
def issue(window, opened, settle):
    page = opened(history(20), item=Item("R&D <b>pilot</b>", {"Size": 300.0, "Platform": "Web"}))

    def issue(size, **fields):
        window.show_page("Estimate")
        type_into(page.form.fields["Size"].likely, size)
        settle()
        press(page, "Issue…")
        for name, text in fields.items():
            type_into(named(dialog_of(window), name), text)
        press(dialog_of(window), "Issue")

    return issue


@pytest.fixture
def panel(window):
    panel = SavedEstimatesPanel(window.session)
    yield panel
    panel.deleteLater()


def test_an_override_needs_its_reason(window, issue):
    issue("300", Override="5000")
    assert "reason" in dialog_of(window).problem.text()
    assert window.session.project.saved == ()


def test_issue_revise_enter_the_actual_and_add_to_the_history(window, issue, panel, settle):
    issue("300", Author="PM")
    issue("450", Override="5000", Reason="New supplier")
    panel.show()
    (saved,) = window.session.project.saved
    assert [revision.figure == 5000 for revision in saved.revisions] == [False, True]
    assert any("Size: 300 → 450" in text.text() for text in panel.findChildren(type(panel.summary)))

    press(panel, "Enter the actual…")
    type_into(named(dialog_of(panel), "Actual effort"), f"{saved.latest.median:.0f}")
    press(dialog_of(panel), "Save")
    assert panel.summary.text() == "The range held for 1 of 1 finished estimate."
    press(panel, "Add to history")
    settle()
    added = window.session.model.history.table.iloc[-1]
    assert added[["Project", "Size", "Effort"]].tolist() == [saved.name, 450, round(saved.latest.median)]
    assert not panel.add.isEnabled()
    assert window.session.project.saved[0].revisions == saved.revisions
