"""The firm's own record says better or worse only where the evidence allows."""

import numpy as np
import pandas as pd
import pytest

from seedesk.evaluation.own_record import OwnRecord
from seedesk.history.columns import Column, Items, Kind, Role
from seedesk.history.history import History

COLUMNS = [
    Column("Customer", Kind.TEXT, Role.IGNORED),
    Column("Project type", Kind.CATEGORICAL, Role.DRIVER, ["App", "Web"]),
    Column("Epic", Kind.CATEGORICAL, Role.GROUP),
    Column("End", Kind.DATE, Role.DATE),
    Column("Guess", Kind.NUMERIC, Role.OWN_ESTIMATE),
    Column("Effort", Kind.NUMERIC, Role.EFFORT),
]


def record(errors, items=Items.PROJECTS):
    count = len(errors)
    table = pd.DataFrame(
        {
            "Customer": np.resize(["Acme", "Birch", "ACME "], count),
            "Project type": np.resize(["App", "Web"], count),
            "Epic": (np.arange(count) // 20).astype(str),
            "End": pd.date_range("2020-01-01", "2023-12-31", periods=count),
            "Guess": 100.0,
            "Effort": 100 * np.exp(errors),
        }
    )
    return OwnRecord(History(table, COLUMNS, "hours", items=items), ())


def test_the_figures_of_each_year_and_client():
    own = record(np.log([2, 2, 1.25, 1.25, 1, 1, 0.5, 0.5]))
    years = own.by("year")
    assert years.index.tolist() == [2020, 2021, 2022, 2023]
    assert years.typical_miss.tolist() == pytest.approx([0.5, 0.2, 0, 1])
    assert years.took.tolist() == pytest.approx([2, 1.25, 1, 0.5])
    assert own.by("client").estimates.to_dict() == {"Acme": 5, "Birch": 3}
    assert own.ways == ["year", "client", "Project type"]


def test_a_real_change_is_found_and_a_few_projects_prove_nothing():
    errors = np.random.default_rng(0).normal(0, np.geomspace(0.8, 0.1, 60))
    assert (record(errors).trend().verdict, record(errors[::-1]).trend().verdict) == ("better", "worse")
    assert record(np.geomspace(1, 0.01, 7)).trend().verdict == "unclear"
    by_type = record(np.random.default_rng(0).normal(0, np.resize([0.1, 0.6], 60))).by("type")
    assert by_type.verdict.to_dict() == {"App": "better", "Web": "worse"}


@pytest.mark.parametrize("items", Items)
def test_luck_is_seldom_called_a_change(items):
    rng, said = np.random.default_rng(1), []
    for _ in range(100):
        shared = rng.normal(0, 0.5, 15).repeat(20) if items == Items.TASKS else np.zeros(30)
        own = record(shared + rng.normal(0, 0.3, len(shared)), items)
        said.append((own.trend().verdict != "unclear", (own.by("year").verdict != "unclear").any()))
    assert np.mean(said, axis=0).max() <= 0.09
