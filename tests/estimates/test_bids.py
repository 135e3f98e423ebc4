"""Risks, parts of one project, prices, dates and changes, against closed forms and plain simulations."""

import math
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seedesk import SeedeskError, read_history, train
from seedesk.estimates.changes import change_between
from seedesk.history.columns import Column, Kind, Role
from seedesk.plans.costing import Costing, RoleRate
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing, Schedule
from seedesk.wording.bids import bridge_table, cut_sentences, price_line
from tests.bidding import ITEM, MONTHS, OWN, dated_history, dated_projects, estimated, forecast_of, sized
from tests.histories import COLUMNS, history, history_of, projects

MONDAY = date(2027, 2, 1)
RATE = Costing(100, currency="£")


@pytest.fixture(scope="module")
def model():
    return train(history(60))


def fixed(hours, name="", **more):
    return Item(name, effort=(hours, hours, hours), **more)


def spread(low, likely, high, **more):
    return Item("", effort=(low, likely, high), **more)


def readings(forecast):
    return [forecast.median, *forecast.interval(0.8), forecast.percentile(80)]


def test_fixed_hours_add_just_themselves_and_a_bare_name_nothing(model):
    lines = [sized(100), sized(300)]
    longer = estimated(model, Plan("", [*lines, fixed(40), Item("To do")]))
    assert np.subtract(
        readings(longer.effort), readings(forecast_of(model, Plan("", lines)))
    ) == pytest.approx([40] * 4, abs=0.01)
    assert (longer.lines[2].ends, longer.lines[3].median) == ((40, 40), 0)
    assert [notice.code for notice in longer.notices] == ["only-a-name"]
    assert (
        forecast_of(model, Plan("", [Item("To do", typical=True)])).median
        == forecast_of(model, Item()).median
    )


def test_risks_of_fixed_size_follow_the_binomial_distribution(model):
    estimate = estimated(model, Plan("", [fixed(1000), *[fixed(100, chance=0.3)] * 10]))
    for percent in (10, 50, 80, 90):
        assert estimate.effort.percentile(percent) == 1000 + 100 * stats.binom.ppf(percent / 100, 10, 0.3)
    assert (estimate.bridge.base, estimate.bridge.risks, estimate.bridge.bid) == pytest.approx(
        (1000, 300, 1400)
    )


def test_own_hours_follow_the_triangular_distribution(model):
    estimate, truth = estimated(model, Plan("", [spread(100, 200, 600)])), stats.triang(0.2, 100, 500)
    assert readings(estimate.effort) == pytest.approx(truth.ppf([0.5, 0.1, 0.9, 0.8]), rel=0.01)
    assert [estimate.lines[0].median, *estimate.lines[0].ends] == pytest.approx(truth.ppf([0.5, 0.1, 0.9]))


def test_a_mixed_plan_matches_a_plain_simulation():
    model, rng = train(history(2000, noise=0.4), "linear"), np.random.default_rng(1)
    lines = [
        sized(200),
        replace(sized(300), chance=0.3),
        spread(500, 800, 2000),
        Item("", money=90_000, chance=0.2),
    ]
    estimate = estimated(model, Plan("", lines, 0.0, pricing=Pricing(price=900_000)), costing=RATE)
    first, second = (12 * size**0.95 * np.exp(0.5 + rng.normal(0, 0.4, 200_000)) for size in (200, 300))
    hours = first + second * (rng.random(200_000) < 0.3) + rng.triangular(500, 800, 2000, 200_000)
    costs = 100 * hours + 90_000 * (rng.random(200_000) < 0.2)
    assert readings(estimate.effort) == pytest.approx(np.percentile(hours, [50, 10, 90, 80]), rel=0.04)
    quote = estimate.quote
    assert (quote.margin, quote.loss_chance) == pytest.approx(
        (1 - costs.mean() / 9e5, np.mean(costs > 9e5)), abs=0.02
    )


def test_rearranging_a_plan_with_risks_changes_nothing(model):
    lines = [
        sized(200),
        replace(sized(300), chance=0.3),
        spread(5, 80, 900, chance=0.6),
        fixed(70, chance=0.3),
    ]
    assert readings(forecast_of(model, Plan("", lines))) == pytest.approx(
        readings(forecast_of(model, Plan("", lines[::-1])))
    )


