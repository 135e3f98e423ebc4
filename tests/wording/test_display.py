import math

import pytest

from seedesk import SeedeskError
from seedesk.common.region import Region, set_region
from seedesk.plans.costing import Costing
from seedesk.wording.display import Display
from seedesk.wording.tables import Number


def test_converts_by_the_users_own_factors():
    costing = Costing(800, "days", "€", hours_per_day=7.5, days_per_month=18, show="months")
    display = Display("hours", costing)
    assert (display.words(1350), display.cost(1350).text) == ("10 months", "€144,000")
    assert (display.typed(10), display.typed(144_000, money=True)) == pytest.approx((1350, 1350))
    assert Display("weeks", costing).shown(1) == pytest.approx(5 / 18)
    assert display.rate_words() == "€800 per day"


def test_a_cost_comes_from_the_unrounded_effort():
    display = Display("hours", Costing(66, currency="£"))
    assert (display.words(3336), display.cost(3336)) == ("3,300 hours", Number(220_176, "£220,000", 220_000))


def test_figures_follow_the_region():
    set_region(Region(",", ".", currency_first=False))
    display = Display("hours", Costing(95.5, currency="€"))
    assert (display.span(2.55, 6912), display.cost(1000).text) == ("2,5 to 6.900 hours", "95.500 €")
    assert display.rate_words() == "95,50 € per hour"


def test_an_unknown_unit_is_never_converted():
    assert Display("story points", Costing(show="days")).words(40) == "40 story points"
    assert Display("story points", Costing(100, "hours")).cost(40).text == ""
    assert Display("story points", Costing(95.5, currency="CHF")).cost(40).text == "3,820 CHF"
    assert Display("", Costing(95.5, currency="CHF")).rate_words() == "95.50 CHF per unit of effort"


def test_an_unbounded_effort_has_no_cost_figure():
    assert Display("hours", Costing(100, currency="$")).cost(math.inf).text == "no limit"


@pytest.mark.parametrize(
    "wrong", [{"rate": 0}, {"rate": math.nan}, {"hours_per_day": 25}, {"days_per_month": 0}, {"show": "eons"}]
)
def test_refuses_what_cannot_be(wrong):
    with pytest.raises(SeedeskError):
        Costing(**wrong)
