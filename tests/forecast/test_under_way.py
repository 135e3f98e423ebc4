from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk.forecast.lines import draw_lines
from seedesk.forecast.tails import SCORES, WEIGHTS
from seedesk.forecast.under_way import draw_final
from seedesk.forecast.work_so_far import PERSISTENCE, STALLED, posterior_scores
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.plans.updates import LineStatus

OPEN = LineStatus()


def trained(count):
    rng = np.random.default_rng(0)
    size = np.exp(rng.uniform(3, 6, count))
    effort = 10 * size * np.exp(rng.normal(0, 0.4, count))
    table = pd.DataFrame({"Key": [f"AB-{i}" for i in range(count)], "Size": size, "Effort": effort})
    return seedesk.train(seedesk.read_history(table, effort="Effort"))


@pytest.fixture(scope="module")
def model():
    return trained(80)


def sized(count, size=100.0, **options):
    return Plan("", [Item(f"Line {i}", {"Size": size}) for i in range(count)], **options)


def done(spent):
    return LineStatus(spent, finished=True)


@pytest.mark.parametrize("one_project", [False, True])
@pytest.mark.parametrize("count", [1, 3, 20])
def test_the_first_minute_changes_next_to_nothing(model, one_project, count):
    plan = sized(count, 300 / count, one_project=one_project)
    before = draw_lines(model, plan)
    assert (draw_final(model, plan, [OPEN] * count).efforts == before.efforts).all()
    after = draw_final(model, plan, [LineStatus(0.02), *[OPEN] * (count - 1)]).forecast()
    assert after.median == pytest.approx(before.forecast().median, rel=0.03)
    assert after.interval() == pytest.approx(before.forecast().interval(), rel=0.06)


@pytest.mark.parametrize("one_project", [False, True])
def test_a_finished_plan_is_what_it_spent(model, one_project):
    final = draw_final(model, sized(3, one_project=one_project), [done(900), done(0), done(1250.5)])
    assert final.modelled.lines.median.tolist() == [900, 0, 1250.5]
    assert final.means.tolist() == [900, 0, 1250.5]
    assert final.forecast().interval(0.99) == (2150.5, 2150.5)
    assert final.forecast(np.array([True, False, False])).interval() == (900, 900)


@pytest.mark.parametrize(
    "item",
    [Item("A", {"Size": 4.0}), Item("A", effort=(40, 40, 40)), Item("A", effort=(30, 40, 50)), Item("A")],
)
@pytest.mark.parametrize("spent", [40, 55, 5000])
def test_a_line_that_has_used_its_estimate_has_more_to_come(model, item, spent):
    final = draw_final(model, Plan("", [item]), [LineStatus(spent)])
    low, high = final.forecast().interval()
    assert final.efforts.min() >= spent
    assert spent < low < final.forecast().median < high < 5 * spent
    assert final.forecast().median > 1.05 * spent


def test_risks_happen_pass_or_stay_open(model):
    risk = Item("Risk", chance=0.25, effort=(80, 80, 80), money=1000)
    plan = Plan("", [risk, replace(risk, money=200), replace(risk, money=40), Item("Licence", money=7)])
    final = draw_final(model, plan, [LineStatus(5), done(0), OPEN, done(0)])
    assert final.means == pytest.approx([80, 0, 20, 0], rel=0.01)
    assert set(final.money) == {1007, 1047}
    assert final.money.mean() == pytest.approx(1017)


def test_one_finished_part_does_not_fix_the_rest(model):
    plan = sized(4, 50.0, one_project=True)
    before = draw_lines(model, plan).modelled.lines.row(1)
    rest = draw_final(model, plan, [done(2 * before.median), *[OPEN] * 3]).forecast(np.arange(4) > 0)
    assert 1.05 < rest.median / (3 * before.median) < 1.6
    assert rest.interval()[1] / rest.interval()[0] > 2


def test_own_hours_that_ran_over_raise_and_widen_the_rest(model):
    plan = Plan("", [Item(str(i), effort=(40, 40, 40)) for i in range(20)])
    rest = np.arange(20) >= 10
    assert draw_final(model, plan, [done(40)] * 10 + [OPEN] * 10).forecast(rest).interval() == (400, 400)
    over = draw_final(model, plan, [done(60)] * 10 + [OPEN] * 10).forecast(rest)
    assert 480 < over.median < 600 < over.interval(0.9)[1]


def test_a_line_that_is_already_in_the_history_does_not_count_twice(model):
    dear = model.history.table.assign(ratio=lambda t: t.Effort / t.Size).nlargest(10, "ratio")
    statuses = [*map(done, dear.Effort), OPEN]

    def last_median(name, statuses):
        items = [Item(name.format(row.Key), {"Size": row.Size}) for row in dear.itertuples()]
        plan = Plan("", [*items, Item("Open", {"Size": 100.0})], shared_error=0.2)
        return draw_final(model, plan, statuses).modelled.lines.median[-1]

    unmoved = last_median("{}", [done(0)] * 10 + [OPEN])
    assert last_median("{} · A title", statuses) == last_median("{}", statuses) == unmoved
    assert last_median("New {}", statuses) > 1.1 * unmoved


