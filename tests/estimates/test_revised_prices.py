"""What a client is charged when an issued plan is revised."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk.api.projects import OpenedProject
from seedesk.cli.main import main
from seedesk.history.edits import without_rows
from seedesk.project.project import Project
from seedesk.reports.as_html import as_html
from seedesk.reports.documents import Documents
from seedesk.reports.options import DocumentOptions
from tests.bidding import OWN, dated_history, dated_projects
from tests.histories import history
from tests.reports.test_bids import Book, read, tables

LINES = pd.DataFrame({"Name": [*"ABC"], "Size": [100, 200, 150], "Complexity": "nominal", "Platform": "Web"})
GROWN = LINES.assign(Size=[160, 200, 150])
TARGETS = [{"margin": 0.28}, {"price": 765_432}, {"loss_chance": 0.1}, {"sell_rate": 150}]


def issued(lines=LINES, past=None, **options):
    project = OpenedProject(Project(past or history(40)))
    return project, project.issue("Bid", lines, **{"rate": 100, **options})


def prices(bid):
    return dict(zip(bid.lines.name, bid.lines.price, strict=True))


def documents(project):
    state = project._project
    return Documents(state.saved[0].latest, state.history, project._model, state.saved)


@pytest.mark.parametrize("one_project", [True, False])
@pytest.mark.parametrize("target", TARGETS)
def test_a_change_of_scope_is_charged_on_its_own_line_at_the_same_margin(target, one_project):
    project, first = issued(one_project=one_project, **target)
    second = project.issue("Bid", GROWN)
    was, now = prices(first), prices(second)
    assert (now["B"], now["C"]) == (was["B"], was["C"])
    assert now["A"] - was["A"] == second.price - first.price == second.changes.causes.money["scope"] > 0
    assert second.margin == pytest.approx(first.margin, abs=0.015)
    assert project.bid("Bid").price == second.price
    rows = tables(documents(project), changes=True)["What changed"]
    assert [(row[0], read(row[-1]) > 0) for row in rows] == [
        ("A", True),
        ("Everything else", False),
        ("Total", True),
    ]


@pytest.mark.parametrize("options", [*TARGETS, {"price": 765_432, "rate": None}])
def test_a_small_line_is_neither_free_nor_charged_for_rounding(options):
    project, first = issued(one_project=True, **options)
    second = project.issue("Bid", pd.concat([LINES, pd.DataFrame({"Name": ["Call"], "Own hours": [2]})]))
    assert 200 < second.price - first.price == prices(second)["Call"] < 400


def test_a_price_that_is_typed_again_is_kept_and_shows_what_was_given_away():
    project, first = issued(price=765_000)
    second = project.issue("Bid", GROWN, price=765_000)
    rows = {name: read(price) for name, price in tables(documents(project))["Items"]}
    assert rows["Total"] == second.price == 765_000 and rows["B"] == prices(first)["B"]
    assert rows["Price adjustment"] == prices(first)["A"] - rows["A"] < 0
    for options in ({}, {"changes": True}, {"reader": "internal"}):
        Book(documents(project), **options).check()


def test_a_new_typed_price_goes_to_the_lines_that_changed():
    project, first = issued(price=765_000)
    second = project.issue("Bid", GROWN, price=850_000)
    assert prices(second) == prices(first) | {"A": prices(first)["A"] + 85_000}


def test_a_new_margin_is_one_adjustment_unless_the_lines_are_repriced():
    project, first = issued(margin=0.28)
    lower, afresh = project.bid("Bid", margin=0.2), project.bid("Bid", margin=0.2, reprice=True)
    assert prices(lower) == prices(first) and lower.margin == pytest.approx(0.2, abs=0.002)
    assert afresh.lines.price.sum() == afresh.price == lower.price < first.price
    changes = project.issue("Bid", margin=0.2).changes
    assert changes.causes.money.to_dict() == {"scope": 0, "history": 0, "rates": lower.price - first.price}


@pytest.mark.parametrize("seed", range(8))
def test_over_any_run_of_revisions_unchanged_lines_keep_their_prices_and_all_adds_up(seed):
    rng, lines = np.random.default_rng(seed), LINES.assign(Probability=1.0, Expenses=np.nan)
    project, before = issued(lines, one_project=bool(seed % 2), **TARGETS[seed // 2])
    for step in range(4):
        new = {"Name": f"N{step}", "Size": 40, "Probability": 1.0}
        edits = [new, new | {"Probability": 0.3}, new | {"Size": np.nan, "Expenses": 900}]
        lines = pd.concat([lines, pd.DataFrame([edits[rng.integers(3)]])], ignore_index=True)
        lines = lines.drop(rng.integers(len(lines))) if rng.random() < 0.4 else lines
        if rng.random() < 0.4:
            project._project = replace(project._project, history=without_rows(project.history, [10 + step]))
        after = project.issue("Bid", lines, **[{}, {}, {"rate": 110}, {"price": 500_000}][rng.integers(4)])
        assert all(
            price == prices(after).get(name, price) for name, price in prices(before).items() if price > 0
        )
        assert after.lines.price.sum() + after.estimate.quote.adjustment == pytest.approx(after.price)
        assert after.changes.causes.money.sum() == pytest.approx(after.price - before.price)
        Book(documents(project), changes=True).check()
        before = after


def test_an_own_figure_that_a_revised_sheet_left_as_it_was_follows_the_drivers():
    own = {OWN.name: [1500, 3000, 2300]}
    project, first = issued(LINES.assign(**own), dated_history(dated_projects(40), OWN), margin=0.2)
    second = project.issue("Bid", GROWN.assign(**own))
    assert prices(second)["A"] / prices(first)["A"] == pytest.approx(1.6, rel=0.12)
    assert "own-figure-in-step" in [notice.code for notice in second.notices]
    assert project.issue("Bid", GROWN.assign(**own)).price == second.price
    typed = project.bid("Bid", GROWN.assign(**{OWN.name: [1600, 3000, 2300]}))
    assert typed.estimate.plan.items[0].values[OWN.name] == 1600


def test_the_command_revises_a_typed_price_as_python_does(tmp_path):
    project, first = issued(price=765_000)
    project.save(path := tmp_path / "firm.seedesk")
    GROWN.to_csv(tmp_path / "grown.csv", index=False)
    assert main(["bid", str(path), str(tmp_path / "grown.csv"), "--plan", "Bid", "--issue"]) == 0
    assert seedesk.open_project(path).issued("Bid").price == project.bid("Bid", GROWN).price > first.price


def test_how_often_ranges_held_reprints_whatever_happened_to_the_history(tmp_path):
    project, _ = issued(margin=0.2)
    options = DocumentOptions(with_method=True)
    then = as_html(documents(project).document(options))
    project._project = replace(project._project, history=history(12))
    project.save(tmp_path / "firm.seedesk")
    now = documents(seedesk.open_project(tmp_path / "firm.seedesk"))
    assert b"ranges held" in then and as_html(now.document(options)) == then


@pytest.mark.parametrize("one_project", [True, False])
def test_the_internal_document_of_a_total_has_the_record_of_totals(one_project):
    project, _ = issued(one_project=one_project)
    assert ("Totals" in tables(documents(project), reader="internal")) != one_project
