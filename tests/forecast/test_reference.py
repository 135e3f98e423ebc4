"""Reference figures: their mathematics, the levels that they fill, and how a firm's own record takes over."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import seedesk
from seedesk.cli.main import main
from seedesk.estimates.issued import with_issued
from seedesk.forecast.drawn import Drawn
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.edits import with_project
from seedesk.history.empty import empty_history
from seedesk.history.history import History
from seedesk.history.reference_figures import reference_figures
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.project import Project
from seedesk.project.project_file import load_project, save_project
from seedesk.reports.as_html import as_html
from seedesk.reports.documents import Documents
from seedesk.reports.options import DocumentOptions
from tests.benchmarks.reference_figures import derive, read_pairs
from tests.bidding import estimated
from tests.histories import history, projects

FIGURES = reference_figures()
OWN, POINTS = "Own estimate", "Function points"
DATA = Path(__file__).parents[3] / "shared" / "data"
LEVELS = np.round(np.arange(0.02, 0.995, 0.01), 2)


def firm(column=OWN, figures=(), efforts=(), unit="hours"):
    past = empty_history(unit, "function points")
    for i, (figure, effort) in enumerate(zip(figures, efforts, strict=True)):
        past = with_project(past, {"Project": f"Job {i}", column: float(figure), "Effort": float(effort)})
    return seedesk.train(past, reference=True)


def answer(model, column, figure):
    return model.estimate(pd.DataFrame({column: [float(figure)]})).row(0)


@pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are not beside the project")
def test_the_shipped_figures_are_what_the_script_derives():
    assert derive(read_pairs(DATA)) == FIGURES


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_size_gives_the_conditional_of_a_multivariate_t(count):
    """The oracle integrates the joint density of the past projects and the new one, on a grid."""
    sizes, efforts = np.array([150.0, 900.0])[:count], np.array([1100.0, 14000.0])[:count]
    rate, size = FIGURES.function_points, FIGURES.size
    x = np.log(np.r_[sizes, 2000] / rate.size)
    shape = rate.between_firms**2 + size.exponent_doubt**2 * np.outer(x, x) + size.noise**2 * np.eye(len(x))
    joint = stats.multivariate_t(np.log(rate.effort) + size.exponent * x, shape, FIGURES.counts_as)
    grid = np.linspace(-60, 80, 140_001)
    density = joint.pdf(np.column_stack([np.tile(np.log(efforts), (len(grid), 1)), grid]))
    expected = np.exp(np.interp([0.025, 0.1, 0.5, 0.9], density.cumsum() / density.sum(), grid))
    forecast = answer(firm(POINTS, sizes, efforts), POINTS, 2000)
    assert [forecast.percentile(p) for p in (2.5, 10, 50, 90)] == pytest.approx(expected, rel=3e-3)
    assert forecast.basis == "reference"


def test_each_project_counts_from_the_first_and_there_is_no_cliff():
    figures = np.array([800, 1500, 600, 2000, 1100, 900, 1300, 700])
    efforts = figures * np.array([1.6, 1.2, 1.9, 1.1, 1.5, 2.0, 1.3, 1.4])
    answers = [answer(firm(OWN, figures[:n], efforts[:n]), OWN, 1000) for n in range(9)]
    assert answers[0].median == pytest.approx(1000 * FIGURES.own.factor)
    assert 1000 < answers[1].median < answers[2].median < 1400 < answers[8].median * 1.1
    for percent in (50, 90):
        assert np.abs(np.diff(np.log([each.percentile(percent) for each in answers]))).max() < 0.25
    assert [each.basis_at(0.8) == "reference" for each in answers] == [True] * 4 + [False] * 5


def test_units_of_time_and_of_code_give_the_same_answer():
    def in_hours(name, size, unit, hours):
        columns = [Column(name, Kind.NUMERIC, Role.DRIVER), Column("Effort", Kind.NUMERIC, Role.EFFORT)]
        past = History(pd.DataFrame({name: [size], "Effort": [3200 / hours]}), columns, unit)
        return hours * np.array(answer(seedesk.train(past, reference=True), name, 2 * size).interval())

    assert in_hours("KLOC", 12.0, "months", 160) == pytest.approx(in_hours("Lines of code", 12e3, "hours", 1))


def test_a_firm_far_from_the_field_is_not_pulled_back_to_it():
    assert answer(firm(POINTS, [400], [5]), POINTS, 400).median == pytest.approx(5, rel=0.1)


@pytest.mark.parametrize("method", ["recommended", "linear"])
@pytest.mark.parametrize("count", [3, 6, 12])
def test_only_unsupported_levels_are_filled_and_ranges_nest(count, method):
    new = projects(5, seed=9)
    plain = seedesk.train(history(count), method).estimate(new)
    filled = seedesk.train(history(count), method, reference=True).estimate(new)
    assert (filled.median == plain.median).all()
    for level in LEVELS:
        if level <= count / (count + 1):
            assert np.array_equal(filled.interval(level), plain.interval(level))
            assert filled.basis_at(level) == plain.basis
        else:
            assert np.isinf(plain.interval(level)[1]).all()
            assert filled.basis_at(level) == filled.total().basis_at(level) == "reference"
    lows, highs = np.array([filled.interval(level) for level in LEVELS]).transpose(1, 0, 2)
    assert (np.diff(lows, axis=0) <= 0).all() and (highs[:-1] <= highs[1:]).all()
    assert np.isfinite(filled.percentile(95)).all() and (filled.percentile(99) > filled.percentile(97)).all()


@pytest.mark.parametrize("count", [4, 9, 18, 30])
def test_reference_figures_do_not_move_a_total_at_a_level_that_the_history_supports(count):
    new = projects(6, seed=1).drop(columns="Effort")
    plain, filled = (
        seedesk.train(history(count), reference=each).estimate(new).total() for each in (False, True)
    )
    assert (filled.median, filled.interval(0.8)) == (plain.median, plain.interval(0.8))


@pytest.mark.parametrize("count", [3, 5])
def test_a_total_from_a_handful_of_projects_holds(count):
    held = []
    for seed in range(40):
        new = projects(30, seed=1000 + seed, noise=0.7)
        low, high = (
            seedesk.train(history(count, seed, 0.7), reference=True).estimate(new).total().interval(0.8)
        )
        held.append(low <= new.Effort.sum() <= high)
    assert np.mean(held) >= 0.75


def test_past_its_own_level_a_total_has_the_tails_of_students_t():
    total = Drawn(np.exp(stats.norm.ppf((np.arange(20_000) + 0.5) / 20_000)), own_level=3 / 4)
    inner, outer = (np.log(total.interval(level)[1]) for level in (0.75, 0.95))
    assert inner == pytest.approx(stats.norm.ppf(0.875), rel=1e-3)
    assert outer / inner == pytest.approx(stats.t.ppf(0.975, 3) / stats.t.ppf(0.875, 3), rel=1e-3)


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_three_jobs_that_agree_give_no_total_narrower_than_its_lines(level):
    result = firm(OWN, [200, 150, 300], [290, 200, 410]).estimate(pd.DataFrame({OWN: [80, 220]}))
    (lows, highs), (low, high) = result.interval(level), result.total().interval(level)
    assert low > 0 and high > highs.max() and high - low > 0.9 * (highs - lows).max()


def test_a_figure_that_no_past_project_gave_still_counts():
    model = firm(OWN, [100, 200, 300, 400, 500], [110, 260, 280, 500, 600])
    mixed = model.estimate(pd.DataFrame({OWN: [np.nan, 250], POINTS: [2000, np.nan]}))
    alone = [answer(firm(), POINTS, 2000), answer(model, OWN, 250)]
    assert np.transpose(mixed.interval()) == pytest.approx(np.array([each.interval() for each in alone]))
    assert [each.basis == "reference" for each in (answer(model, POINTS, 2000), alone[1])] == [True, False]


def test_parts_of_one_project_are_estimated_as_the_whole():
    model = firm()
    parts = model.estimate(pd.DataFrame({POINTS: [100.0, 250.0, 50.0]})).total(one_project=True)
    assert parts.interval() == pytest.approx(answer(model, POINTS, 400).interval())


@pytest.mark.parametrize(("own", "leads"), [(500.0, POINTS), (50_000.0, OWN)])
def test_a_project_that_is_mostly_known_by_size_gets_the_wide_range_of_a_size(own, leads):
    found = estimated(firm(), Plan("", (Item("", {OWN: own}), Item("", {POINTS: 400.0})), one_project=True))
    low, high = answer(firm(), leads, {OWN: own, POINTS: 400}[leads]).interval()
    assert found.effort.median == pytest.approx(own + FIGURES.function_points.effort, rel=0.02)
    assert found.ends[1] / found.ends[0] == pytest.approx(high / low, rel=0.02)


def test_a_firm_with_nothing_bids_tracks_and_closes_until_its_record_takes_over(tmp_path):
    project, bids = seedesk.new_project(), []
    for i, overrun in enumerate([1.4, 1.2, 1.5, 1.3, 1.0]):
        lines = pd.DataFrame({"Name": ["Design", "Build"], OWN: [400, 600 + i]})
        bids.append(project.issue(f"Job {i}", lines, one_project=True, day=f"2021-0{i + 1}-01").estimate)
        project.update(f"Job {i}", lines[["Name"]].assign(Spent=[300, 0]), day=f"2021-0{i + 1}-10")
        if i == 0:
            project.save(tmp_path / "firm.seedesk")
            status = ["--issued", "Job 0", "--progress", "-o", str(tmp_path / "status.html")]
            assert main(["report", str(tmp_path / "firm.seedesk"), *status]) == 0
            assert "reference figures" in (tmp_path / "status.html").read_text(encoding="utf-8")
        project.close(f"Job {i}", 1000 * overrun, day=f"2025-0{i + 1}-25")
    assert [bid.provenance.past for bid in bids] == [0, 1, 2, 3, 4]
    assert [bid.effort.basis == "reference" for bid in bids] == [True, True, True, False, False]
    assert bids[0].effort.median < bids[1].effort.median < bids[4].effort.median
    assert bids[4].effort.basis_at(0.8) != "reference"


def test_a_total_of_many_lines_keeps_the_doubt_about_the_firm():
    total = firm().estimate(pd.DataFrame({OWN: [8.0] * 200})).total()
    low, high = total.interval()
    assert total.basis == "reference"
    assert total.median == pytest.approx(1600, rel=0.1)
    assert np.log(high / low) > 2 * stats.norm.ppf(0.9) * FIGURES.own.between_firms


def test_the_default_refuses_and_bad_input_names_its_cause():
    with pytest.raises(seedesk.SeedeskError, match=r"needs 3.*reference=True"):
        seedesk.train(history(2))
    with pytest.raises(seedesk.SeedeskError, match="Give “Own estimate” or “Function points”"):
        firm().estimate(pd.DataFrame({OWN: [100, np.nan]}))
    with pytest.raises(seedesk.SeedeskError, match="hours, days, weeks or months"):
        seedesk.new_project("sprints")
    with pytest.raises(seedesk.SeedeskError, match="function points"):
        seedesk.new_project(size="story points")


@pytest.mark.parametrize(("count", "level"), [(0, 0.8), (2, 0.8), (8, 0.95)])
def test_an_issued_range_stays_named_and_a_client_is_promised_no_record(count, level, tmp_path):
    model = firm(OWN, 100 * np.arange(1, count + 1), 130 * np.arange(1, count + 1) ** 1.1)
    estimate = estimated(model, Item("Portal", {OWN: 450.0}), level)
    saved = with_issued((), estimate, "Portal", date(2027, 1, 4))
    save_project(Project(model.history, model=model.choice, saved=saved), tmp_path / "firm.seedesk")
    revision = load_project(tmp_path / "firm.seedesk").saved[0].latest
    assert (revision.estimate.ends, revision.estimate.effort.basis_at(level)) == (estimate.ends, "reference")
    texts = {}
    for reader in ("client", "internal"):
        options = replace(DocumentOptions(), reader=reader, with_method=True)
        report = Documents(revision, model.history, lambda: model).document(options)
        texts[reader] = as_html(report).decode()
        assert "reference figures" in texts[reader]
    assert "our own finished work" not in texts["client"] and "ranges held" not in texts["client"]
    assert "public data sets" in texts["internal"]


def test_the_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("lines.csv").write_text("Name,Estimated days\nPortal,100\n")
    Path("two.csv").write_text("Name,Estimated days,Actual days\nA,80,120\nB,50,90\n")
    assert main(["new", "firm", "--unit", "days"]) == 0
    made = Path("firm.seedesk").read_bytes()
    assert main(["new", "firm.seedesk"]) == 1 and Path("firm.seedesk").read_bytes() == made
    capsys.readouterr()
    assert main(["estimate", "firm.seedesk", "lines.csv"]) == 0
    said = capsys.readouterr()
    assert "Reference figures" in said.err and "Portal,100,100," in said.out
    assert main(["bid", "firm.seedesk", "lines.csv"]) == 0 and "reference figures" in capsys.readouterr().out
    assert main(["estimate", "firm.seedesk", "lines.csv", "--no-reference"]) == 1
    assert main(["estimate", "two.csv", "lines.csv"]) == 1
    assert main(["train", "two.csv", "--reference", "-o", "two"]) == 0
    assert main(["estimate", "two.seedesk", "lines.csv", "-o", "out.csv"]) == 0
    assert 100 < pd.read_csv("out.csv")["estimate"][0] < 165
