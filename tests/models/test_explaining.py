from dataclasses import replace

import numpy as np
import pytest

import seedesk
from seedesk.history.columns import Column, Kind, Role
from seedesk.models.explaining import Certainty, about_own
from tests.histories import COLUMNS, history, history_of, projects


def explained(table, columns=COLUMNS):
    return seedesk.train(history_of(table, columns)).explain()


@pytest.mark.parametrize("count", [300, 3000])
def test_it_finds_the_effects_that_made_the_history(count):
    explanation = explained(projects(count))
    assert explanation.growth.factor == pytest.approx(2**0.95, rel=0.03)
    assert explanation.headline == "Work of twice the size takes about 1.9 times the effort."
    [complexity] = [effect for effect in explanation.effects if effect.driver == "Complexity"]
    assert complexity.factor == pytest.approx(np.exp(0.2), rel=0.04)
    assert complexity.low < complexity.factor < complexity.high and complexity.certainty == Certainty.CLEAR


def test_an_effect_is_what_the_estimate_does():
    model = seedesk.train(history(30))
    effect = next(effect for effect in model.explain().effects if effect.driver == "Platform")
    changed, usual = effect.change.split(" instead of ")
    medians = model.estimate(projects(1).iloc[[0, 0]].assign(Platform=[usual, changed])).median
    assert medians[1] / medians[0] == pytest.approx(effect.factor)


def test_few_projects_leave_it_less_sure():
    few, many = (explained(projects(count)) for count in (4, 200))
    assert few.growth.high / few.growth.low > many.growth.high / many.growth.low
    assert Certainty.CLEAR not in [effect.certainty for effect in few.effects]


def test_a_driver_with_no_effect_is_not_called_clear():
    table = projects(200).assign(Floor=np.random.default_rng(5).integers(1, 6, 200).astype(float))
    weakest = explained(table, [*COLUMNS, Column("Floor", Kind.NUMERIC, Role.DRIVER)]).effects[-1]
    assert (weakest.driver, weakest.change) == ("Floor", "5 instead of 1")
    assert weakest.certainty != Certainty.CLEAR and weakest.factor == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("share", "words"),
    [(1, "no habitual bias"), (0.8, "too low"), (1.5, "too high"), (1 / 8, "about 8 times")],
)
def test_it_names_the_bias_of_own_estimates(share, words):
    table = projects(60)
    table["Guess"] = share * table.Effort * np.exp(np.random.default_rng(1).normal(0, 0.03, 60))
    explanation = explained(table, [COLUMNS[-1], Column("Guess", Kind.NUMERIC, Role.OWN_ESTIMATE)])
    assert words in explanation.headline and explanation.own_factor == pytest.approx(1 / share, rel=0.03)


def test_without_a_size_it_says_so_whatever_the_gaps():
    table = projects(12).assign(Size=np.nan, Complexity=None, Platform=None)
    for columns in (COLUMNS, [replace(column, role=Role.IGNORED) for column in COLUMNS[:-1]] + COLUMNS[-1:]):
        explanation = explained(table, columns)
        assert explanation.growth is None and not explanation.effects
        assert str(explanation).startswith("No driver measures size")


def test_other_methods_have_no_explanation():
    assert seedesk.train(history(), "kernel-ridge").explain() is None


@pytest.mark.parametrize(("learnt", "seen"), [(1.02, 1.25), (0.98, 0.7), (0.93, 1.25), (1.07, 0.7)])
def test_a_bias_that_the_model_does_not_follow_is_not_denied(learnt, seen):
    headline, detail = about_own(learnt, seen)
    assert headline == "The model starts from your own estimates."
    assert f"{abs(seen - 1):.0%}" in detail and "part of the way" not in detail
