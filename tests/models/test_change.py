"""Following a change of level, through the public interface."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk.cli.main import main
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.times import day_of
from seedesk.project.project_file import load_project
from tests.histories import COLUMNS, history_of, projects

DATED = [*COLUMNS, Column("Finished", Kind.DATE, Role.DATE)]
NEW = projects(400, seed=9)


def dated(count, changed=0, factor=0.6, seed=0):
    """One project a day, to the end of 2025."""
    table = projects(count, seed).assign(Finished=pd.date_range(end="2025-12-31", periods=count))
    table.loc[count - changed :, "Effort"] *= factor
    return table


def trained(table, *method, **options):
    return seedesk.train(history_of(table, DATED), *method, **options)


def width(model):
    low, high = model.estimate(NEW).interval(0.8)
    return np.log(high / low).mean()


@pytest.mark.parametrize(
    ("method", "count", "changed"),
    [
        ("recommended", 60, 15),
        ("recommended", 350, 50),
        ("recommended", 1500, 100),
        ("linear", 60, 15),
        ("kernel-ridge", 60, 15),
    ],
)
def test_work_that_got_cheaper_is_followed_told_and_not_called_guaranteed(method, count, changed):
    models = [trained(dated(count, changed, seed=seed), method) for seed in range(9)]
    results, actual = [model.estimate(NEW) for model in models], 0.6 * NEW.Effort.to_numpy()
    low, high = np.stack([result.interval(0.8) for result in results], axis=1)
    assert np.median([result.median / actual for result in results]) == pytest.approx(1, abs=0.15)
    assert np.mean((low <= actual) & (actual <= high)) > 0.74
    told = [model for model in models if model.change.found]
    assert len(told) >= 8 and not any(model.guaranteed for model in told)
    assert np.median([model.change.factor for model in told]) == pytest.approx(0.6, abs=0.15)
    days = [(date(2026, 1, 1) - day_of(model.change.since)).days for model in told]
    assert np.median(days) == pytest.approx(changed, rel=0.25)
    assert all(
        model.notices[0].code == "level-changed" and "less effort" in model.notices[0].message
        for model in told
    )


def test_dates_change_nothing_where_nothing_moved():
    table = dated(60)
    model, undated = trained(table), seedesk.train(history_of(table))
    assert model.guaranteed and not model.change.found and not model.notices
    assert model.estimate(NEW).interval(0.8) == pytest.approx(np.array(undated.estimate(NEW).interval(0.8)))


def test_a_long_history_is_guaranteed_only_without_dates():
    table = dated(600)
    assert seedesk.train(history_of(table)).guaranteed and not trained(table).guaranteed


def test_the_order_of_rows_and_some_blank_dates_do_not_hide_a_change():
    table = dated(80, 20)
    table.loc[::9, "Finished"] = pd.NaT
    medians = [trained(each).estimate(NEW).median for each in (table, table.sample(frac=1, random_state=0))]
    assert medians[0] == pytest.approx(medians[1])
    assert np.median(medians[0] / NEW.Effort) < 0.72


def test_a_history_too_long_to_learn_whole_keeps_its_newest_rows():
    table = projects(30_000).assign(Finished=pd.date_range(end="2025-12-31", periods=30_000, freq="h"))
    table.loc[29_500:, "Effort"] *= 0.6
    assert np.median(trained(table).estimate(NEW).median / NEW.Effort) == pytest.approx(0.6, abs=0.05)


def test_a_known_change_is_followed_from_fewer_projects_than_could_show_it():
    table = dated(40, 3, 0.5)
    told = trained(table, changed_since=date(2025, 12, 29), change_note="a new team")
    assert np.median(told.estimate(NEW).median / trained(table).estimate(NEW).median) < 0.8
    assert told.notices[0].code == "known-change" and "“a new team”" in told.notices[0].message


def test_a_known_change_with_no_work_since_only_widens_the_ranges():
    plain, told = trained(dated(40)), trained(dated(40), changed_since="2026-03")
    assert told.estimate(NEW).median == pytest.approx(plain.estimate(NEW).median, rel=0.05)
    assert width(told) > 1.3 * width(plain) and not told.guaranteed
    assert "No work has finished since" in told.notices[0].message


def test_a_known_change_before_all_the_work_alters_nothing():
    told = trained(dated(40), changed_since=2001)
    assert width(told) == width(trained(dated(40))) and "does not alter" in told.notices[0].message


def test_a_known_change_before_all_the_work_does_not_hide_a_later_one():
    assert trained(dated(60, 15), changed_since=2001).notices[0].code == "level-changed"


def test_a_known_change_in_a_column_of_years():
    table = dated(40, 10).assign(Year=np.repeat([2021.0, 2022, 2023, 2024], 10))
    history = history_of(table, [*COLUMNS, Column("Year", Kind.NUMERIC, Role.DATE)])
    assert "since 2024" in seedesk.train(history, changed_since=2024).notices[0].message


@pytest.mark.parametrize(
    ("columns", "since", "words"),
    [
        (DATED, "March", "2026-03-15"),
        (DATED, "2025-13", "no date"),
        (COLUMNS, "2025-03", "needs a history with dates"),
    ],
)
def test_a_known_change_that_cannot_be_placed_is_refused(columns, since, words):
    with pytest.raises(seedesk.SeedeskError, match=words):
        seedesk.train(history_of(dated(20), columns), changed_since=since)


def test_the_command_line_saves_keeps_and_removes_a_known_change(tmp_path):
    dated(30).to_csv(tmp_path / "past.csv", index=False)
    project = str(tmp_path / "firm.seedesk")
    for source, options, expected in [
        (
            str(tmp_path / "past.csv"),
            ["--changed-since", "2025-12-20", "--change-note", "new team"],
            ("2025-12-20", "new team"),
        ),
        (project, [], ("2025-12-20", "new team")),
        (project, ["--changed-since", "none"], (None, "")),
    ]:
        assert main(["train", source, "-o", project, *options]) == 0
        choice = load_project(tmp_path / "firm.seedesk").model
        assert (choice.changed_since, choice.change_note) == expected


@pytest.mark.parametrize(("count", "seeds"), [(90, 15), (600, 3)])
def test_ranges_follow_misses_that_have_grown(count, seeds):
    held = []
    for seed in range(seeds):
        rng, rows = np.random.default_rng(seed), np.arange(count + 400)
        size = np.exp(rng.normal(5, 1, len(rows)))
        effort = 10 * size * np.exp(rng.normal(0, np.where(rows < count * 2 / 3, 0.3, 0.7)))
        table = pd.DataFrame({"Size": size, "Done": np.datetime64("2015-01-01") + 5 * rows, "Effort": effort})
        model = seedesk.train(seedesk.read_history(table[:count], effort="Effort", date="Done"))
        held.append(
            table.Effort[count:].between(*model.estimate(table[count:][["Size"]]).interval(0.8)).mean()
        )
    assert 0.7 < np.mean(held) < 0.87  # 0.56 with ranges from all the errors alike
