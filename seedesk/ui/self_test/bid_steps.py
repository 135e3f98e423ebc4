"""The self-test's steps that follow the example's bid from its price to its close."""

import math
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QImageReader

from seedesk.common.resources import shipped
from seedesk.estimates.issued import SavedEstimate
from seedesk.ui.main_window import MainWindow
from seedesk.ui.self_test.driving import (
    choose_from,
    dialog_of,
    enter,
    expect,
    named,
    pick_file,
    press,
    settle,
    show_page,
    type_into,
)
from seedesk.wording.display import Display

_MARGIN_PERCENT = 35
_FINAL_EFFORT = 4321


class BidSteps:
    def __init__(self, window: MainWindow, folder: Path) -> None:
        self._window, self._session, self._folder = window, window.session, folder

    def in_order(self) -> dict[str, Callable[[], None]]:
        return {
            "Price a plan": self._price,
            "Issue it": self._issue,
            "Write its documents": self._write_documents,
            "Record an update": self._update,
            "Close the job": self._close,
        }

    @property
    def _job(self) -> SavedEstimate:
        return self._session.project.saved[0]

    def _price(self) -> None:
        self._window.commands["example"].trigger()
        settle()
        page = show_page(self._window, "Plan", "Price")
        enter(named(page, "Margin (%)"), str(_MARGIN_PERCENT))
        settle()
        quote, dates = page.estimate.quote, page.estimate.dates
        margin = 100 * (1 - quote.expected_cost / quote.price)
        expect(math.isclose(margin, _MARGIN_PERCENT, abs_tol=1), f"the price gives a margin of {margin}%")
        expect(page.estimate.plan.schedule.start < dates.p50 < dates.p80, f"the dates are {dates}")

    def _issue(self) -> None:
        page = show_page(self._window, "Plan")
        shown = page.estimate.quote
        press(page, "Issue…")
        press(dialog_of(self._window), "Issue")
        settle()
        expect(self._job.latest.estimate.quote == shown, "the price on screen was not issued")

    def _write_documents(self) -> None:
        pdf = self._write("The client", "PDF", "Quotation.pdf").read_bytes()
        expect(pdf.startswith(b"%PDF") and pdf.rstrip().endswith(b"%%EOF"), "the quotation is no PDF")
        expect(re.search(rb"/Type /Page\b", pdf) and b"/FontFile" in pdf, "the quotation has no text")
        issued = self._job.latest.estimate
        assert issued.quote
        html = self._write("The client", "Web page", "Quotation.html").read_text(encoding="utf-8")
        expect(str(Display.of(issued).price(issued.quote.price)) in html, "the quotation lacks the price")
        expect(f"{_MARGIN_PERCENT}%" not in html.partition("</style>")[2], "the client is told the margin")
        workbook = self._write("Internal use", "Workbook", "Bid.xlsx")
        expect(zipfile.is_zipfile(workbook), "the internal report is no workbook")
        logos = QImageReader.supportedImageFormats()
        expect(b"jpeg" in logos and b"svg" in logos, "a JPEG or SVG logo could not be read")

    def _write(self, reader: str, kind: str, name: str) -> Path:
        press(show_page(self._window, "Plan"), "Report…")
        for text in (reader, kind, "Save…"):
            press(dialog_of(self._window), text)
        pick_file(self._window, self._folder / name)
        settle()
        return self._folder / name

    def _update(self) -> None:
        page = show_page(self._window, "Plan", "Progress")
        choose_from(page, "Fill from", 0)
        pick_file(self._window, shipped("resources/example/hours.csv"))
        settle()
        press(page, "Record the update")
        settle()
        expect(len(self._job.standings) == 1, "the update was not recorded")

    def _close(self) -> None:
        before = self._session.project.history
        press(show_page(self._window, "Plan", "Progress"), "Close the job…")
        dialog = dialog_of(self._window)
        type_into(named(dialog, "Final effort"), str(_FINAL_EFFORT))
        press(dialog, "Close the job")
        settle()
        efforts = self._session.project.history.table[before.effort]
        expect(len(efforts) == len(before.table) + 1, "the job did not join the history")
        expect(self._job.actual == _FINAL_EFFORT and _FINAL_EFFORT in efforts.array, "its effort is wrong")