@pytest.mark.parametrize("item", [Item("A", {"Size": 10.0}), Item("A", effort=(100, 100, 100))])
def test_a_report_is_evidence_and_not_truth(model, item):
    def left(**report):
        return draw_final(model, Plan("", [item]), [LineStatus(50, **report)]).forecast().median - 50

    assert 5 < left(left=5) < left() < left(left=300) < 300
    assert 0 < left(done=1.0) < left(done=0.9) < left() < left(done=0.2)
    assert left(left=5, done=0.2) == left(left=5)


@pytest.mark.parametrize("one_project", [False, True])
def test_on_a_short_history_the_range_starts_above_what_is_spent(one_project):
    final = draw_final(trained(3), sized(3, one_project=one_project), [done(900), LineStatus(4000), OPEN])
    assert final.forecast().interval(0.95)[0] > 4900
    assert final.forecast().interval(0.95)[1] == np.inf


@pytest.mark.parametrize(("finished_sum", "running_at"), [(420, 0), (250, 0), (330, 130)])
def test_the_posterior_is_that_of_rejection_sampling(finished_sum, running_at):
    """Of five log-normal lines, three are finished, one may be running and the last has not begun."""
    rng, draws, shared, sd = np.random.default_rng(0), 1_000_000, 0.3, 0.4
    common = rng.standard_t(5, draws) * np.sqrt(shared * 3 / 5)
    efforts = 100 * np.exp(sd * (common + np.sqrt(1 - shared) * rng.standard_normal((4, draws))))
    running = (efforts[3] > running_at) | (rng.random(draws) < STALLED)
    kept = common[(abs(efforts[:3].sum(axis=0) / finished_sum - 1) < 0.01) & running]
    later = PERSISTENCE * kept + np.sqrt(shared * (1 - PERSISTENCE**2)) * rng.standard_normal(len(kept))

    spent = np.array([finished_sum / 3] * 3 + [running_at, 0])
    logs = np.tile(np.log(100) + sd * SCORES, (5, 1))
    scores, shared_left = posterior_scores(logs, spent, np.arange(5) < 3, shared)
    assert scores[-1] @ WEIGHTS == pytest.approx(later.mean(), abs=0.02)
    assert shared_left == pytest.approx(later.var() / (later.var() + 1 - shared), abs=0.015)


def test_one_mistyped_line_moves_the_rest_little_and_many_dear_ones_much(model):
    plan, rest = sized(40), np.arange(40) >= 20

    def left(spent):
        return draw_final(model, plan, [*map(done, spent), *[OPEN] * 20]).forecast(rest).median

    assert left([1e9] + [1080] * 19) < 1.03 * left([1080] * 20)
    assert 1.3 < left([2160] * 20) / left([1080] * 20) < 2


def test_a_few_lines_that_run_on_move_the_rest_little_and_many_much(model):
    plan, rest = sized(200), np.arange(200) >= 30

    def left(running):
        statuses = [LineStatus(4000)] * running + [OPEN] * (200 - running)
        return draw_final(model, plan, statuses).forecast(rest).median

    assert left(4) < 1.1 * left(0) and left(30) > 1.5 * left(0)


def test_open_rows_with_hours_say_nothing_of_those_not_begun(model):
    def expected(spent):
        return model.estimate(pd.DataFrame({"Size": [100.0] * len(spent)}), spent=spent).total().expected

    begun, waiting = [2000] * 20, [0] * 80
    assert expected(begun + waiting) == pytest.approx(expected(begun) + expected(waiting), rel=0.03)


def test_lines_that_reach_the_top_of_a_tied_range_say_little():
    logs = np.r_[np.zeros((4, len(SCORES))) + 1e-4 * np.maximum(SCORES - 3, 0), [0.6 * SCORES] * 50]
    scores, _ = posterior_scores(logs, np.r_[np.ones(4), np.zeros(50)], np.zeros(54, dtype=bool), 0.02)
    assert 0 < scores[-1] @ WEIGHTS < 0.1


@pytest.mark.parametrize("one_project", [False, True])
def test_it_works_with_no_history(one_project):
    model = seedesk.train(seedesk.new_project().history, reference=True)
    plan = Plan("", [Item(name, {"Own estimate": 400.0}) for name in "ABC"], one_project=one_project)
    final = draw_final(model, plan, [done(600), LineStatus(500), OPEN]).forecast()
    assert final.basis == "reference"
    assert 1200 < final.interval()[0] < 1600 < final.median < final.interval()[1] < 4000
    assert model.estimate(pd.DataFrame({"Own estimate": [400]}), spent=[500]).interval()[0] > 500


@pytest.mark.parametrize("shared", [0, 1])
def test_lines_may_share_none_or_all_of_their_error(model, shared):
    for spent in range(500, 2000, 100):
        final = draw_final(model, sized(3, shared_error=shared), [done(spent), LineStatus(900), OPEN])
        assert final.shared_error == shared
        assert final.forecast().interval()[0] > spent + 900


@pytest.mark.parametrize("count", [2, 5])
@pytest.mark.parametrize(("times", "finished"), [(0.01, False), (0.7, False), (1.02, True), (1.25, True)])
def test_a_part_that_saves_nothing_does_not_lower_those_not_begun(model, count, times, finished):
    plan = sized(count, 50.0, one_project=True)
    before = draw_lines(model, plan).modelled.lines.median
    after = draw_final(model, plan, [LineStatus(times * before[0], finished), *[OPEN] * (count - 1)])
    assert (after.modelled.lines.median[1:] >= before[1:] * (1 - 1e-9)).all()
    assert after.modelled.lines.median.sum() == pytest.approx(after.forecast().median, rel=0.06)
