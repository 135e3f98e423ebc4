"""Nothing reaches a client that is not on the list: a token is planted in every field of a project."""

import re
import zipfile
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import seedesk
from seedesk.cli.main import main
from seedesk.estimates.issued import change_since, with_issued
from seedesk.history.edits import leaving_out
from seedesk.plans.costing import Costing, RoleRate
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing, Schedule
from seedesk.project.project import Project
from seedesk.project.project_file import load_project, save_project
from seedesk.reports.documents import Documents
from seedesk.reports.options import DocumentOptions
from seedesk.reports.saving import save_report
from seedesk.ui.pdf import as_pdf
from tests.bidding import estimated
from tests.histories import projects

CASES = Path(__file__).parent / "cases"
ENDINGS = ("pdf", "html", "xlsx")
RATE = 97.31
RATES = Costing(
    None, "hours", "£", roles=(RoleRate("SECRETrole", 83.17, 141.59), RoleRate("SECRETother", 61.43, 119.87))
)
FIGURES = r"97[.,]31|83[.,]17|141[.,]59|61[.,]43|119[.,]87|6,?543|4,?321|71,?234|88,?123|913,?777"


def text_of(path):
    """All that the file holds, its metadata too."""
    if path.suffix == ".pdf":
        pdf = PdfReader(path)
        return " ".join([*(page.extract_text() for page in pdf.pages), *map(str, pdf.metadata.values())])
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            return " ".join(book.read(name).decode() for name in book.namelist())
    return path.read_text(encoding="utf-8")


