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
from tests.histories import history, projects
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


def learn(project):
    """Other jobs are closed at twice their estimates."""
    others = [project.issue(name, LINES[:1].assign(Size=400 + ord(name))) for name in "PQRS"]
    for name, bid in zip("PQRS", others, strict=True):
        project.close(name, 2 * bid.estimate.effort.median)


@pytest.mark.parametrize("one_project", [True, False])
@pytest.mark.parametrize("target", TARGETS)
def test_an_issued_price_holds_whatever_the_history_learns(target, one_project):
    project, first = issued(one_project=one_project, **target)
    learn(project)
    later, grown = project.bid("Bid", **target), project.bid("Bid", GROWN)
    assert (later.price, prices(later)) == (first.price, prices(first))
    assert later.margin < first.margin - 0.01 and later.loss_chance > first.loss_chance
    assert grown.price - first.price == prices(grown)["A"] - prices(first)["A"] > 0
    afresh = project.bid("Bid", reprice=True)
    assert afresh.lines.price.sum() == afresh.price and (afresh.price > first.price) != ("price" in target)
    assert project.issue("Bid", GROWN).changes.causes.money["history"] == 0
    assert "Price adjustment" not in str(tables(documents(project), changes=True))


def test_new_rates_move_a_held_price_by_themselves_alone_and_a_new_target_is_met():
    project, first = issued(sell_rate=150)
    learn(project)
    afresh = project.bid("Bid", reprice=True).price
    assert project.bid("Bid", rate=120).price == first.price
    assert project.bid("Bid", sell_rate=153).price - first.price == pytest.approx(0.02 * afresh, rel=0.1)
    assert project.bid("Bid", margin=0.3).margin == pytest.approx(0.3, abs=0.004)


@pytest.mark.parametrize("target", TARGETS)
def test_rates_that_were_set_for_another_plan_move_no_issued_price(target):
    project, first = issued(**target)
    more = pd.concat([GROWN, pd.DataFrame({"Name": ["Call"], "Own hours": [20]})])
    before = project.bid("Bid", more)
    project.issue("Other", LINES, rate=120, sell_rate=200)
    held, after = project.bid("Bid"), project.bid("Bid", more)
    assert held.price == first.price and held.margin < first.margin
    assert (after.price, prices(after)) == (before.price, prices(before))


def test_a_price_holds_when_the_history_shifts_the_shares_of_the_roles():
    def past(senior):
        rows = projects(40)
        shares = senior + np.linspace(-0.1, 0.1, 40)
        rows = rows.assign(Senior=shares * rows.Effort, Junior=(1 - shares) * rows.Effort)
        return seedesk.read_history(rows.rename(columns={"Effort": "Actual hours"}))

    card = pd.DataFrame({"Role": ["Senior", "Junior"], "Cost/hour": [90, 40], "Sell/hour": [150, 70]})
    project, first = issued(past=past(0.3), rate=None, rates=card)
    project._project = replace(project._project, history=past(0.6))
    later = project.bid("Bid")
    assert later.estimate.costing.sell > first.estimate.costing.sell and later.price == first.price


def test_a_closed_plan_shows_its_issued_figures_until_it_is_edited():
    project, first = issued(one_project=True, margin=0.28)
    project.close("Bid", 40_000)
    closed = project.bid("Bid")
    pd.testing.assert_frame_equal(closed.lines, first.lines)
    assert (closed.price, closed.margin) == (first.price, first.margin)
    assert [notice.code for notice in closed.notices] == ["as-issued"]
    assert project.bid("Bid", people=3).price == first.price


@pytest.mark.parametrize("target", TARGETS)
def test_money_is_quoted_at_face_value_in_every_revision(target):
    def lines(**money):
        return pd.concat([LINES, pd.DataFrame({"Name": [*money], "Expenses": [*money.values()]})])

    project, first = issued(lines(Travel=1834.5), **target)
    assert prices(first)["Travel"] == 1834.5 and first.lines.price.sum() == first.price
    second = project.issue("Bid", lines(Travel=2517, Licence=12_345))
    assert prices(second) == prices(first) | {"Travel": 2517, "Licence": 12_345}
    assert second.price - first.price == 2517 - 1834.5 + 12_345
    assert prices(project.bid("Bid", reprice=True))["Travel"] == 2517
    Book(documents(project), reader="internal").check()


def test_a_large_sum_of_money_does_not_round_the_work_away():
    lines = pd.DataFrame({"Name": ["Fit", "Kit"], "Own hours": [10, None], "Expenses": [None, 1_004_000]})
    assert prices(issued(lines, sell_rate=150)[1]) == {"Fit": 1500, "Kit": 1_004_000}


def test_a_change_request_in_the_middle_of_a_job_has_the_finish_that_its_progress_gives():
    project, first = issued(margin=0.2, start="2026-01-05", people=10)
    spent = pd.DataFrame({"Name": ["A"], "Hours spent": [300]})
    project.update("Bid", spent, day="2026-03-27")
    standing = project._project.saved[0].standings[-1]
    assert project.bid("Bid").finish_p80 == standing.finish[1] > first.finish_p80
    second = project.issue("Bid", GROWN)
    assert second.finish_p80 > standing.finish[1]
    for changes in (True, False):
        page = as_html(documents(project).document(DocumentOptions(changes=changes))).decode()
        assert str(second.finish_p80) in page


def test_the_internal_document_gives_each_figure_one_way():
    more = {"Name": ["Travel", "Risk"], "Expenses": [1800, None], "Own hours": [None, 120]}
    lines = pd.concat([LINES, pd.DataFrame(more | {"Probability": [1, 0.3]})])
    project, _ = issued(lines, one_project=True, rate=60, sell_rate=95)
    found = tables(documents(project), reader="internal")
    bridge = found["From the base to the bid"]
    assert bridge[1][1:] == ["36", "2,160"] and found["Named risks"][0][-1] == "36"
    for column in (1, 2):
        assert sum(read(row[column]) for row in bridge[:3]) == read(bridge[3][column])
    assert read(bridge[3][2]) + read(bridge[4][2]) == read(bridge[5][2])
    assert len(found["Budgets"][0]) == 4  # no second cost at P80, which would lack the travel


def test_the_cross_check_says_why_it_is_not_of_the_total():
    for extra in (None, 2000):
        lines = pd.concat([LINES, pd.DataFrame({"Name": ["Training"], "Own hours": [extra]})])
        page = as_html(documents(issued(lines, one_project=True)[0]).document(DocumentOptions("internal")))
        assert (b"also holds your own hours" in page) == bool(extra)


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


@pytest.mark.parametrize("one_project", [True, False])
def test_a_closed_plan_that_is_edited_learns_nothing_from_its_own_outcome(one_project):
    project, first = issued(one_project=one_project, margin=0.28)
    before = project.bid("Bid", GROWN)
    project.close("Bid", pd.DataFrame({"Name": [*"ABC"], "Spent": 3 * first.lines["median"]}))
    after = project.bid("Bid", GROWN)
    assert (after.effort.median, after.margin) == pytest.approx((before.effort.median, before.margin))
    assert after.changes_since(first).causes.effort["history"] == pytest.approx(0, abs=0.01)
    assert "closed-job" in [notice.code for notice in after.notices]
    assert project.bid("Next", GROWN, one_project=one_project).effort.median > 1.02 * after.effort.median
