"""What keeps the screens simple: the form's order and fold, figures as they are written, and cures."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QLineEdit, QTabWidget

import seedesk
from seedesk.common.figures import figure
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.edits import with_value
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.self_test.driving import press, type_into
from tests.bidding import OWN, dated_history, dated_projects
from tests.histories import history, history_of

LONG = "Share.of.the.requirements.that.were.still.open.at.the.kick.off"
NOISE = [f"Noise {i}" for i in range(20)]


def many_drivers(count=80):
    """Of 25 inputs only the last matter, and the own estimate comes last of all."""
    rng = np.random.default_rng(1)
    table = pd.DataFrame({name: rng.uniform(1, 5, count).round(1) for name in [*NOISE, LONG]})
    table["Year"] = rng.integers(2001, 2009, count).astype(float)
    table["Offshore"] = rng.integers(0, 2, count).astype(float)
    table["Size"] = np.exp(rng.normal(5, 1.3, count)).round()
    table["Effort"] = 8 * table.Size * np.exp(0.9 * table.Offshore + rng.normal(0, 0.2, count))
    table["Bid"] = (8 * table.Size * np.exp(rng.normal(0, 0.5, count))).round()
    roles = {"Effort": Role.EFFORT, "Bid": Role.OWN_ESTIMATE}
    return history_of(table, [Column(name, Kind.NUMERIC, roles.get(name, Role.DRIVER)) for name in table])


def in_view(form):
    shown = [name for name, field in form.fields.items() if field.isVisible()]
    return sorted(shown, key=lambda name: form.fields[name].y())


def test_the_form_leads_with_what_matters_and_folds_the_rest(opened, settle):
    form = opened(many_drivers()).form
    assert in_view(form)[:3] == ["Size", "Bid", "Offshore"] and len(in_view(form)) == 7
    assert not form.more.visibleRegion().isEmpty()
    press(form, "18 more drivers")
    settle()
    last = in_view(form)[-1]
    assert len(in_view(form)) == 25
    form.seek(last)
    type_into(form.fields[last].stops[0], "2")
    press(form, "Fewer drivers")
    settle()
    assert in_view(form)[7:] == [last]  # a value that counts is never out of sight


def test_labels_are_whole_and_years_have_no_separator(window, opened, settle):
    page = opened(many_drivers(), item=Item("", {LONG: 2.0, "Size": 100.0, "Year": 2026.0}))
    (title,) = (each for each in page.form.fields[LONG].findChildren(QLabel) if "Share" in each.text())
    assert title.text().replace("\u200b", "") == LONG
    assert title.height() >= title.heightForWidth(title.width()) > title.fontMetrics().height()
    assert page.form.fields[LONG].width() < page.form.width()
    assert page.form.fields["Year"].seen.text() == "2001 – 2008"
    assert "2026 is outside your history, which runs from 2001 to 2008" in str(
        page.card.cautions.notices[0].text
    )
    page.tab.against.textActivated.emit("Year")
    settle()
    assert "2010" in page.tab.plot.chart.across.ticks(8).values()
    window.show_page("History")
    rows = window.page("History").rows
    assert rows.index(0, [each.name for each in rows.columns].index("Year")).data().startswith("200")


def test_a_flag_is_a_tick_that_can_also_be_unknown(opened):
    page = opened(many_drivers())
    tick, seen = page.form.fields["Offshore"].tick, []
    for _ in range(3):
        QTest.keyClick(tick, Qt.Key.Key_Space)
        seen.append((tick.text(), page.session.project.item.values.get("Offshore")))
    assert seen == [("Yes", 1), ("No", 0), ("Don’t know", None)]


def test_a_range_too_wide_to_use_says_so_in_every_face_and_what_narrows_it(opened, settle):
    page = opened(past := many_drivers(), item=Item("", {"Offshore": 1.0}))
    (notice,) = page.card.cautions.notices
    assert "too wide" in notice.message and "Give “Size” or “Bid”" in notice.message
    (in_python,) = seedesk.train(past).estimate(pd.DataFrame({"Offshore": [1.0]})).row_notices(0.8)
    assert [each.message for each in in_python] == [notice.message]
    page.form.name.setFocus()
    press(page, "Go to “Size”")
    type_into(page.focusWidget(), "150")
    settle()
    assert page.session.project.item.values["Size"] == 150 and not page.card.cautions.isVisible()


def test_each_notice_has_its_own_button(window, opened, settle):
    past = with_value(history(30), 2, "Effort", 9e7)
    page = opened(past, item=Item("", {"Size": 90_000.0}))
    press(page.card.cautions, f"{len(page.card.cautions.notices) - 1} more")
    press(page.card.cautions, "Cross-check")
    assert page.tabs.tabText(page.tabs.currentIndex()) == "Cross-check"
    press(page.card.cautions, "Show the row")
    settle()
    assert window.showing == "History" and window.page("History").rows.ids([0]) == [2]


def test_the_models_page_opens_on_what_was_learnt_and_how_well(opened):
    page = opened(many_drivers(), "Models")
    panel = page.tabs.currentWidget().content
    assert "twice the size" in panel.headline.text() and "missed by" in panel.accuracy.headline.text()
    drivers = [row[0] for row in panel.table.texts.rows]
    assert "Offshore" in drivers and len(set(drivers) & set(NOISE)) <= 2
    assert "no clear effect" in panel.rest.text()
    press(panel, "Show all effects")
    assert set(NOISE) <= {row[0] for row in panel.table.texts.rows}


def test_skewed_sizes_get_a_log_axis_even_where_some_are_zero(window, opened, settle):
    past = history(30)
    for row in past.records.index[:8]:
        past = with_value(past, row, "Size", 0.0)
    page = opened(past)
    window.show_page("History")
    settle()
    for axis in (page.tab.plot.chart.across, window.page("History").plot.chart.across):
        assert axis.is_log and "0" in axis.ticks(6).values()
        assert axis.extent[0] < axis.place(0)[0] < axis.place(past.table.Size[past.table.Size > 0].min())[0]


@pytest.mark.parametrize(("value", "text"), [(0.108, "0.11"), (11.9, "12"), (1049, "1,050"), (763, "760")])
def test_no_spurious_digits(value, text):
    assert figure(value) == text


def test_every_screen_fits_and_names_its_controls_and_says_why_one_is_grey(window, settle):
    def check():
        settle()
        assert window.size().toTuple() == (1280, 720)
        for kind in (QAbstractButton, QLineEdit, QComboBox, QAbstractItemView):
            for each in window.findChildren(kind):
                inner = each.parent().inherits("QComboBox") or each.inherits("QHeaderView")
                if each.isVisible() and not inner and each.focusPolicy() != Qt.FocusPolicy.NoFocus:
                    name = each.accessibleName() or (each.text() if kind is QAbstractButton else "")
                    assert name and (each.isEnabled() or each.toolTip()), (window.showing, each, name)

    check()
    window.files.open_example()
    settle()
    for title in set(PAGES) - {"Plan"}:
        window.show_page(title)
        check()
        for tabs in window.page(title).findChildren(QTabWidget):
            for index in filter(tabs.isTabVisible, range(tabs.count())):
                if tabs.tabText(index) != "Saved estimates":
                    tabs.setCurrentIndex(index)
                    check()


def test_efforts_that_copy_the_own_estimate_are_pointed_out(opened):
    table = dated_projects(30)
    table[OWN.name] = table.Effort
    for title, banner in (("Estimate", lambda p: p.card.cautions), ("Track record", lambda p: p.past.drift)):
        assert "copied-effort" in banner(opened(dated_history(table, OWN), title)).codes
    assert "copied-effort" not in opened(dated_history(dated_projects(30), OWN)).card.cautions.codes


def test_tab_goes_through_the_form_as_it_is_shown_and_on_to_the_answer(window, opened, qtbot):
    page = opened(many_drivers())
    with qtbot.waitActive(window):
        window.activateWindow()
    visited = [page.first_stop()]
    visited[0].setFocus()
    for _ in range(40):
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        visited.append(window.focusWidget())
    stops = [stop for name in in_view(page.form) for stop in page.form.fields[name].stops if stop.isVisible()]
    assert visited[: len(stops) + 1] == [*stops, page.form.more]
    assert {"Go to “Size”", "80%", "Issue…"} <= {w.text() for w in visited if isinstance(w, QAbstractButton)}


def test_the_own_record_shows_whole_headers(opened, settle):
    page = opened(dated_history(dated_projects(200), OWN), "Track record")
    page.seek("Your own record")
    settle()
    header = page.own.content.table.horizontalHeader()
    assert all(header.sectionSize(j) >= header.sectionSizeHint(j) for j in range(header.count()))
    assert 0 < header.length() <= header.width()


def test_a_cost_says_whose_it_is_and_a_long_shot_does_not_agree(opened, settle):
    page = opened(history(30), item=Item("", {"Size": 300.0}), costing=Costing(rate=100, currency="£"))
    assert page.card.summary.whole.startswith("Median cost £")
    page.seek("Cross-check")
    settle()
    type_into(page.tab.own, f"{page.estimate.effort.percentile(10):.0f}")
    settle()
    assert "well below" in page.tab.verdict.notices[0].message
