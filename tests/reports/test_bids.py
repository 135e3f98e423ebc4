"""The documents of a priced plan: they add up, agree with each other, and reprint the same."""

import io
import math
import re
from dataclasses import replace
from datetime import date

import openpyxl
import pytest

from seedesk import SeedeskError, train
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.issued import change_since, with_issued
from seedesk.plans.costing import Costing, RoleRate
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing, Schedule
from seedesk.reports.as_html import as_html
from seedesk.reports.as_workbook import as_workbook
from seedesk.reports.documents import Documents
from seedesk.reports.options import DocumentOptions
from seedesk.wording.bids import bridge_table
from seedesk.wording.display import Display
from seedesk.wording.tables import Table
from tests.bidding import FORMULA, estimated, sized
from tests.histories import history

RATES = Costing(per="days", currency="£", roles=(RoleRate("Dev", 430, 750), RoleRate("QA", 340, 600)))
RISK = Item("Migration", effort=(100, 200, 600), chance=0.3, group="Core")
LINES = (
    replace(sized(100, "Portal"), group="Core"),
    Item("Licence", money=6000.0),
    replace(sized(60, FORMULA), group="=2+2"),
    RISK,
    Item("Training", effort=(40, 40, 40), group="Core"),
    Item("Fine", money=5000.0, chance=0.25),
)
PLAN = Plan(
    "Bid",
    LINES,
    roles={"Dev": 3, "QA": 1},
    phases={"Build": 4, "Test": 1},
    pricing=Pricing(margin=0.28),
    schedule=Schedule(date(2027, 2, 1), 4),
    budget=2000.0,
)
REVISED = replace(
    PLAN, items=(replace(sized(150, "Portal"), group="Core"), *LINES[1:3], replace(RISK, chance=1))
)


@pytest.fixture(scope="module")
def model():
    return train(history(30))


def issued(model, *plans, costing=RATES, overrides=(None, None), logo=b""):
    """The documents of the last of these revisions."""
    saved = ()
    for plan, override in zip(plans, overrides, strict=False):
        estimate = estimated(model, plan, costing=costing)
        change = change_since(model, saved, "Bid", estimate)
        saved = with_issued(saved, estimate, "Bid", date(2027, 1, 2), "", "", override, "Why", change, logo)
    return Documents(saved[0].latest, model.history, lambda: model, saved)


def tables(documents, **options):
    blocks = (
        block
        for section in documents.document(DocumentOptions(**options)).sections
        for block in section.blocks
    )
    return {block.title: block.for_print().texts for block in blocks if isinstance(block, Table)}


def page(documents, **options):
    return as_html(documents.document(DocumentOptions(**options))).decode()


def read(text):
    return float(re.sub(r"[^\d.-]", "", text))


def test_the_clients_prices_add_up_by_group_and_are_those_of_the_internal_document(model):
    documents = issued(model, PLAN)
    prices = {name: read(price) for name, price in tables(documents)["Items"]}
    assert [*prices] == ["Core", "Portal", "Training", "=2+2", FORMULA, "Other", "Licence", "Total"]
    assert prices["Core"] == prices["Portal"] + prices["Training"]
    assert (
        prices["Total"] == prices["Core"] + prices["=2+2"] + prices["Other"] == documents.estimate.quote.price
    )
    inside = tables(documents, reader="internal")
    assert {row[0]: read(row[-1]) for row in inside["Costs and prices"] if row[-1]} == prices
    assert read(inside["From the base to the bid"][-1][-1]) == prices["Total"]
    assert [row[0] for row in inside["Named risks"]] == ["Migration", "Fine"]


@pytest.mark.parametrize("costing", [RATES, Costing()])
def test_a_change_request_adds_up_both_ways_and_a_risk_that_came_true_is_added(model, costing):
    documents = issued(model, PLAN, REVISED, costing=costing)
    rows = {
        name: (what, *map(read, sums))
        for name, what, *sums in tables(documents, changes=True)["What changed"]
    }
    assert [*rows] == ["Portal", "Migration", "Training", "Everything else", "Total"]
    assert [each[0] for each in rows.values()][:3] == ["Size: 100 → 150", "Added", "Removed"]
    assert rows["Migration"][1] == rows["Training"][2] == 0
    assert all(new - old == difference for _, old, new, difference in rows.values())
    total = rows.pop("Total")
    assert [sum(row[j] for row in rows.values()) for j in (1, 2, 3)] == [*total[1:]]
    text = page(documents, changes=True)  # the fine that was dropped is no scope that the client saw
    assert "is due to the change in scope" in text and ("to other causes" in text) == (costing is RATES)


