"""The same checks over every method, with and without synthetic projects."""

from dataclasses import replace

import numpy as np
import pytest

from seedesk import Augmentation
from seedesk.common.progress import Cancelled
from seedesk.history.drivers import MISSING
from seedesk.learners.registry import BASELINE_NAMES, METHOD_NAMES
from seedesk.models.calibrating import calibrate
from seedesk.models.choice import ModelChoice
from tests.samples import as_own_estimate, ordinary, sample_of, wide

SIZES = [10, 25, 40, 80, 130, 300]
EFFORT = np.log(SIZES) + np.array([2.1, 1.8, 2.0, 2.3, 1.9, 2.2])
NAN = np.nan
AWKWARD = {
    "more drivers than projects": wide(6, 20),
    "no drivers": sample_of(EFFORT),
    "only constants": sample_of(EFFORT, [[0.1] * 6], [[1] * 6], [[2] * 6]),
    "gaps": sample_of(
        EFFORT, [[10, NAN, 40, 80, NAN, 300], [NAN] * 6], [[NAN, 1, 2, NAN, 0, 3]], [[0, MISSING, 1, 1, 0, 2]]
    ),
    "zeros and negatives": sample_of(EFFORT, [SIZES, [0, 0, 3, 0, 9, 1], [-5, 2, 0, 1, -1, 8]]),
    "copied columns": sample_of(EFFORT, [SIZES, SIZES, np.multiply(SIZES, 2)]),
    "one effort": sample_of([5.0] * 6, [SIZES]),
    "shared names": sample_of(EFFORT, [SIZES], identifiers=[0, 0, 1, 1, 2, 2]),
    "three projects": ordinary(3),
    "one date": replace(ordinary(12), times=np.zeros(12)),
    "dates and one effort": replace(sample_of([5.0] * 12, [SIZES * 2]), times=np.arange(12.0)),
    "a change and a blank date": replace(
        sample_of([*EFFORT, *(EFFORT + 3)], [SIZES * 2]), times=np.array([NAN, *range(11)])
    ),
}


@pytest.fixture(params=[*METHOD_NAMES, *BASELINE_NAMES])
def method(request):
    return request.param


@pytest.fixture(params=[None, Augmentation()], ids=["real", "synthetic"])
def choice(request, method):
    return ModelChoice(method, augmentation=request.param)


def assert_sound(predictor, new):
    ranges = predictor.ranges(new)
    assert np.isfinite(ranges.median).all() and np.isfinite(predictor.residuals).all()
    assert ranges.median == pytest.approx(predictor.predict(new))
    inner = ranges.median, ranges.median
    for level in (0.1, 0.5, 0.75, 0.8, 0.95):
        low, high = ranges.bounds(level)
        assert (low <= inner[0]).all() and (inner[1] <= high).all()
        inner = low, high


@pytest.mark.parametrize("case", AWKWARD)
def test_an_awkward_history_gives_sound_ranges(choice, case):
    sample = AWKWARD[case]
    predictor = calibrate(sample, choice)
    assert len(predictor.residuals) >= predictor.scores == len(set(sample.identifiers))
    assert_sound(predictor, sample.drivers)


@pytest.mark.parametrize("case", ["no drivers", "gaps", "three projects"])
@pytest.mark.parametrize("synthetic", [Augmentation(generator="smote"), Augmentation(automatic=True)])
def test_so_it_does_with_smote_and_with_the_automatic_choice(method, synthetic, case):
    assert_sound(calibrate(AWKWARD[case], ModelChoice(method, augmentation=synthetic)), AWKWARD[case].drivers)


@pytest.mark.parametrize("times", [None, "one", "rising", "mostly blank"])
@pytest.mark.parametrize("names", [20, 300, 600])
@pytest.mark.parametrize(
    "case", ["no drivers", "only constants", "gaps", "zeros and negatives", "one effort"]
)
def test_so_does_the_recommended_method_on_a_long_awkward_history(case, names, times):
    days = np.arange(600.0)
    times = {None: None, "one": 0 * days, "rising": days, "mostly blank": np.where(days < 3, days, NAN)}[
        times
    ]
    sample = replace(AWKWARD[case].take(np.arange(600) % 6), identifiers=np.arange(600) % names, times=times)
    sample = as_own_estimate(sample) if case == "gaps" else sample
    assert_sound(calibrate(sample, ModelChoice(), known_change=590.0), sample.drivers.take(slice(6)))


