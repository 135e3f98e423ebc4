import io
import re
from dataclasses import astuple, replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest

from seedesk import SeedeskError, train
from seedesk.learners.registry import METHOD_NAMES
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.reports.as_html import as_html
from seedesk.reports.as_workbook import as_workbook
from seedesk.reports.content import Figure
from seedesk.reports.documents import Documents
from seedesk.reports.options import DocumentOptions
from seedesk.reports.saving import save_report
from seedesk.reports.spreadsheets import write_table
from seedesk.reports.svg import as_svg
from tests.bidding import (
    FORMULA,
    ITEM,
    MARKUP,
    MONTHS,
    OWN,
    dated_history,
    dated_projects,
    estimated,
    forecast_of,
    sized,
)
from tests.histories import COLUMNS, history, history_of, projects

PLAN = Plan(
    "Spring", [sized(100, MARKUP), sized(300, FORMULA), replace(ITEM, spreads={"Size": (200.0, 500.0)})]
)


class Page(HTMLParser):
    def __init__(self, report):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(as_html(report).decode())
        self.text = "\n".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.texts.append(data)


def report_of(model, subject=ITEM, costing=None, level=0.8, **options):
    documents = Documents(estimated(model, subject, level, costing), model.history, lambda: model)
    return documents.document(DocumentOptions("internal", **options))


def book_of(report):
    return openpyxl.load_workbook(io.BytesIO(as_workbook(report)))


def cells_of(book):
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]


@pytest.fixture(scope="module")
def model():
    table = dated_projects(30).assign(Project=[f"Acme {i} job" for i in range(30)])
    table.loc[[10, 11], "Project"] = MARKUP, FORMULA
    table.loc[[10, 11], "Effort"] *= 8
    table.loc[12, "Effort"] = np.nan
    return train(replace(dated_history(table, MONTHS, OWN), left_out={5: "A rerun of  ACME 4\njob"}))


def test_opens_with_the_answer_and_has_every_section_in_order(model):
    report = report_of(model, costing=Costing(100, currency="$"))
    assert [section.title for section in report.sections] == [
        *("The answer", "Scope and assumptions", "Inputs", "S-curve and contingency", "Sensitivity"),
        *("Similar projects", "Track record", "Data used and left out", "Method", "Limits"),
        "Reproducing this estimate",
    ]
    median = forecast_of(model, ITEM).median
    hours, cost = (
        int(re.sub(r"\D", "", each)) for each in astuple(report.sections[0].blocks[0].figures[0])[1:3]
    )
    assert (hours, cost) == (round(median, -2), round(100 * median, -3))
    text = Page(report).text
    assert text.partition("Scope and assumptions")[0].count(f"{hours:,}") == 1
    assert all(words in text for words in ("Duration", "A rerun of", "no recorded effort", "Seedesk "))


def test_the_workbook_holds_the_unrounded_numbers_in_the_unit_on_show(model):
    book = book_of(report_of(model, PLAN, Costing(100, "hours", show="days")))
    budgets = {row[0]: row[1:5] for row in book["Summary"].values}
    total = forecast_of(model, PLAN)
    p80, extra = total.percentile(80), total.percentile(80) - total.median
    assert budgets["Percentile"][0] == "Budget (days)"
    assert budgets["P80"] == pytest.approx((p80 / 8, extra / 8, extra / total.median, p80 * 100))
    assert sum(row[4] for row in book["Lines"].values if isinstance(row[4], float)) == pytest.approx(1)


@pytest.mark.parametrize("subject", [replace(ITEM, name=MARKUP), PLAN])
def test_names_stay_text_and_the_page_loads_nothing(model, subject):
    report = report_of(model, subject, author=FORMULA, scope="<script>alert(1)</script>")
    page = Page(report)
    assert {MARKUP, FORMULA, "<script>alert(1)</script>"} <= set(page.texts)
    assert not page.tags & {"script", "link", "img"} and not page.attributes & {"src", "href"}
    cells = cells_of(book_of(report))
    assert {MARKUP, FORMULA} <= {cell.value for cell in cells}
    assert {cell.data_type for cell in cells if cell.value in (MARKUP, FORMULA)} == {"s"}