@pytest.mark.parametrize("overrides", [(7001.0, None), (None, 7001.0)])
def test_a_change_request_does_not_give_away_the_median_behind_an_override(model, overrides):
    documents = issued(model, PLAN, REVISED, costing=Costing(), overrides=overrides)
    assert {len(row) for row in tables(documents, changes=True)["What changed"]} == {2}
    assert "7,001 hours" in page(documents, changes=True) and "due to" not in page(documents, changes=True)


def test_a_first_revision_has_no_change_request(model):
    with pytest.raises(SeedeskError, match="no earlier revision"):
        page(issued(model, PLAN), changes=True)


def test_prices_in_two_currencies_are_not_compared(model):
    in_euros = estimated(model, REVISED, costing=replace(RATES, currency="€"))
    with pytest.raises(SeedeskError, match="same unit and currency"):
        page(replace(issued(model, PLAN), subject=in_euros), changes=True)


def test_a_plan_issued_with_no_figures_for_its_lines_still_prints(model):
    documents = issued(model, Plan("Bid", [LINES[0], LINES[2]]), costing=Costing())
    as_in_format_1 = replace(documents.estimate, lines=(), subtotals=(), bridge=None)
    documents.subject = replace(documents.subject, estimate=as_in_format_1)
    assert all("Portal" in page(documents, reader=reader) for reader in ("client", "internal"))


def test_a_revision_reprints_the_same_with_another_history_and_logo(model):
    then, other = issued(model, PLAN, REVISED, logo=b"then"), train(history(12))
    now = Documents(then.subject, other.history, lambda: other, then.saved)
    for options in ({}, {"with_range": True}, {"changes": True}, {"changes": True, "reader": "internal"}):
        assert page(then, **options) == page(now, logo=b"now", **options)
    before, after = (tables(each, reader="internal") for each in (then, now))
    assert after.items() < before.items() and after["Roles"][0][-2:] == ["£430 per day", "£750 per day"]


def calculated(book, sheet, formula):
    """A formula's value from the stored values of the cells that it reads."""

    def values(title, address, own_only=False):
        cells = book.formulas[title][address if ":" in address else f"{address}:{address}"]
        kept = (cell for row in cells for cell in row if not (own_only and "SUBTOTAL" in str(cell.value)))
        found = (book.values[title][cell.coordinate].value for cell in kept)
        return [0 if value is None or isinstance(value, str) else value for value in found]

    def named(match):
        ((title, address),) = book.formulas.defined_names[match[0]].destinations
        found = values(title, address.replace("$", ""))
        return repr(found if ":" in address else found[0])

    def cells(match):
        found = values(match[1] or sheet, match[2], "SUBTOTAL" in formula)
        return repr(found if ":" in match[2] else found[0])

    text = re.sub(r"(?:'([^']+)'!)?\b([A-Z]\d+(?::[A-Z]\d+)?)\b", cells, formula[1:])
    functions = {"SUM": sum, "MIN": min, "INT": math.floor, "LOG10": math.log10, "ROUND": round}
    functions |= {"MAX": max, "ABS": abs}
    functions["SUBTOTAL"] = lambda kind, numbers: sum(numbers)
    functions["SUMPRODUCT"] = lambda one, other: sum(a * b for a, b in zip(one, other, strict=True))
    return eval(re.sub(r"\b[A-Z][a-z]+_[a-z]+\b", named, text), functions)


class Book:
    def __init__(self, documents, **options):
        data = as_workbook(documents.document(DocumentOptions(**options)))
        self.formulas, self.values = (
            openpyxl.load_workbook(io.BytesIO(data), data_only=each) for each in (False, True)
        )
        self.live = [
            (sheet.title, cell)
            for sheet in self.formulas
            for row in sheet
            for cell in row
            if cell.data_type == "f"
        ]

    def check(self):
        for title, cell in self.live:
            stored = self.values[title][cell.coordinate].value
            assert calculated(self, title, cell.value) == pytest.approx(stored, rel=1e-4, abs=1e-6), (
                title,
                cell.value,
            )


@pytest.mark.parametrize(
    "pricing", [Pricing(), Pricing(margin=0.28), Pricing(250_000.5), Pricing(loss_chance=0.1)]
)
@pytest.mark.parametrize("costing", [RATES, Costing(95, "hours", show="days", sell=140), Costing(sell=140)])
def test_each_formula_gives_its_stored_value_and_names_stay_text(model, pricing, costing):
    documents = issued(
        model, replace(REVISED, pricing=pricing), replace(PLAN, pricing=pricing), costing=costing
    )
    for options in ({}, {"changes": True}, {"reader": "internal"}):
        book = Book(documents, **options)
        book.check()
        assert len(book.live) > 3 and not {cell.value for _, cell in book.live} & {FORMULA, "=2+2"}


