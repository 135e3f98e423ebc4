"""A figure that the user gave, or has seen on another face, reads the same."""

import pandas as pd
import pytest

import seedesk
from seedesk.estimates.cross_check import cross_check
from seedesk.plans.plan import Plan
from seedesk.wording.bids import parts_table
from seedesk.wording.evidence import cross_check_table
from seedesk.wording.progress import findings
from tests.bidding import estimated, sized
from tests.histories import history


@pytest.fixture(scope="module")
def model():
    return seedesk.train(history(30))


def test_an_own_figure_keeps_its_digits_in_the_cross_check(model):
    estimate = estimated(model)
    assert cross_check_table(cross_check(model, estimate, [], 2340), estimate).texts[-1][1] == "2,340"


def test_shares_keep_their_tenths(model):
    estimate = estimated(model, Plan("", [sized(100)], phases={"A": 12.9, "B": 45.4, "C": 41.7}))
    shares = [row[1] for row in parts_table(estimate, estimate.phases, "phases").texts]
    assert shares == ["12.9%", "45.4%", "41.7%"]


def test_a_job_with_every_line_finished_has_no_ranges_or_chances():
    project = seedesk.new_project()
    lines = pd.DataFrame({"Name": ["A"], "Own estimate": [400]})
    project.issue("Job", lines, rate=50, price=40_000, start="2022-01-03", people=2)
    done = pd.DataFrame({"Name": ["A"], "Spent": [2003], "Finished": ["yes"]})
    progress = project.update("Job", done, day="2022-05-06")
    text = " ".join(findings(progress.job, progress.standing))
    assert "100,150" in text and "over the" in text and text.count("2022") == 1
    assert not any(word in text for word in ("range", "Chance", "(P50)", " to "))
