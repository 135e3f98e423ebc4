"""A plan's spreadsheet takes low / likely / high wherever its table does."""

import io

import pandas as pd
import pytest

import seedesk
from seedesk.cli.main import main
from seedesk.common.errors import SeedeskError
from seedesk.importing.sources import Pasted
from seedesk.plans.reading import read_lines
from tests.bidding import OWN, dated_projects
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


def test_many_estimates_at_once_read_them_as_a_plan_does(tmp_path, capsys):
    dated_projects(30).to_csv(past := tmp_path / "past.csv", index=False)
    new = pd.DataFrame({"Item": [*"AB"], "Size": 100, OWN.name: ["900", "600 / 900 / 2000"]})
    new.to_csv(sheet := tmp_path / "new.csv", index=False)
    model = seedesk.train(seedesk.read_history(past))
    result, planned = model.estimate(sheet), model.bid(sheet, one_project=False).lines
    expected = planned[["median", "low", "high"]].to_numpy()
    assert result.to_frame().to_numpy() == pytest.approx(expected) and expected[1, 2] > expected[0, 2]
    assert result.table(0.8)[OWN.name].tolist() == new[OWN.name].tolist()
    assert main(["estimate", str(past), str(sheet)]) == 0
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert printed[["estimate", "low", "high"]].to_numpy() == pytest.approx(expected)