@pytest.mark.parametrize("cuts", [1, 6, 20])
def test_how_one_project_is_cut_changes_nothing(cuts):
    model = train(dated_history(dated_projects(40), OWN))
    whole = Item("", {**ITEM.values, "Size": 300.0, OWN.name: 4000.0}, {"Size": (240.0, 450.0)})
    shares = np.random.default_rng(cuts).dirichlet(np.ones(cuts))
    parts = [
        Item(
            "",
            {**whole.values, "Size": 300 * each, OWN.name: 4000 * each},
            {"Size": (240 * each, 450 * each)},
        )
        for each in shares
    ]
    estimate = estimated(model, Plan("", parts, one_project=True))
    assert readings(estimate.effort) == pytest.approx(readings(forecast_of(model, whole)), rel=1e-6)
    assert [line.median for line in estimate.lines] == pytest.approx(shares * estimate.effort.median)
    assert "outside-history" not in [notice.code for notice in estimate.notices]


def test_sizes_add_up_and_ratings_multipliers_and_flags_do_not():
    rng = np.random.default_rng(0)
    extra = {
        "Interfaces": rng.poisson(2.0, 30) * 1.0,
        "Pressure": rng.uniform(0.9, 1.3, 30),
        "Migration": rng.choice(["N", "Y"], 30),
    }
    columns = [Column(name, Kind.NUMERIC, Role.DRIVER) for name in ("Interfaces", "Pressure")]
    flag = Column("Migration", Kind.CATEGORICAL, Role.DRIVER, ["N", "Y"])
    model = train(history_of(projects(30).assign(**extra), [*COLUMNS, *columns, flag]))
    large = {
        "Size": 300.0,
        "Interfaces": 3.0,
        "Pressure": 1.0,
        "Complexity": "high",
        "Platform": "Web",
        "Migration": "N",
    }
    small = {
        "Size": 100.0,
        "Interfaces": 1.0,
        "Pressure": 1.2,
        "Complexity": "nominal",
        "Platform": "Mobile",
        "Migration": "Y",
    }
    whole = estimated(model, Plan("", [Item("", large), Item("", small)], one_project=True)).whole
    assert whole.values == large | {
        "Size": 400,
        "Interfaces": 4,
        "Pressure": pytest.approx(1.05),
        "Migration": "Y",
    }


@pytest.mark.parametrize(("chance", "size"), [(0.0001, 300), (0.9999, 400)])
def test_a_risky_part_lies_between_the_project_without_it_and_with_it(model, chance, size):
    plan = Plan("", [sized(300), replace(sized(100), chance=chance)], one_project=True)
    assert readings(forecast_of(model, plan)) == pytest.approx(
        readings(forecast_of(model, sized(size))), rel=0.04
    )


def test_any_one_of_price_margin_and_loss_gives_the_other_two(model):
    truth = stats.triang(0.25, 100_000, 400_000)  # the cost of 1,000 to 5,000 hours

    def quote(**pricing):
        return estimated(
            model, Plan("", [spread(1000, 2000, 5000)], pricing=Pricing(**pricing)), costing=RATE
        ).quote

    by_price = quote(price=400_000)
    assert (by_price.margin, by_price.loss_chance) == pytest.approx(
        (1 - truth.mean() / 4e5, truth.sf(4e5)), abs=0.005
    )
    assert quote(margin=0.28).price == pytest.approx(truth.mean() / 0.72, rel=0.003)
    by_loss = quote(loss_chance=0.05)
    assert by_loss.price == pytest.approx(truth.isf(0.05), rel=0.005) and by_loss.loss_chance <= 0.05


def test_roles_blend_the_rates_and_sell_rates_price_the_bid(model):
    costing = Costing(per="days", currency="£", roles=(RoleRate("Dev", 400, 800), RoleRate("QA", 320, 600)))
    plan = Plan("", [fixed(800), Item("Licence", money=5000)], roles={"dev": 75, "QA": 25})
    estimate = estimated(model, plan, costing=costing)
    assert price_line(estimate) == "Price £80,000 · expected margin 46% · chance of a loss under 1%"
    assert estimate.quote.expected_cost == pytest.approx(100 * 380 + 5000)
    unrated = estimated(model, replace(plan, roles={"Dev": 75, "PM": 25}), costing=costing)
    assert unrated.quote is None and "PM has no rate" in unrated.notices[0].message


