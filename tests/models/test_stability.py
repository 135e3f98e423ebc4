"""No single cell, useless column, extra row, unit or order of columns decides an estimate."""

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk.history.columns import Column, Kind, Role
from seedesk.learners.recommended.routes import LONG, LONG_WITH_DATES, SHORT, SHORT_WITH_DATES
from seedesk.learners.registry import METHOD_NAMES
from tests.histories import COLUMNS, history_of, projects

NEW = pd.DataFrame({"Size": [80.0, 250, 800], "Complexity": "nominal", "Platform": "Web"})
NUMBERS = {
    "rating": lambda rng: rng.integers(1, 6, 30),
    "ten-point rating": lambda rng: rng.integers(1, 11, 30),
    "count near ten": lambda rng: rng.poisson(6, 30),
    "skewed count": lambda rng: rng.lognormal(1.2, 0.7, 30).round(),
    "multiplier": lambda rng: rng.lognormal(0, 0.15, 30).round(2),
    "nearly a size": lambda rng: rng.lognormal(3, 0.35, 30).round(1),
    "signed": lambda rng: rng.normal(0, 10, 30).round(1),
}


def cases(seeds, **choices):
    """Each seed with one value of every choice. Hypothesis would vary them with the modules loaded."""

    def case(seed):
        rng = np.random.default_rng(seed)
        return seed, *(values[rng.integers(len(values))] for values in choices.values())

    return pytest.mark.parametrize(["seed", *choices], [case(seed) for seed in range(seeds)])


def figures(table, columns=COLUMNS, new=NEW, method="recommended"):
    """The logs of the medians, the low ends and the high ends."""
    result = seedesk.train(history_of(table, columns), method).estimate(new)
    return np.log([result.median, *result.interval(0.8)])


def with_cell(table, row, column, value):
    changed = table.copy()
    changed.loc[row % len(table), column] = value
    return changed


@cases(24, count=[12, 20, 60, 1000], value=[-1, 0, -999, 1e-4, 1e9], method=["recommended", "linear"])
def test_one_impossible_size_counts_as_a_blank(seed, count, value, method):
    stray, blank = (with_cell(projects(count, seed), seed, "Size", each) for each in (value, np.nan))
    assert figures(stray, method=method) == pytest.approx(figures(blank, method=method))


@cases(
    60,
    column=["Size", "Effort", *["Number"] * 4],
    kind=list(NUMBERS),
    times=[-1, 0, 0.01, 0.1, 0.5, 2.5, 10, 100, 1000],
)
def test_no_one_mistyped_number_moves_a_median_by_30_percent(seed, column, kind, times):
    columns = [*COLUMNS, Column("Number", Kind.NUMERIC, Role.DRIVER)]
    number = NUMBERS[kind](np.random.default_rng([seed, 1])).astype(float)
    table = projects(30, seed).assign(Number=number)
    table["Effort"] *= np.exp(0.2 * (number - number.mean()) / number.std())
    mistyped = with_cell(table, seed, column, times * table[column][seed % 30])
    new = NEW.assign(Number=np.sort(number)[[2, 15, -3]])
    assert np.abs(figures(mistyped, columns, new) - figures(table, columns, new))[0].max() < np.log(1.3)


@pytest.mark.parametrize("times", [0.1, 2.5, 10])
def test_one_cell_off_its_scale_does_not_turn_a_rating_into_a_size(times):
    test_no_one_mistyped_number_moves_a_median_by_30_percent(204, "Number", "rating", times)


def test_a_stray_cell_is_named():
    [notice] = seedesk.train(history_of(with_cell(projects(20), 3, "Size", -1))).notices
    assert notice.code == "stray-value" and "P0-3" in notice.message and "-1" in notice.message


def test_common_zeros_and_negative_values_are_values():
    table = projects(40).assign(Interfaces=np.resize([0.0, 3, 12, 40], 40), Change=np.linspace(-20, 30, 40))
    columns = [*COLUMNS, *(Column(name, Kind.NUMERIC, Role.DRIVER) for name in ("Interfaces", "Change"))]
    assert not np.isnan(seedesk.train(history_of(table, columns)).sample.drivers.numeric).any()


@pytest.mark.parametrize("unit", [1, 1 / 7, 60])
def test_a_lone_zero_in_a_small_count_is_a_value(unit):
    table = projects(12).assign(Reports=unit * np.array([0.0, 4, 6, 8, 13, 14, 16, 20, 21, 24, 29, 75]))
    columns = [*COLUMNS, Column("Reports", Kind.NUMERIC, Role.DRIVER)]
    assert not seedesk.train(history_of(table, columns)).notices


def test_the_size_of_minus_one_gives_the_estimates_of_a_blank_even_when_it_is_kept(shared):
    table, new = (pd.read_csv(shared / f"cases/{name}.csv") for name in ("minus-one-size", "new-three-sizes"))
    kept = seedesk.read_history(table, keep_codes=["Size"])
    assert kept.table.Size.min() == -1
    assert seedesk.train(kept).estimate(new).median[[0, 2]] == pytest.approx([555, 10_765], rel=0.01)


