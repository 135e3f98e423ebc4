import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

from seedesk.common.resources import shipped
from seedesk.ui.help import TOPICS, Manual
from seedesk.ui.pages.page_list import PAGES


def test_the_manual_lists_each_of_its_pages():
    assert set(TOPICS) == {page.name for page in shipped("docs").glob("*.md")}


@pytest.mark.parametrize("title", PAGES)
def test_help_opens_on_the_task_of_the_page(window, settle, title):
    window.files.open_example()
    settle()
    window.show_page(title)
    window.show_help()
    assert window.findChild(Manual).topics.currentItem().text() == TOPICS[PAGES[title].manual]


def test_links_lead_to_the_evidence_and_back_but_never_out(window):
    window.show_help()
    manual = window.findChild(Manual)
    manual.text.anchorClicked.emit(QUrl("evidence/totals.md"))
    evidence = manual.text.toPlainText()
    assert evidence.startswith("Totals")
    manual.text.anchorClicked.emit(QUrl("https://example.invalid/plans.md"))
    assert manual.text.toPlainText() == evidence
    manual.text.anchorClicked.emit(QUrl("../plans.md#read-the-total"))
    assert manual.topics.currentItem().text() == TOPICS["plans.md"]


def test_a_link_to_a_heading_scrolls_to_it(window):
    window.show_help()
    manual = window.findChild(Manual)
    manual.text.anchorClicked.emit(QUrl("estimating.md#tell-seedesk-that-things-have-changed"))
    assert manual.text.textCursor().block().text() == "Tell Seedesk that things have changed"
    assert manual.text.verticalScrollBar().value() > 0


def test_a_page_shows_its_picture(window):
    window.show_help()
    manual = window.findChild(Manual)
    manual.show_page("track-record.md")
    kind = QTextDocument.ResourceType.ImageResource
    assert manual.text.document().resource(kind, QUrl("images/track-record.png")).width() >= 700