@pytest.mark.parametrize("seed", range(12))
def test_the_prices_and_the_bridge_on_show_add_up_exactly(model, seed):
    rng = np.random.default_rng(seed)
    lines = [
        replace(
            sized(size),
            group=str(rng.choice(["", "A", "B"])),
            chance=1 if i == 0 else float(rng.choice([1, 1, 0.4])),
        )
        for i, size in enumerate(rng.uniform(20, 600, rng.integers(1, 40)))
    ]
    pricing = [Pricing(margin=0.3), Pricing(price=round(rng.uniform(1e4, 1e7), 2)), Pricing(loss_chance=0.1)][
        seed % 3
    ]
    plan = Plan("", [*lines, Item("", money=777.7)], one_project=bool(seed % 2), pricing=pricing)
    estimate = estimated(model, plan, costing=RATE)
    prices = [line.price for line in estimate.lines]
    assert [price is None for price in prices] == [item.chance < 1 for item in plan.items]
    assert round(sum(filter(None, prices)), 2) == estimate.quote.price

    def column(j):
        cells = [row[j] for row in bridge_table(estimate).texts if row[j]]
        return [float(cell.replace(",", "").replace("£", "")) for cell in cells]

    hours, money = column(1), column(2)
    assert sum(hours[:3]) == pytest.approx(hours[3]) and sum(money[:3]) == pytest.approx(money[3])
    assert money[3] + money[4] == pytest.approx(money[5]) == estimate.quote.price


def test_dates_match_a_walk_through_the_calendar(model):
    off, deadline = (date(2027, 2, 15), date(2027, 4, 2)), date(2027, 4, 30)
    schedule = Schedule(MONDAY, 3, 32, (0, 1, 2, 3), off, deadline)
    dates = estimated(model, Plan("", [spread(500, 1000, 2500)], schedule=schedule)).dates
    working = [day for i in range(400) if (day := MONDAY + timedelta(i)).weekday() < 4 and day not in off]
    truth, available = stats.triang(0.25, 500, 2000), sum(day <= deadline for day in working)
    for found, share in ((dates.p50, 0.5), (dates.p80, 0.8)):
        assert abs(working.index(found) + 1 - math.ceil(truth.ppf(share) / 24)) <= 1
    assert dates.deadline_chance == pytest.approx(truth.cdf(24 * available), abs=0.015)
    assert dates.people_needed == pytest.approx(truth.ppf(0.8) / (8 * available), rel=0.01)
    assert dates.months[0] == (MONDAY, 1) and 0 < dates.months[-1][1] < 0.5


def test_a_week_of_work_ends_on_friday(model):
    assert estimated(model, Plan("", [fixed(80)], schedule=Schedule(MONDAY, 2))).dates.p80 == date(2027, 2, 5)


def test_a_schedule_shorter_than_any_past_project_of_its_size_is_pointed_out():
    model = train(dated_history(dated_projects(40), MONTHS))
    codes = [
        [each.code for each in estimated(model, Plan("", [ITEM], schedule=Schedule(MONDAY, people))).notices]
        for people in (2, 20)
    ]
    assert codes == [[], ["too-fast"]]


def test_the_cut_line_is_where_the_p80_passes_the_budget(model):
    lines = [spread(5, 10, 30 + i) for i in range(40)]
    estimate = estimated(
        model, Plan("", lines, 0.0, budget=400, schedule=Schedule(MONDAY, 1, deadline=date(2027, 2, 26)))
    )
    draws = np.cumsum(
        [np.random.default_rng(i).triangular(*line.effort, 50_000) for i, line in enumerate(lines)], axis=0
    )
    fit = [int((np.quantile(draws, 0.8, axis=1) <= hours).sum()) for hours in (400, 160)]
    assert [estimate.cut.in_budget, estimate.cut.by_deadline] == fit
    assert cut_sentences(estimate).startswith(f"The first {fit[0]} lines fit in 400 hours, at 80%.")


