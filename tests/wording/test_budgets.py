import re

import pytest

from seedesk import train
from seedesk.plans.costing import Costing
from seedesk.wording.answers import with_cost
from seedesk.wording.budgets import budget_for, budgets_table, chance_of
from seedesk.wording.display import Display
from tests.bidding import estimated, sized
from tests.histories import history


def numbers(text):
    return [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


@pytest.mark.parametrize("show", ["hours", "days"])
@pytest.mark.parametrize("size", [3, 45, 130, 250, 410, 900])
def test_the_median_and_the_contingency_add_up_to_the_budget_as_they_are_written(size, show):
    estimate = estimated(train(history(30)), sized(size), costing=Costing(rate=93, show=show))
    display = Display.of(estimate)
    median, cost = numbers(with_cost(display, estimate.effort.median))
    _, budget, its_cost, extra, extra_cost, _ = numbers(budget_for(estimate, 80).sentence)
    assert (median + extra, cost + extra_cost) == pytest.approx((budget, its_cost))
    for _, budget, extra, *_ in budgets_table(estimate).texts[2:]:
        assert median + numbers(extra)[0] == pytest.approx(numbers(budget)[0])
    typed = round(1.3 * median) + 1
    assert median + numbers(chance_of(estimate, display.typed(typed)).sentence)[-3] == pytest.approx(typed)