def test_the_workbooks_price_follows_from_the_rates(model):
    book = Book(issued(model, PLAN), reader="internal").formulas
    assert book.sheetnames == ["Summary", "Price", "Lines", "Evidence", "Method"]
    rows = {row[0]: row[1:] for row in book["Price"].values}
    assert "SUMPRODUCT" in rows["Cost rate"][0] and "Expected_cost/(1-Target_margin)" in rows["Price"][0]
    assert "Cost_rate" in rows["Portal"][3] and "Bid_price" in rows["Portal"][4]


ODD = {
    "money": Plan("Bid", [LINES[1]]),
    "risks": Plan("Bid", [RISK, LINES[5], replace(LINES[0], chance=0.1)]),
    "rare risk": Plan("Bid", [replace(RISK, chance=0.01)]),
    "own hours": Plan("Bid", [LINES[4]]),
    "a name": Plan("Bid", [Item("Idea")]),
    "one project": replace(PLAN, one_project=True),
    "one modelled line": Plan("Bid", [LINES[4], LINES[0]]),
}


@pytest.mark.parametrize("costing", [Costing(), Costing(100, sell=150)])
@pytest.mark.parametrize("name", ODD)
def test_an_odd_plan_gives_sound_documents(model, name, costing):
    for pricing in (Pricing(), Pricing(9000.0), Pricing(margin=0.2)):
        plan = replace(ODD[name], pricing=pricing)
        documents = issued(model, plan, plan, costing=costing)
        for options in ({"reader": "internal"}, {"changes": True}, {}):
            if not (options or documents.estimate.quote or documents.estimate.effort.median):
                with pytest.raises(SeedeskError, match="no price and no effort"):
                    page(documents)
                continue
            text = page(documents, **options)
            assert not re.search(r"\b(nan|inf)\b", text)
            assert "reader" in options or not re.search("Migration|Fine|Idea", text)
            Book(documents, **options).check()
    assert ("Track record" in page(documents, reader="internal")) == any(item.values for item in plan.items)


def test_a_long_list_of_lines_comes_after_the_terms(model):
    plan = Plan("Bid", [replace(LINES[4], name=f"Task {i}") for i in range(60)], scope="One site")
    text = page(issued(model, plan))
    assert text.index("One site") < text.index("Task 0")


def test_a_plan_has_one_contingency_on_every_face(model):
    documents = issued(model, PLAN)
    on_screen, text = bridge_table(documents.estimate).rows[2], page(documents, reader="internal")
    assert tables(documents, reader="internal")["From the base to the bid"][2] == [*map(str, on_screen)]
    assert text.count("Contingency") == 1 and "+ Rounding" not in text
    data = as_workbook(documents.document(DocumentOptions("internal")))
    book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    rows = [row[:3] for sheet in book for row in sheet.iter_rows(values_only=True)]
    (at,) = (i for i, row in enumerate(rows) if "Contingency" in str(row))
    assert rows[at][1:] == tuple(cell.shown for cell in on_screen[1:])
    assert sum(row[1] for row in rows[at - 2 : at + 2]) == pytest.approx(documents.estimate.bridge.bid)


def test_a_change_request_has_the_old_finish_beside_the_new(model):
    documents = issued(model, PLAN, REVISED)
    old, new = (region().day(each.estimate.dates.p80) for each in documents.saved[0].revisions)
    text = page(documents, changes=True)
    assert old != new and new in text and f"Was {old}" in text
    assert "Unchanged" in page(issued(model, PLAN, replace(PLAN, pricing=Pricing(margin=0.4))), changes=True)


def test_the_expected_cost_has_the_same_digits_in_every_table(model):
    documents = issued(model, PLAN)
    estimate, inside = documents.estimate, tables(documents, reader="internal")
    cost = Display.of(estimate).money(estimate.expected_cost)
    assert cost.shown != round(cost.value)
    assert inside["Costs and prices"][-1][-2] == cost.text
    assert [row[1] for rows in inside.values() for row in rows if row[0] == "Expected cost"] == [cost.text]


def test_the_client_reads_the_same_effort_for_a_change_of_scope_as_the_firm(model):
    documents = issued(model, PLAN, REVISED, costing=Costing())
    inside = tables(documents, reader="internal", changes=True)[say("changes.causes.title")]
    told = re.search(r"(\S+) hours is due to the change in scope", page(documents, changes=True))
    assert (told[1] if told else inside[-1][1]) == inside[0][1]
