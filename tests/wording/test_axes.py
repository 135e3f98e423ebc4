"""The labels of a chart's axis."""

import pytest

from seedesk.wording.charts.chart import Axis


@pytest.mark.parametrize(("most", "count"), [(0, 1), (2, 2), (3, 3), (12, 4)])
def test_a_time_axis_has_only_the_dates_that_fit_each_clear_of_its_ends(most, count):
    ticks = Axis("", (20_000, 20_120), in_days=True).ticks(most)
    assert len(ticks) == count and all(label.startswith(("2024-", "2025-")) for label in ticks.values())
    assert min(ticks) - 20_000 == 20_120 - max(ticks) == 60 / count


def test_a_narrow_axis_has_at_least_two_numbers():
    assert len(Axis("", (1, 22)).ticks(2)) >= 2