def bids(name, item):
    """A plan, and its revision, in which every kind of line changes."""
    lines = [
        replace(item, group="OPENgroup"),
        Item("SECRETrisk", effort=(4321, 4321, 4321), chance=0.37, group="OPENgroup"),
        Item("SECRETfine", money=6543.0, chance=0.2, group="SECRETgroup"),
        Item("SECRETidea", group="SECRETideas"),
        Item("OPENlicence", money=7777.0),
        Item("OPENtraining", effort=(40, 50, 80)),
    ]
    first = Plan(
        name,
        lines,
        client="OPENclient",
        exclusions="OPENexcluded",
        phases={"SECRETphase": 1},
        roles={"SECRETrole": 3, "SECRETother": 1},
        pricing=Pricing(margin=0.2345) if name == "OPENpriced" else Pricing(),
        schedule=Schedule(date(2027, 2, 1), 13),
    )
    revised = [
        replace(lines[0], values={**item.values, "SECRETclient": "SECRETWeb"}),
        replace(lines[1], chance=0.5),
        Item("SECRETlate", effort=(10, 20, 30), chance=0.1),
        Item("SECRETthought"),
        replace(lines[4], money=2 * 7777.0),
        Item("OPENadded", effort=(400, 500, 800)),
    ]
    return first, replace(first, items=revised)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Every text that is not for the client holds SECRET, and every one that is holds OPEN."""
    folder, past = tmp_path_factory.mktemp("SECRETfolder"), projects(24)
    frame = pd.DataFrame(
        {
            "SECRETname": [f"SECRETproject{i}" for i in range(24)],
            "SECRETsize": past.Size,
            "SECRETclient": "SECRET" + past.Platform,
            "SECRETrating": "SECRET" + past.Complexity,
            "SECRETsalary": 71_234.0 + 1000 * np.arange(24),
            "SECRETunused": "SECRETnote",
            "SECRETduration": past.Effort ** (1 / 3),
            "SECRETeffort": past.Effort.where(past.index != 3, 913_777),
        }
    )
    history = seedesk.read_history(
        frame,
        effort="SECRETeffort",
        name="SECRETname",
        duration="SECRETduration",
        unit="hours",
        numeric=["SECRETsize", "SECRETsalary"],
        categorical=["SECRETclient"],
        ordinal={"SECRETrating": ["SECRETlow", "SECRETnominal", "SECREThigh"]},
    )
    history = leaving_out(history, [history.records.index[5]], "SECRETreason")
    values = {"SECRETsize": 5000.0, "SECRETclient": "SECRETnew", "SECRETsalary": 88_123.0}
    item = Item("OPENone", values, {"SECRETsize": (4000.0, 7000.0)})
    plan = Plan("OPENplan", (item, Item("OPENtwo", {"SECRETsize": 80.0})))
    model, costing, saved = seedesk.train(history), Costing(RATE, "hours", "SECRETcurrency"), ()
    for work, name, override in (
        (plan, "SECRETbid", 5.0),
        (plan, "OPENplan", 54_321.0),
        (item, "OPENone", None),
    ):
        estimate = estimated(model, work, costing=costing)
        words = ("SECRETauthor", "SECRETassumed") if "SECRET" in name else ("OPENauthor", "OPENassumed")
        saved = with_issued(saved, estimate, name, date(2027, 1, 2), *words, override, "SECRETwhy")
    for name, rates in (("OPENpriced", RATES), ("OPENunpriced", replace(costing, currency="SECRETcoin"))):
        for bid in bids(name, item):
            estimate = estimated(model, bid, costing=rates)
            change = change_since(model, saved, name, estimate)
            saved = with_issued(saved, estimate, name, date(2027, 1, 2), "OPENauthor", change=change)
    scenario = replace(item, name="SECRETscenario")
    work = {"item": item, "plan": plan, "scenarios": (scenario,), "costing": costing, "saved": saved}
    work["other_plans"] = (Plan("SECRETplan", [Item("SECRETline", money=1.0)], client="SECRETcustomer"),)
    save_project(Project(history, source="SECRETsource.csv", **work), folder / "SECRETfirm.seedesk")
    new = pd.DataFrame([{"SECRETname": "OPENone", **values}, {"SECRETname": "OPENtwo", "SECRETsize": 80}])
    new[:1].to_csv(folder / "one.csv", index=False)
    new.to_csv(folder / "two.csv", index=False)
    return folder


def written(folder, out, *words):
    words = [str(folder / word) if word.endswith(".csv") else word for word in words]
    assert main(["report", str(folder / "SECRETfirm.seedesk"), *words, "-o", str(out)]) == 0
    return text_of(out)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("subject", ["one.csv", "two.csv", "--issued=OPENplan", "--issued=OPENone"])
def test_no_secret_reaches_the_client_even_with_every_box_ticked(qapp, planted, tmp_path, subject, ending):
    options = "--with-range", "--with-method", "--client=OPENclient", "--exclusions=OPENexcluded"
    text = written(planted, tmp_path / f"bid.{ending}", subject, *options)
    assert all(word in text for word in ("OPENone", "OPENclient", "OPENexcluded"))
    assert not re.search(
        r"secret|97[.,]31|71,?234|88,?123|913,?777|contingency|internal", text, re.IGNORECASE
    )


def printed(folder, out, name, number=2, on_screen=False, **options):
    project = load_project(folder / "SECRETfirm.seedesk")
    subject = next(each for each in project.saved if each.name == name).revisions[number - 1]
    model = seedesk.train(project.history)
    if on_screen:
        subject = estimated(
            model, subject.estimate.plan, costing=RATES if subject.estimate.quote else project.costing
        )
    documents = Documents(subject, project.history, lambda: model, project.saved)
    save_report(out, documents.document(DocumentOptions(**options)), as_pdf)
    return re.sub(r"\.\d{5,}", "", text_of(out))  # long decimals could hold any digits by chance


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", ["OPENpriced", "OPENunpriced"])
@pytest.mark.parametrize(
    "subject", [{"number": 1}, {}, {"changes": True}, {"changes": True, "number": 1, "on_screen": True}]
)
def test_no_risk_rate_or_cost_of_a_bid_reaches_the_client(qapp, planted, tmp_path, name, subject, ending):
    text = printed(planted, tmp_path / f"bid.{ending}", name, with_range=True, with_method=True, **subject)
    assert all(word in text for word in ("OPENone", "OPENclient", "OPENexcluded"))
    words = r"secret|contingency|internal|\brisk|\bcost|\bloss|expected margin|23[.,]45|0\.2345"
    assert not re.search(f"{words}|{FIGURES}", text, re.IGNORECASE)


def test_a_price_stands_without_hours_unless_the_range_is_ticked(planted, tmp_path):
    for options in ({}, {"changes": True}):
        page = printed(planted, tmp_path / "bid.html", "OPENpriced", **options)
        assert "£" in page and not re.search("hours|effort", page, re.IGNORECASE)
    assert "hours" in printed(planted, tmp_path / "bid.html", "OPENpriced", with_range=True)


def test_the_search_would_find_those_of_a_bid(planted, tmp_path):
    page = printed(planted, tmp_path / "bid.html", "OPENpriced", 1, reader="internal")
    secrets = "risk", "fine", "group", "idea", "role", "phase"
    assert all(f"SECRET{word}" in page for word in secrets)
    assert all(figure in page for figure in ("83.17", "141.59", "7,777", "6,543", "4,321", "expected margin"))


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_search_would_find_them(qapp, planted, tmp_path, ending):
    text = written(planted, tmp_path / f"bid.{ending}", "--issued=OPENplan", "--for=internal")
    secrets = "SECRETwhy", "SECRETreason", "SECRETproject", "SECRETunused", "SECRETcurrency", "97.31"
    assert all(word in text for word in secrets)


def test_an_override_hides_the_median_behind_it(planted, tmp_path):
    page = written(planted, tmp_path / "bid.html", "--issued=OPENplan")
    figures = re.findall(r"\d[\d,]{2,}", re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL))
    assert figures == ["2027", "54,321"]
    assert all(words in page for words in ("Revision 1", "OPENassumed", "OPENauthor", "OPENtwo"))


def test_each_page_and_sheet_of_the_internal_document_is_marked(qapp, planted, tmp_path):
    for ending in ENDINGS:
        written(planted, tmp_path / f"bid.{ending}", "two.csv", "--for=internal")
    with zipfile.ZipFile(tmp_path / "bid.xlsx") as book:
        sheets = [book.read(name).decode() for name in book.namelist() if re.search(r"sheet\d+\.xml$", name)]
    pages = [" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "bid.pdf").pages]
    assert len(pages) > 2 and len(sheets) > 3
    for part in (*pages, *sheets, text_of(tmp_path / "bid.html")):
        assert "Internal: not for the client" in part


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_confidential_case_keeps_its_rates_salaries_headings_and_efforts(qapp, tmp_path, ending):
    past, new, out = CASES / "confidential.csv", CASES / "confidential-new.csv", tmp_path / f"bid.{ending}"
    assert main(["report", str(past), str(new), "--rate", str(RATE), "-o", str(out)]) == 0
    text, table = text_of(out), pd.read_csv(past)
    if ending == "xlsx":
        text = " ".join(sheet.to_csv() for sheet in pd.read_excel(out, None, engine="openpyxl").values())
    words = {str(cell) for cell in table.to_numpy().ravel()} | set(table.columns) | {str(RATE)}
    assert [word for word in words if len(word) > 7 and word in text] == []


@pytest.mark.parametrize(
    ("ending", "sign"), [("pdf", b"/Subtype /Image"), ("html", b"image/png"), ("xlsx", b"media/")]
)
def test_the_command_prints_a_change_request_with_a_logo(qapp, planted, tmp_path, ending, sign):
    logo, out = tmp_path / "logo.svg", tmp_path / f"change.{ending}"
    logo.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"><rect width="5" height="3"/></svg>'
    )
    words = [
        "report",
        str(planted / "SECRETfirm.seedesk"),
        "--issued=OPENpriced",
        "--changes",
        "-o",
        str(out),
    ]
    assert main(words) == 0 and sign not in out.read_bytes()
    assert main([*words, f"--logo={logo}"]) == 0 and sign in out.read_bytes()
    assert main([*words, "--revision=1"]) != 0


def test_a_revision_reprints_the_same_after_the_history_has_changed(planted, tmp_path):
    project = load_project(planted / "SECRETfirm.seedesk")
    shorter = leaving_out(project.history, project.history.records.index[:22], "")
    save_project(replace(project, history=shorter, costing=Costing()), tmp_path / "SECRETfirm.seedesk")
    pages = [written(folder, tmp_path / "bid.html", "--issued=OPENone") for folder in (planted, tmp_path)]
    assert pages[0] == pages[1]
