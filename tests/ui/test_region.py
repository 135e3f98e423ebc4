"""Numbers and dates are shown, typed and copied in the user's regional format."""

import re
import subprocess
import sys
from datetime import date

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QTableView, QTabWidget, QWidget

from seedesk import Augmentation
from seedesk.common.figures import exact
from seedesk.common.region import region, set_region
from seedesk.models.choice import ModelChoice
from seedesk.plans.costing import Costing
from seedesk.plans.plan import Plan
from seedesk.ui.locales import region_of
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.plots.plot import Plot
from seedesk.ui.self_test.driving import type_into
from seedesk.ui.widgets.inputs import NumberEdit, number_to_edit, typed_date, typed_number
from seedesk.ui.widgets.table_views import TextTable
from tests.bidding import ITEM, MONTHS, OWN, dated_history, dated_projects, sized


def live_in(name):
    set_region(region_of(QLocale(name)))


@pytest.mark.parametrize(
    ("name", "number", "day", "currency_first"),
    [
        ("de_DE", "1.234.567,5", "04.03.2024", False),
        ("en_US", "1,234,567.5", "03/04/2024", True),
        ("en_IN", "12,34,567.5", "04/03/2024", True),
        ("fr_FR", "1\u202f234\u202f567,5", "04/03/2024", False),
        ("bg_BG", "1\xa0234\xa0567,5", "04.03.2024", False),
        ("ar_EG", "1,234,567.5", "2024-03-04", True),
        ("C", "1,234,567.5", "2024-03-04", True),
    ],
)
def test_a_locale_gives_its_marks(name, number, day, currency_first):
    live_in(name)
    assert (exact(1234567.5), region().day(date(2024, 3, 4))) == (number, day)
    assert region().currency_first == currency_first


def test_in_every_locale_what_is_shown_can_be_typed_back():
    for locale in QLocale.matchingLocales(
        QLocale.Language.AnyLanguage, QLocale.Script.AnyScript, QLocale.Country.AnyTerritory
    ):
        set_region(region_of(locale))
        for value in (1.25, 5609, 1.125, -1234567.5):
            assert typed_number(exact(value)) == typed_number(number_to_edit(value)) == value, locale.name()
        assert typed_date(region().day(date(2024, 3, 4))).item().date() == date(2024, 3, 4), locale.name()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes the locale from the environment")
def test_the_application_takes_the_systems_region(monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    code = (
        "from seedesk.ui.application import application; from seedesk.common.figures import exact;"
        "application(); print(exact(5609.5))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "5.609,5\n"


@pytest.mark.parametrize(("typed", "value"), [("1,250", 1.25), ("1.250", 1250), ("1.5", 1.5), ("12,5", 12.5)])
def test_a_german_field_reads_german(qtbot, typed, value):
    live_in("de_DE")
    qtbot.addWidget(field := NumberEdit("Size"))
    type_into(field, typed)
    assert field.value == value
    field.show_value(2.125)
    assert field.text() == "2,125"


@pytest.mark.parametrize(("name", "half"), [("de_DE", "1234,5"), ("fr_FR", "1234,5"), ("en_IN", "1234.5")])
def test_copied_numbers_have_the_regions_decimal_mark_and_no_groups(qtbot, name, half):
    live_in(name)
    qtbot.addWidget(table := TextTable("Efforts"))
    day = region().day(date(2024, 3, 4))
    table.show_rows("abcd", [[exact(5609), exact(1234.5), exact(1234567), day]])
    table.selectAll()
    table.copy()
    assert QGuiApplication.clipboard().text() == f"5609\t{half}\t1234567\t{day}\n"


def texts_on(page):
    """All that is written on it: labels, fields, tooltips, the cells of tables and the ticks of plots."""
    for widget in page.findChildren(QWidget):
        if not widget.isVisible():
            continue
        yield widget.toolTip()
        if isinstance(widget, QLabel | QLineEdit | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QTableView):
            model = widget.model()
            for j in range(model.columnCount()):
                yield from (str(model.data(model.index(i, j)) or "") for i in range(model.rowCount()))
        elif isinstance(widget, Plot) and widget.chart:
            yield from (
                text for axis in (widget.chart.across, widget.chart.up) for text in axis.ticks(6).values()
            )


def test_no_page_shows_an_english_number_or_date_to_a_german(opened, window, settle):
    live_in("de_DE")
    past, plan = dated_history(dated_projects(24), OWN, MONTHS), Plan("Bid", (ITEM, sized(1234.5, "Store")))
    fields = {"item": sized(1234.5), "plan": plan, "costing": Costing(95.5, "hours", "€")}
    opened(past, model=ModelChoice(augmentation=Augmentation()), **fields)
    texts = set()
    for title in PAGES:
        window.show_page(title)
        settle()
        texts.update(texts_on(window))
        for tabs in window.page(title).findChildren(QTabWidget):
            for index in range(tabs.count()):
                tabs.setCurrentIndex(index)
                settle()
                texts.update(texts_on(window))
    english = r"\d\.\d{1,2}(?![\d.])|\b0\.\d|(?<![\d,.])[1-9]\d{0,2},\d00\b|\d{4}-\d\d-\d\d"
    assert [text for text in texts if re.search(english, text)] == []
    assert {"03.01.2010", "1234,5", "10.000"} <= texts and any(".000 €" in text for text in texts)
