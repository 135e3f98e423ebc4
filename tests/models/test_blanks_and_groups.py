import numpy as np
import pytest

import seedesk
from seedesk.history.columns import Column, Kind, Role
from seedesk.models import model as model_module
from tests.histories import COLUMNS, history_of, projects

DRIVERS = ["Size", "Complexity", "Platform"]


@pytest.mark.parametrize("count", [6, 40, 700])
@pytest.mark.parametrize("blank", [["Size"], ["Complexity"], ["Platform"], DRIVERS], ids=" ".join)
def test_a_blank_is_estimated_as_well_as_by_a_model_trained_without_that_driver(count, blank):
    new, kept = projects(300, seed=99), [column for column in COLUMNS if column.name not in blank]

    def measured(columns, seed):
        model = seedesk.train(history_of(projects(count, seed), columns))
        result = model.estimate(new.assign(**dict.fromkeys(blank)))
        (low, high), error = result.interval(0.8), np.abs(np.log(result.median / new.Effort))
        return error.mean(), np.log(high / low).mean(), np.mean((low <= new.Effort) & (new.Effort <= high))

    (error, width, held), (their_error, their_width, _) = (
        np.mean([measured(columns, seed) for seed in range(3 + 240 // count)], axis=0)
        for columns in (COLUMNS, kept)
    )
    assert error < 1.03 * their_error and width < 1.12 * their_width
    assert 0.76 < held < 0.9


def test_scattered_blanks_train_nothing_and_are_not_called_guaranteed(monkeypatch):
    model, new = seedesk.train(history_of(projects(40))), projects(200, seed=1)
    monkeypatch.setattr(model_module, "calibrate_sorted", lambda *_: pytest.fail("trained again"))
    gappy = new.mask(np.random.default_rng(0).random(new.shape) < 0.3)
    together = np.array(model.estimate(gappy).interval(0.8))
    assert np.hstack(
        [model.estimate(gappy[row : row + 1]).interval(0.8) for row in range(10)]
    ) == pytest.approx(together[:, :10])
    assert model.guaranteed_for(model.batches(model.drivers(new))) and not model.guaranteed_for(
        model.batches(model.drivers(gappy))
    )


def test_a_blank_size_costs_little_where_another_size_is_known():
    def with_screens(table):
        return table.assign(
            Screens=table.Size / 5 * np.exp(np.random.default_rng(2).normal(0, 0.1, len(table)))
        )

    columns = [*COLUMNS, Column("Screens", Kind.NUMERIC, Role.DRIVER)]
    model, new = (
        seedesk.train(history_of(with_screens(projects(60)), columns)),
        with_screens(projects(100, 1)),
    )
    full, blank = (
        np.diff(np.log(model.estimate(each).interval(0.8)), axis=0).mean()
        for each in (new, new.assign(Size=np.nan))
    )
    assert full < blank < 1.15 * full


@pytest.mark.parametrize("count", [120, 1200])
def test_rows_of_a_known_group_share_its_effect_and_those_of_an_unseen_one_get_a_wider_range(count):
    names, effects = [f"E{i}" for i in range(8)], np.linspace(-0.6, 0.6, 8)
    table = projects(count).assign(Epic=np.resize(names, count))
    table["Effort"] *= np.exp(np.resize(effects, count))
    model = seedesk.train(history_of(table, [*COLUMNS, Column("Epic", Kind.CATEGORICAL, Role.GROUP, names)]))
    result = model.estimate(projects(1, seed=1).iloc[[0] * 9].assign(Epic=[*names, "New"]))
    (low, high), known = result.interval(0.8), np.log(result.median[:8])
    assert np.log(result.median) - known.mean() == pytest.approx([*effects, 0], abs=0.2)
    assert np.log(high / low)[8] > 1.25 * np.log(high / low)[:8].mean()
