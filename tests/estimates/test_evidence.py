"""Similar projects, the tornado, the cross-check and the duration."""

import math
from dataclasses import replace

import numpy as np
import pytest

from seedesk import Augmentation, train
from seedesk.estimates.cross_check import cross_check
from seedesk.estimates.sensitivity import tornado
from seedesk.estimates.similar import similar_projects
from seedesk.forecast.duration import duration
from seedesk.learners.registry import METHOD_NAMES
from seedesk.plans.items import Item, items_of
from seedesk.wording.display import Display
from seedesk.wording.evidence import similar_table, verdict
from tests.bidding import ITEM, MONTHS, OWN, dated_history, dated_projects, estimated, forecast_of, sized
from tests.histories import history, history_of, projects


def test_the_nearest_project_is_named_adjusted_and_told_apart():
    table = projects(20).query("Size < 150 or Size > 400").reset_index(drop=True)
    table.loc[3] = ["Twin", 200.0, "nominal", "Mobile", 3000.0]
    nearest = similar_projects(train(history_of(table)), ITEM)[0]
    assert (nearest.name, nearest.effort, nearest.adjusted) == ("Twin", 3000, 3750)
    assert (
        similar_table([nearest], Display("hours")).rows[0][-1]
        == "Platform: Mobile (here Web); Size: 200 (here 250)"
    )


def test_similar_projects_are_real_and_each_appears_once():
    table = projects(12).assign(Project=[f"P{i // 3}" for i in range(12)])
    similar = similar_projects(train(history_of(table), "linear", augmentation=Augmentation()), ITEM)
    assert sorted(project.name for project in similar) == ["P0", "P1", "P2", "P3"]


def test_without_a_size_nothing_is_adjusted():
    model = train(history(20))
    assert {project.adjusted for project in similar_projects(model, Item("", {"Platform": "Web"}))} == {None}
    assert similar_projects(model, Item()) == []


def test_a_blank_driver_has_a_bar_that_shows_what_knowing_it_could_change():
    swings = tornado(train(history(40)), Item("", {"Platform": "Web"}), 100)
    assert swings[0].column == "Size"
    assert swings[0].low < 50 < 200 < swings[0].high


@pytest.mark.parametrize("method", METHOD_NAMES)
def test_the_ends_of_a_bar_are_the_estimates_at_those_values(method):
    model = train(history(40), method)
    median = forecast_of(model, ITEM).median
    swings = tornado(model, ITEM, median)
    assert swings[0].column == "Size"
    assert all(swing.low <= median * 1.000001 and median <= swing.high * 1.000001 for swing in swings)
    largest = sized(swings[0].at_high)
    assert swings[0].high == pytest.approx(forecast_of(model, largest).median)


def test_a_figure_with_a_small_chance_does_not_agree():
    model = train(history(60))
    seen, similar = estimated(model), similar_projects(model, ITEM)
    assert cross_check(model, seen, [], own=seen.effort.median).agrees
    check = cross_check(model, seen, similar, own=seen.effort.percentile(10))
    assert not check.agrees and "Your own figure: well below" in verdict(check)
    assert check.opinions[1].effort == np.median([project.adjusted for project in similar])


def test_the_drivers_alone_stand_beside_an_own_figure():
    model = train(dated_history(dated_projects(30), OWN))
    seen = estimated(model, replace(ITEM, values={**ITEM.values, OWN.name: 4000.0}))
    efforts = {opinion.source: opinion.effort for opinion in cross_check(model, seen, []).opinions}
    assert efforts == {"model": seen.effort.median, "drivers": forecast_of(model, ITEM).median, "own": 4000}


def test_duration_ranges_hold():
    held = []
    for seed in range(25):
        model, new = train(dated_history(dated_projects(25, seed), MONTHS)), dated_projects(10, seed + 100)
        items = items_of(new.Project, new, model.history)
        for item, actual in zip(items, new[MONTHS.name], strict=True):
            low, high = duration(model, forecast_of(model, item)).forecast.interval(0.8)
            held.append(low <= actual <= high)
    assert 0.76 <= np.mean(held) <= 0.92


def test_duration_widens_with_doubt_and_knows_its_own_limits():
    table = dated_projects(30)
    table.loc[6:, MONTHS.name] = np.nan
    model = train(dated_history(table, MONTHS))
    sure, unsure = (duration(model, forecast_of(model, item)) for item in (ITEM, Item()))
    assert (sure.unit, sure.projects, sure.forecast.interval(0.9)) == ("months", 6, (0, math.inf))
    assert np.divide(*unsure.forecast.interval()) < np.divide(*sure.forecast.interval())
    assert duration(train(history(10)), sure.forecast) is None
