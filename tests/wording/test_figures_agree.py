"""A figure reads the same wherever it stands, and the figures of one table add up."""

import re
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from seedesk.api.projects import OpenedProject
from seedesk.common.messages import say
from seedesk.estimates.changes import change_between
from seedesk.estimates.issued import with_issued
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing
from seedesk.project.project import Project
from seedesk.wording.bids import bridge_table, parts_table
from seedesk.wording.changes import causes_sentence, causes_table, lines_table
from seedesk.wording.display import Display
from seedesk.wording.revisions import figure_words
from tests.bidding import estimated, sized
from tests.histories import history


@pytest.fixture(scope="module")
def model():
    return Model(history(30), ModelChoice())


def read(text):
    return float(text.replace(",", "") or 0)


def bid(model, sizes, seed):
    lines = [sized(size, f"Part {i}") for i, size in enumerate(sizes)]
    lines += [replace(sized(60, "Risk"), chance=0.3), Item("Course", effort=(333, 333, 333))][: seed % 3]
    pricing = Pricing(margin=0.3) if seed % 2 else Pricing()
    plan = Plan("Bid", lines, one_project=seed < 6, pricing=pricing, phases={"A": 1, "B": 1, "C": 1})
    return estimated(model, plan, costing=Costing(rate=83, show="days" if seed % 4 == 3 else ""))


@pytest.mark.parametrize("seed", range(12))
def test_the_bid_is_the_p80_of_every_other_place(model, seed):
    estimate = bid(model, np.random.default_rng(seed).uniform(30, 300, 3), seed)
    p80 = Display.of(estimate).effort(estimate.effort.percentile(80)).text
    *steps, whole = (row[1] for row in bridge_table(estimate).texts[:4])
    assert whole == p80 and sum(map(read, steps)) == pytest.approx(read(p80)) and min(map(read, steps)) >= 0
    phases = parts_table(estimate, estimate.phases, "phases").texts
    assert sum(read(row[2]) for row in phases) == pytest.approx(read(p80))
    assert sum(read(row[1].rstrip("%")) for row in phases) == pytest.approx(100)


@pytest.mark.parametrize("seed", range(12))
def test_the_changes_add_up_to_the_totals_on_show(model, seed):
    sizes = np.random.default_rng(seed).uniform(30, 300, 4)
    old, new = bid(model, sizes[:3], seed), bid(model, [sizes[3], *sizes[1:3]], seed + 12 * (seed > 8))
    change, display = change_between(model, old, 1, new), Display.of(new)
    *rows, total = lines_table(change, display).texts
    assert total[2:4] == [display.effort(each.effort.median).text for each in (old, new)]
    assert rows[0][3] == display.effort(new.lines[0].median).text
    for j in (4, 5, 6, 7):
        assert sum(read(row[j]) for row in rows) == pytest.approx(read(total[j]))
    for row, j in ((rows[0], 2), (total, 2), *((row, 5) for row in (*rows, total))):
        assert read(row[j + 1]) - read(row[j]) == pytest.approx(read(row[j + 2]))
    assert all(row[1] for row in rows if read(row[4])), "a difference has no word on why"
    *causes, in_all = causes_table(change, display).texts
    assert in_all[1:] == [total[4], total[7]]
    assert sum(read(row[1]) for row in causes) == pytest.approx(read(in_all[1]))
    assert not read(total[4]) or total[4] in causes_sentence(change, display)


@pytest.mark.parametrize(("hours", "words"), [(5000, "667 days"), (1500, "200 days"), (93.75, "12.5 days")])
def test_an_override_in_another_unit_has_no_endless_decimals(model, hours, words):
    estimate = estimated(model, costing=Costing(hours_per_day=7.5, show="days"))
    (job,) = with_issued((), estimate, "Job", date(2022, 1, 3), override=hours, reason="Why")
    assert figure_words(job.latest) == words


def test_no_number_in_a_notice_has_endless_decimals():
    assert "of 0.0167 is" in say("estimates.outside", column="Estimate", value=1 / 60, low=0.25, high=40)
    assert "of 0.0167 was" in say("estimates.stale", own=0.016667, changed=["Size"], rescaled=0.02)
    assert "of 1,234.5 was" in say("estimates.stale", own=1234.5, changed=["Size"], rescaled=2000)


@pytest.mark.parametrize("spent", [333, 777, 1111])
def test_what_is_spent_and_what_is_left_make_the_final_effort_on_show(spent):
    project = OpenedProject(Project(history(30), plan=Plan("Job", [sized(300)])))
    project.issue("Job")
    final, rest = repr(project.update("Job", spent)).splitlines()[:2]
    median, _, low, high = map(read, re.findall(r"\d[\d,]*", final))
    assert [*map(read, re.findall(r"\d[\d,]*", rest))] == [spent, median - spent, low - spent, high - spent]
