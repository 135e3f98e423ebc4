"""A plan's spreadsheet takes low / likely / high wherever its table does."""

import pandas as pd
import pytest

from seedesk.common.errors import SeedeskError
from seedesk.importing.new_projects import read_new_projects
from seedesk.importing.sources import Pasted
from seedesk.plans.reading import read_lines
from tests.histories import history

PAST = history(12)


def lines(*rows):
    return read_lines(Pasted("\n".join(["Item\tSize\tOwn hours", *rows])), PAST)[0]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("300 / 420 / 600", (300, 420, 600)),
        ("10/12/20", (10, 12, 20)),
        ("1,5 / 2,5 / 4,5", (1.5, 2.5, 4.5)),
        ("1,200.5 / 1,500.5 / 2,000.5", (1200.5, 1500.5, 2000.5)),
    ],
)
def test_drivers_and_own_hours_take_three_points_among_plain_cells(text, points):
    unsure, sure, own, fixed = lines(f"A / B / C\t{text}\t", "Orders\t80\t", f"Data\t\t{text}", "Course\t\t7")
    assert unsure.name == "A / B / C" and unsure.values == {"Size": points[1]}
    assert unsure.spreads == {"Size": points[::2]} and own.effort == points
    assert (sure.values, sure.spreads, fixed.effort) == ({"Size": 80}, {}, (7, 7, 7))


def test_a_data_frame_takes_them_too_with_their_units():
    (line,), _ = read_lines(pd.DataFrame({"Item": ["Data"], "Own hours": ["4h / 8h / 16h"]}), PAST)
    assert line.effort == (4, 8, 16)


@pytest.mark.parametrize("row", ["Orders\t600 / 420 / 300\t", "Orders\t\t30 / 80 / 70"])
def test_points_out_of_order_are_refused_by_their_line(row):
    with pytest.raises(SeedeskError, match=r"Orders.*from the smallest to the largest"):
        lines("Accounts\t80\t", row)


def test_a_date_is_not_taken_for_three_points():
    assert lines("Accounts\t80\t", "Orders\t01/02/2027\t")[1].values == {}


def test_single_estimates_do_not_drop_the_ends_in_silence():
    new = read_new_projects(Pasted("Item\tSize\nA\t80\nB\t300 / 420 / 600"), PAST)
    assert "300 / 420 / 600" in str(new.notices[0].text)
