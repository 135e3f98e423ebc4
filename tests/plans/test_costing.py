import json
import math

import pytest

from seedesk import SeedeskError
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan


def test_converts_by_the_users_own_factors():
    costing = Costing(800, "days", "€", hours_per_day=7.5, days_per_month=18, show="months")
    assert costing.effort_words(1350, "hours") == "10 months"
    assert costing.cost_words(1350, "hours") == "€144,000"
    assert costing.factor("weeks") == pytest.approx(5 / 18)
    assert costing.rate_words("hours") == "€800 per day"


def test_an_unknown_unit_is_never_converted():
    assert Costing(show="days").effort_words(40, "story points") == "40 story points"
    assert Costing(100, "hours").cost_words(40, "story points") == ""
    assert Costing(95.5, currency="CHF").cost_words(40, "story points") == "3,820 CHF"
    assert Costing(95.5, currency="CHF").rate_words("") == "95.50 CHF per unit of effort"


def test_an_unbounded_effort_has_no_cost_figure():
    assert Costing(100, currency="$").cost_words(math.inf, "hours") == "no limit"


@pytest.mark.parametrize(
    "wrong", [{"rate": 0}, {"rate": math.nan}, {"hours_per_day": 25}, {"days_per_month": 0}, {"show": "eons"}]
)
def test_refuses_what_cannot_be(wrong):
    with pytest.raises(SeedeskError):
        Costing(**wrong)


def test_costing_and_plan_survive_json():
    plan = Plan("Spring", [Item("A", {"Size": 3.0, "Platform": "Web"}, {"Size": (2.0, 5.0)})], 0.2)
    for value in (plan, Plan(), Costing(95, "days", "€", show="weeks")):
        assert type(value).from_data(json.loads(json.dumps(value.to_data()))) == value