def test_a_change_is_told_apart_from_a_longer_history_and_a_new_rate(model):
    old_plan = Plan("", [sized(200, "A"), sized(100, "B"), fixed(50, "C")], pricing=Pricing(margin=0.2))
    new_plan = replace(old_plan, items=(sized(400, "a"), sized(100, "B"), fixed(90, "D")))
    longer, dearer, old = (
        train(history(90)),
        replace(RATE, rate=110),
        estimated(model, old_plan, costing=RATE),
    )

    def moved(model, plan, costing):
        change = change_between(model, old, 1, estimated(model, plan, costing=costing))
        causes = [change.by_scope.money, change.by_history.money, change.by_rates.money]
        assert sum(causes) == change.new.money - change.old.money
        return change, [cause != 0 for cause in causes]

    assert moved(longer, old_plan, RATE)[1] == [False, True, False]
    assert moved(model, old_plan, dearer)[1] == [False, False, True]
    assert moved(model, new_plan, RATE)[1] == [True, False, False]
    lines = moved(longer, new_plan, dearer)[0].lines
    assert [(line.item.name, line.edited, line.scope_inputs) for line in lines] == [
        ("a", True, ("Size",)), ("B", False, ()), ("D", True, ()), ("C", True, ()),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "lines",
    [
        [Item("A")],
        [Item("", money=5.0)],
        [fixed(9, chance=0.1)],
        [replace(ITEM, chance=0.2)],
        [sized(1e200), fixed(0)],
    ],
)
@pytest.mark.parametrize("one_project", [False, True])
def test_odd_plans_give_sound_figures(model, lines, one_project):
    schedule = Schedule(MONDAY, 2, deadline=MONDAY)
    plan = Plan("", lines, None, one_project, pricing=Pricing(margin=0.2), schedule=schedule, budget=5)
    estimate = estimated(model, plan, costing=RATE)
    assert 0 <= estimate.ends[0] <= estimate.effort.median <= estimate.ends[1]
    assert 50 in estimate.effort.curve and estimate.effort.chance_within(1).share > 0
    assert "nan" not in str([price_line(estimate), (table := bridge_table(estimate)) and table.texts])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Item(chance=1.3), "and 100%"),
        (lambda: spread(9, 5, 20), "from the low"),
        (lambda: Pricing(margin=1.0), "below 100%"),
        (lambda: Pricing(price=9, margin=0.2), "only one"),
        (lambda: Schedule(MONDAY, 0), "more than 0 people"),
        (lambda: Schedule(MONDAY, deadline=date(2027, 1, 31)), "before the start"),
        (lambda: Plan(roles={"Dev": -1}), "negative"),
    ],
)
def test_what_cannot_be_is_refused(make, words):
    with pytest.raises(SeedeskError, match=words):
        make()


@pytest.mark.parametrize(
    ("names", "written", "groups"),
    [
        ("A B C D", ["Core", None, "Extras", None], ["Core", "Core", "Extras", "Extras"]),
        ("A B C D", ["Core", "Core", "Extras", None], ["Core", "Core", "Extras", ""]),
        ("A B C D", [None, "Core", None, "Extras"], ["", "Core", "", "Extras"]),
        ("AB-1 AB-2 AB-3 AB-4", ["Core", None, "Extras", None], ["Core", "", "Extras", ""]),
    ],
)
def test_a_group_written_once_holds_for_its_block_of_lines(model, names, written, groups):
    sheet = pd.DataFrame({"Group": written, "Name": names.split(), "Own hours": [10, 20, 40, 80]})
    assert model.bid(sheet).lines.group.tolist() == groups


def test_work_in_progress_has_more_to_come_and_only_that_takes_time(model):
    def bid(spent):
        return estimated(model, Plan("", [spread(100, 200, 600, spent=spent)], schedule=Schedule(MONDAY, 1)))

    truth = stats.triang(0.2, 100, 500)
    final = truth.ppf((1 + truth.cdf(300)) / 2)
    assert bid(300).effort.median == pytest.approx(final, rel=0.1) and bid(300).ends[0] > 300
    assert np.busday_count(MONDAY, bid(300).dates.p50) + 1 == math.ceil((bid(300).effort.median - 300) / 8)
    assert bid(300).dates.p50 < bid(0).dates.p50


def test_the_open_rows_of_a_history_bring_what_they_have_spent():
    rows = [(f"APP-{i}", "Done", 4 + i % 7, 5 + i % 9) for i in range(30)]
    rows += [("APP-30", "In Progress", 8, 3), ("APP-31", "To Do", 5, None)]
    tasks = read_history(pd.DataFrame(rows, columns=["Issue key", "Status", "Estimate (h)", "Hours spent"]))
    items = train(tasks).bid(tasks.backlog).estimate.plan.items
    assert [item.spent for item in items] == [3, 0]


def test_a_start_that_nobody_gave_is_a_working_day():
    tomorrow = date.today() + timedelta(1)
    assert Schedule(weekdays=(tomorrow.weekday(),)).changed(people=2).start == tomorrow


def test_hours_that_lines_came_with_say_nothing_of_the_other_lines(model):
    median = forecast_of(model, sized(100)).median
    plans = [[replace(sized(100), spent=spent)] * 20 + [sized(300)] for spent in (0.0, median)]
    fresh, begun = (estimated(model, Plan("", lines)).lines[-1].median for lines in plans)
    assert begun == pytest.approx(fresh, rel=0.02)
