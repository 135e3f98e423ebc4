import io
from dataclasses import replace
from datetime import date

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMessageBox, QPushButton

from seedesk import train
from seedesk.estimates.issued import change_since, with_issued
from seedesk.plans.plan import Plan
from seedesk.reports.documents import Documents
from seedesk.reports.options import DocumentOptions
from seedesk.ui.pdf import as_pdf, paginated
from seedesk.ui.pdf_layout import Strip
from seedesk.ui.reporting import ReportDialog
from seedesk.ui.saved.panel import SavedEstimatesPanel
from seedesk.ui.self_test.driving import dialog_of, pick_file, press, type_into
from tests.bidding import FORMULA, ITEM, MARKUP, estimated, sized
from tests.histories import history


def test_the_dialog_survives_a_failure_and_then_writes_the_report(opened, window, settle, tmp_path):
    press(opened(history(20), "Plan", plan=Plan("", [ITEM, sized(90)], one_project=False)), "Report…")
    dialog = dialog_of(window, ReportDialog)
    type_into(dialog.title, "Spring bid")
    dialog.write(tmp_path / "gone" / "bid.html")
    settle()
    assert dialog.isVisible() and "could not be saved" in dialog.problem.text()
    press(dialog, "Web page")
    press(dialog, "Save…")
    pick_file(window, tmp_path / "bid")
    settle()
    page = (tmp_path / "bid.html").read_text(encoding="utf-8")
    assert "<h1>Spring bid</h1>" in page and "What it covers" in page
    assert "P0-" not in page and dialog_of(window) is None


def test_the_estimate_page_writes_a_pdf_but_never_over_the_history(opened, window, settle, tmp_path):
    source = tmp_path / "history.xlsx"
    source.write_bytes(b"the user's")
    press(opened(history(20), "Estimate", item=ITEM, source=str(source.resolve())), "Report…")
    for path in (source, tmp_path / "bid.pdf"):
        dialog = dialog_of(window, ReportDialog)
        press(dialog, "Workbook" if path is source else "PDF")
        press(dialog, "Save…")
        pick_file(window, path)
        settle()
        if path is source:
            refusal = dialog_of(window, QMessageBox)
            assert "would be overwritten" in refusal.text()
            refusal.accept()
    assert source.read_bytes() == b"the user's"
    pdf = (tmp_path / "bid.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Subtype /Image" not in pdf


def test_the_words_and_the_logo_are_kept_as_one_edit(opened, window, settle, tmp_path):
    plan = Plan("Bid", [ITEM, sized(90)], one_project=False, client="Acme", exclusions="Our old note")
    picture = QImage(3000, 1000, QImage.Format.Format_RGB32)
    picture.fill("teal")
    picture.setText("Author", "A freelancer")
    picture.save(str(tmp_path / "logo.png"))
    (tmp_path / "broken.png").write_text("no picture")
    press(opened(history(20), "Plan", plan=plan), "Report…")
    dialog, session = dialog_of(window, ReportDialog), window.session
    assert (dialog.client.text(), dialog.exclusions.toPlainText()) == ("Acme", "Our old note")
    dialog.scope.setPlainText("Two reviews")
    dialog.exclusions.clear()
    for name in ("broken.png", "logo.png"):
        press(dialog, "Add a logo…")
        pick_file(window, tmp_path / name)
        settle()
        assert dialog.problem.isVisible() == (name == "broken.png")
    dialog.write(tmp_path / "bid.html")
    settle()
    page, logo = (tmp_path / "bid.html").read_text(encoding="utf-8"), session.project.logo
    assert "data:image/png" in page and "Two reviews" in page and "Our old note" not in page
    assert QImage.fromData(logo).size().toTuple() == (672, 224) and b"freelancer" not in logo
    assert session.project.plan == replace(plan, scope="Two reviews", exclusions="")
    session.undo()
    assert (session.project.plan, session.project.logo) == (plan, b"")


def test_any_saved_revision_prints_and_a_later_one_as_a_change_request(opened, window, settle, tmp_path):
    past, saved = history(20), ()
    model = train(past)
    for items in ([ITEM], [ITEM, sized(90, "Extra")]):
        estimate = estimated(model, Plan("Bid", items))
        change = change_since(model, saved, "Bid", estimate)
        saved = with_issued(saved, estimate, "Bid", date(2027, 1, 2), change=change)
    opened(past, "Plan", saved=saved)
    panel = SavedEstimatesPanel(window.session)
    panel.setParent(window)
    panel.show()
    settle()
    buttons = {each.accessibleName(): each for each in panel.findChildren(QPushButton)}
    for number in (1, 2):
        buttons[f"Report on revision {number}"].click()
        dialog = dialog_of(window, ReportDialog)
        assert dialog.changes.isVisible() == (number == 2)
        dialog.changes.setChecked(True)
        dialog.write(tmp_path / "bid.html")
        settle()
        page = (tmp_path / "bid.html").read_text(encoding="utf-8")
        assert f"Revision {number}" in page and ("Change request" in page) == ("Extra" in page) == (
            number == 2
        )


@pytest.mark.parametrize(("paper", "size"), [("A4", b"595.000000 842"), ("Letter", b"612.000000 792")])
def test_a_pdf_has_every_item_and_heads_each_page_of_a_long_table(paper, size):
    items = [sized(60 + 5 * i, f"Work {i:03}") for i in range(70)]
    plan = Plan(MARKUP, [replace(ITEM, name=FORMULA), *items])
    options = DocumentOptions("internal", paper=paper, scope="A long 🙂 assumption. " * 400 + "The end.")
    model = train(history(20))
    pdf = as_pdf(Documents(estimated(model, plan), model.history, lambda: model).document(options))
    pages = [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]
    text = " ".join(pages)
    assert size in pdf and all(name in text for name in (MARKUP, FORMULA, "end."))
    assert all(text.count(item.name) >= 2 for item in items)
    for number, page in enumerate(pages, start=1):
        assert f"Page {number} of {len(pages)}" in page and "Internal: not for the client" in page
        assert "Described by" in page or "Complexity: nominal" not in page


def test_a_heading_moves_to_the_next_page_with_what_follows_it():
    def strip(height, **more):
        return Strip(height, lambda top: None, **more)

    body, heading, header = strip(70), strip(10, keep=True), strip(10, keep=True)
    rows = [strip(30, header=header) for _ in range(4)]
    assert paginated([body, heading, header, *rows], 100) == [
        [body],
        [heading, header, *rows[:2]],
        [header, *rows[2:]],
    ]