@cases(16, count=[12, 20, 60, 700])
def test_one_blank_client_hardly_moves_the_estimate_of_an_empty_form(seed, count):
    table = with_cell(projects(count, seed), seed, "Effort", 3 * projects(count, seed).Effort[seed % count])
    empty = pd.DataFrame({"Project": ["New"], "Size": np.nan, "Complexity": None, "Platform": None})
    blank = with_cell(table, seed, "Platform", None)
    assert np.abs(figures(blank, new=empty) - figures(table, new=empty))[0] < 0.04


@cases(24, extra=[1, 5, 9, 12, 50], name=["Size", "Widgets"], count=[40, 600])
def test_columns_of_noise_do_not_hide_the_size_whatever_its_name(seed, extra, name, count):
    rng = np.random.default_rng([seed, 1])
    noise = {f"m{j}": np.exp(rng.normal(3, 0.9, count)).round() + 1 for j in range(extra)}
    table = projects(count, seed).rename(columns={"Size": name}).assign(**noise)
    columns = [
        *(c for c in COLUMNS if c.name != "Size"),
        *(Column(c, Kind.NUMERIC, Role.DRIVER) for c in (name, *noise)),
    ]
    medians = figures(table, columns, table.iloc[[0, 0]].assign(**{name: [100, 600]}))[0]
    assert np.diff(medians) / np.log(6) == pytest.approx(0.95, abs=0.2)


def test_among_fifty_columns_of_noise_six_times_the_size_is_about_six_times_the_effort(shared):
    history = seedesk.read_history(shared / "cases/many-noise-columns.csv")
    small, large = seedesk.train(history).estimate(history.table.iloc[[0, 0]].assign(Size=[100, 600])).median
    assert 5 < large / small < 7


@pytest.mark.parametrize("with_dates", [False, True])
@pytest.mark.parametrize(
    "count", [19, SHORT_WITH_DATES, SHORT, LONG_WITH_DATES - 1, (SHORT + LONG) // 2, LONG - 1, 799]
)
def test_one_more_row_changes_little(count, with_dates):
    """With heavy tails and an own estimate, where the short and the long form differ most."""
    rng, table = np.random.default_rng(0), projects(count + 1)
    table["Own"] = table.Effort * np.exp(rng.standard_t(3, count + 1) * 0.3 * (rng.random(count + 1) < 0.7))
    table["Finished"] = pd.date_range("2020-01-01", periods=count + 1)
    columns = [*COLUMNS, Column("Own", Kind.NUMERIC, Role.OWN_ESTIMATE)]
    columns += [Column("Finished", Kind.DATE, Role.DATE)] * with_dates
    new = pd.concat([NEW, NEW.assign(Own=[1000, 3000, 9000])])
    moves = np.abs(figures(table, columns, new) - figures(table[:count], columns, new))
    # With dates the newest row is also evidence of a change, and rightly counts for more.
    most = 0.03 + 0.03 * with_dates + 2 / count
    assert moves[0].max() < most and moves[1:].max() < 2 * most


@pytest.mark.parametrize("method", METHOD_NAMES)
@cases(4, unit=[1e-3, 1 / 7, 60])
def test_a_method_gives_the_same_answer_whatever_a_columns_unit_or_position(method, seed, unit):
    rng, order = np.random.default_rng([seed, 1]), np.random.default_rng(seed).permutation(7)
    table = projects(34, seed).assign(
        Screens=rng.integers(5, 90, 34) * 1.0, Tables=rng.integers(0, 4, 34) * 15.5
    )
    table["Effort"] = table.Effort.round(-3) + 500
    columns = [*COLUMNS, *(Column(name, Kind.NUMERIC, Role.DRIVER) for name in ("Screens", "Tables"))]
    other = table.assign(Size=table.Size * unit, Screens=table.Screens / unit).iloc[:, order]
    moved = figures(other[:24], [columns[i] for i in order], other[24:], method)
    assert moved == pytest.approx(figures(table[:24], columns, table[24:], method), abs=1e-4)


def test_a_change_of_level_is_followed_alike_on_both_sides_of_the_short_histories_end():
    """Clients came and went, so the two forms of the model tell different shares of the change from them."""
    count = SHORT_WITH_DATES
    table = projects(count + 1).assign(Finished=pd.date_range("2020-01-01", periods=count + 1))
    table["Platform"] = np.repeat(["Web", "Desktop", "Mobile"], [48, 40, count - 87])
    table.loc[80:, "Effort"] *= 0.6
    columns = [*COLUMNS, Column("Finished", Kind.DATE, Role.DATE)]
    assert np.abs(figures(table, columns) - figures(table[:count], columns)).max() < 0.06