def test_strange_new_projects_get_sound_ranges_and_the_same_alone_as_in_a_batch(choice):
    past = ordinary(8)
    new = replace(
        past.drivers,
        numeric=np.array([[0], [-3], [1e200], [1e-9], [NAN], [200], [200], [200]]),
        ordinal=np.array([[0]] * 7 + [[NAN]]),
        categorical=np.array([[0]] * 5 + [[3], [MISSING], [1]]),
    )
    predictor = calibrate(past, choice)
    assert_sound(predictor, new)
    together = np.array(predictor.ranges(new).bounds(0.8))
    again = calibrate(past, choice)
    alone = np.hstack([again.ranges(new.take([row])).bounds(0.8) for row in range(len(new))])
    assert alone == pytest.approx(together, rel=1e-7)
    assert len(predictor.ranges(new.take(slice(0))).bounds(0.8)[0]) == 0


@pytest.mark.parametrize(("projects", "level"), [(4, 0.8), (9, 0.9)])
def test_only_real_projects_support_a_level(choice, projects, level):
    enough, too_few = (calibrate(ordinary(n), choice) for n in (projects, projects - 1))
    past = ordinary(projects).drivers
    assert enough.scores == projects
    assert np.isfinite(enough.ranges(past).bounds(level)).any()
    assert np.isinf(too_few.ranges(past).bounds(level)).all()
    assert not (choice.augmentation and enough.guaranteed)


@pytest.mark.parametrize("name", METHOD_NAMES)
def test_a_method_learns_and_its_ranges_hold(name):
    past, new = ordinary(150, seed=1), ordinary(1000, seed=2)
    ranges = calibrate(past, ModelChoice(name)).ranges(new.drivers)
    low, high = ranges.bounds(0.8)
    assert (
        np.abs(new.log_effort - ranges.median).mean()
        < 0.55 * np.abs(new.log_effort - past.log_effort.mean()).mean()
    )
    assert 0.74 < ((low <= new.log_effort) & (new.log_effort <= high)).mean() < 0.92


def tied(kind, count, seed):
    """Efforts that many tasks share, beside the one number that is known of each."""
    rng = np.random.default_rng(seed)
    known = rng.choice([1.0, 2, 3, 5, 8], count)
    slipped = rng.random(count) < 0.12
    if kind == "as the points":
        return known, known * (1 + slipped)
    if kind == "whole hours":
        return known, np.ceil(known / 3 * np.exp(rng.normal(0, 0.3, count)))
    if kind == "thirds of a day":
        return known, (1 + slipped) / 3
    return known, known * np.where(slipped, np.exp(rng.normal(0.3, 0.3, count)), 1)


@pytest.mark.parametrize("count", [30, 300])
@pytest.mark.parametrize("kind", ["as the points", "whole hours", "thirds of a day", "as estimated"])
def test_ranges_hold_where_efforts_tie(method, kind, count):
    held = []
    for seed in range(4):
        known, effort = tied(kind, count + 300, seed)
        sample = sample_of(np.log(effort), [known])
        sample = as_own_estimate(sample) if kind == "as estimated" else sample
        past, new = sample.take(slice(count)), sample.take(slice(count, None))
        low, high = np.exp(calibrate(past, ModelChoice(method)).ranges(new.drivers).bounds(0.8))
        effort = effort[count:]
        held.append((low <= effort) & (effort <= high))
        just_missed = np.isclose(low, effort, rtol=5e-4) | np.isclose(high, effort, rtol=5e-4)
        assert kind == "as estimated" or held[-1][just_missed].all()
    assert np.mean(held) > 0.77


def test_training_can_be_cancelled(method):
    def progress(share):
        if share > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        calibrate(ordinary(12), ModelChoice(method, augmentation=Augmentation()), progress)


@pytest.mark.parametrize("name", ["linear", "atlm", "knn", "rvm", "tree", "svr"])
@pytest.mark.parametrize("change", ["unit of a driver", "unit of effort", "order of columns"])
def test_a_learner_gives_the_same_answer_whatever_a_columns_unit_or_position(name, change):
    rng = np.random.default_rng(3)
    columns = np.vstack([np.exp(rng.normal(4, 1, (3, 40))).round(), rng.integers(0, 4, (5, 40))])
    effort = np.log(columns[0] + 5) + rng.normal(0, 0.4, 40)

    def answers(columns, hours=1):
        both = sample_of(effort + np.log(hours), columns)
        ranges = calibrate(both.take(slice(24)), ModelChoice(name)).ranges(both.drivers.take(slice(24, 40)))
        return np.array([ranges.median, *ranges.bounds(0.8)]) - np.log(hours)

    changed = {
        "unit of a driver": (columns * np.geomspace(0.001, 60, 8)[:, None], 1),
        "unit of effort": (columns, 7.5),
        "order of columns": (columns[::-1], 1),
    }
    assert answers(*changed[change]) == pytest.approx(answers(columns), abs=1e-4)
