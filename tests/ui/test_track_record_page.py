import numpy as np
from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from seedesk.ui.self_test.driving import press
from tests.bidding import MARKUP, dated_history, dated_projects
from tests.histories import history


def test_shows_the_record_and_follows_the_level_and_the_choice_of_dates(opened, settle):
    page = opened(dated_history(dated_projects(25)), "Track record")
    past = page.past
    assert past.headline.text() == f"Estimates typically missed by {past.record.outcomes.typical_miss:.0%}."
    assert past.findings.text().startswith("The 80% ranges held") and "out of 21" in past.findings.text()
    assert past.rivals.content.table.texts.rows[1][0] == "Median effort"
    assert past.totals.content.table.texts.rows[0][0] == "The next 4 projects"
    assert past.on_totals.text().startswith("Totals typically missed by")
    press(page, "All the others")
    settle()
    press(page, "50%")
    settle()
    assert past.findings.text().startswith("The 50% ranges") and "out of 25" in past.findings.text()
    assert past.totals.content.table.texts.rows[0][0] == "4 projects at random"


def test_the_worst_miss_is_named_in_the_table_and_on_hover(opened):
    table = dated_projects(25)
    table.loc[20, ["Project", "Effort"]] = MARKUP, table.Effort.max() * 9
    past = opened(dated_history(table), "Track record").past
    assert past.misses.content.table.texts.rows[0][0] == MARKUP
    worst, plot = past.record.worst_misses(1).iloc[0], past.actuals.content.plot
    at = plot.box.mapViewToScene(QPointF(np.log10(worst.estimate), np.log10(worst.actual)))
    assert plot.name_at(QPointF(plot.mapFromScene(at))).startswith(f"{MARKUP}\n")


def test_a_right_click_on_a_plot_offers_its_picture(opened):
    plot, offered = opened(history(20), "Track record").past.actuals.content.plot, []

    def look():
        offered.extend(action.text() for action in QApplication.activePopupWidget().actions())
        QApplication.activePopupWidget().close()

    QTimer.singleShot(0, look)
    at = plot.rect().center()
    QApplication.sendEvent(plot.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    assert offered == ["Copy picture", "Save picture…"]


def test_warns_of_drift(opened):
    table = dated_projects(60)
    table.loc[42:, "Effort"] *= np.tile([3, 1 / 3], 9)
    assert opened(dated_history(table), "Track record").past.drift.codes == ["drift"]


def test_a_history_too_short_says_what_to_do(opened):
    past = opened(history(3), "Track record").past
    assert past.waiting.isVisible() and "Add more projects" in past.waiting.advice.text()


def test_can_be_cancelled_and_run_again(opened, window, settle):
    opened(history(40), "Plan")
    window.show_page("Track record")
    past = window.page("Track record").past
    press(past, "Cancel")
    settle()
    assert past.record is None
    press(past, "Test again")
    settle()
    assert "out of 40" in past.findings.text()