@pytest.mark.parametrize("subject", [replace(ITEM, name="After Acme 7 job"), PLAN])
def test_withheld_names_are_nowhere(model, subject):
    report = report_of(model, subject, withhold_names=True, scope="Much like acme 20 job.")
    everything = Page(report).text + " ".join(str(cell.value) for cell in cells_of(book_of(report)))
    assert not re.search(r"acme|pilot|1\+1", everything, re.IGNORECASE)
    assert "Much like [name withheld]." in everything and "Past project" in everything


def test_an_unfinished_row_of_the_history_keeps_its_name_as_the_subject(model):
    assert report_of(model, replace(ITEM, name="Acme 12 job"), withhold_names=True).title == "Acme 12 job"


def test_withholding_names_also_hides_the_categories_of_other_projects():
    clients = history_of(projects(12), [*COLUMNS[:2], *COLUMNS[3:]])
    named, withheld = (Page(report_of(train(clients), withhold_names=each)).text for each in (False, True))
    assert re.search("Mobile|Desktop", named) and not re.search("Mobile|Desktop", withheld)


AWKWARD = [
    Item(),
    sized(1e200),
    replace(ITEM, values={"Platform": "Odd\x01one"}),
    Plan("", [Item(), sized(1e200, "\x01")]),
]


@pytest.mark.parametrize("method", METHOD_NAMES)
@pytest.mark.parametrize("past", [3, 4, 7])
def test_every_method_and_short_history_gives_a_sound_report(method, past):
    model = train(history(past), method)
    for subject in AWKWARD:
        report = report_of(model, subject, Costing(100), level=0.9)
        assert not re.search(r"\b(nan|inf)\b", as_html(report).decode())
        assert "cannot support a range at 90%" in Page(report).text
        charts = [
            block for section in report.sections for block in section.blocks if isinstance(block, Figure)
        ]
        assert charts and all(len(ElementTree.fromstring(as_svg(chart))) for chart in charts)


@pytest.mark.parametrize("columns", [COLUMNS, [COLUMNS[-1]]])
def test_a_history_with_one_effort_or_no_drivers_gives_a_report(columns):
    model = train(history_of(projects(12).assign(Effort=500.0), columns))
    assert "500 hours" in Page(report_of(model)).text
    assert "1,500 hours" in Page(report_of(model, PLAN)).text


def test_a_failed_export_says_so_and_harms_nothing(model, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    target = tmp_path / "bid.xlsx"
    target.write_bytes(b"last week's")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(SeedeskError, match="disk is full"):
        save_report(target, report_of(model), as_html)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"last week's"]


def test_a_workbook_shows_the_track_records_shares_in_percent(model, tmp_path):
    save_report(tmp_path / "bid.xlsx", report_of(model), as_html)
    sheet = openpyxl.load_workbook(tmp_path / "bid.xlsx")["Evidence"]
    shares = [
        sheet.cell(title.row + below, title.column)
        for title in cells_of([sheet])
        if title.value in ("80% range held", "Typically took", "Took")
        for below in (1, 2, 3)
    ]
    assert len(shares) > 5 and {cell.number_format for cell in shares} == {"0.0%"}


@pytest.mark.parametrize(
    "name", ["{=1+1}", "<r><t>x</t></r>", "<r>&</r>", "https://example.org", "=" + "x" * 300]
)
def test_a_name_that_the_workbooks_library_would_interpret_stays_text(model, name, tmp_path):
    write_table(tmp_path / "rows.xlsx", pd.DataFrame({"Name": [name]}))
    for book in (
        book_of(report_of(model, Plan("Bid", [sized(100, name)]))),
        openpyxl.load_workbook(tmp_path / "rows.xlsx"),
    ):
        assert {(cell.data_type, cell.hyperlink) for cell in cells_of(book) if cell.value == name} == {
            ("s", None)
        }
