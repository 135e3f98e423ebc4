import math

import pytest

from seedesk.common.figures import exact, figure


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (4213, "4,200"),
        (1049, "1,050"),
        (9960, "10,000"),
        (26.4, "26"),
        (3.0, "3"),
        (0.0456, "0.046"),
        (-2650.1, "-2,700"),
        (math.inf, "no limit"),
    ],
)
def test_a_figure_has_no_more_digits_than_it_deserves(value, words):
    assert figure(value) == words


def test_a_given_number_keeps_its_digits():
    assert [exact(value) for value in (4213.5, 1200.0, 0.1 + 0.2)] == ["4,213.5", "1,200", "0.3"]
