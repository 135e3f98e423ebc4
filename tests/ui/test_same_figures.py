"""The window, the commands, Python, an issued revision and each document give the same figures."""

import io
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader

import seedesk
from seedesk.cli.main import main
from seedesk.learners.registry import METHOD_NAMES
from seedesk.models.choice import ModelChoice
from seedesk.plans.costing import Costing
from seedesk.plans.items import items_of
from seedesk.plans.plan import Plan
from seedesk.project.project_file import save_project
from seedesk.ui.self_test.driving import dialog_of, named, press, type_into
from tests.histories import history, projects


def numbers_in(text):
    return [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def shows(text, *figures):
    """Each figure stands in the text, to two digits or better."""
    return all(any(abs(number - each) <= 0.026 * each for number in numbers_in(text)) for each in figures)


@pytest.mark.parametrize("seed", range(8))
def test_every_face_gives_the_same_figures(window, opened, settle, tmp_path, capsys, seed):
    rng = np.random.default_rng(seed)
    past, method = history(int(rng.integers(12, 50)), seed), METHOD_NAMES[seed % len(METHOD_NAMES)]
    level, rate, count = float(rng.choice([0.7, 0.8, 0.9])), float(rng.integers(40, 150)), (1, 4)[seed % 2]
    new = projects(count, seed + 100).drop(columns="Effort")
    new["Platform"] = new.Platform.where(rng.random(count) < 0.6)
    new.to_csv(tmp_path / "new.csv", index=False)

    result = seedesk.train(past, method).estimate(new)
    total = result.total()
    median, (low, high), p80 = total.median, total.interval(level), total.percentile(80)
    exactly = pytest.approx([median, low, high], rel=1e-9)

    items = items_of(new.Project, new, past)
    work = {"item": items[0]} if count == 1 else {"plan": Plan("", items, one_project=False)}
    choices = {"model": ModelChoice(method), "confidence": level, "costing": Costing(rate)}
    page = opened(past, "Estimate" if count == 1 else "Plan", **work, **choices)
    assert [page.estimate.effort.median, *page.estimate.ends] == exactly
    assert shows(f"{page.card.median.whole} {page.card.range.whole}", median, low, high)
    assert numbers_in(page.card.summary.whole)[0] == pytest.approx(rate * median, rel=0.005)
    press(page, "Issue…")
    type_into(named(dialog_of(window), "Name"), "Bid")
    press(dialog_of(window), "Issue")
    settle()
    save_project(window.session.project, firm := tmp_path / "firm.seedesk")

    (issued,) = seedesk.open_project(firm).saved.itertuples()
    assert [issued.median, issued.low, issued.high] == exactly
    assert (issued.p80, issued.cost) == pytest.approx((p80, rate * median), rel=1e-9)

    capsys.readouterr()
    assert main(["estimate", str(firm), str(tmp_path / "new.csv")]) == 0
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out))[["estimate", "low", "high"]].to_numpy()
    assert printed == pytest.approx(np.column_stack([result.median, *result.interval(level)]), rel=1e-9)
    assert printed == pytest.approx(np.array([[line.median, *line.ends] for line in page.estimate.lines]))

    sentence = page.card.range.whole.partition(": ")[2].removesuffix(".")
    for subject in (str(tmp_path / "new.csv"), "--issued=Bid"):
        for reader, ending in (
            ("client", "pdf"),
            ("client", "html"),
            ("client", "xlsx"),
            ("internal", "xlsx"),
        ):
            out = tmp_path / f"{reader}.{ending}"
            assert main(["report", str(firm), subject, "--for", reader, "-o", str(out)]) == 0
        assert sentence in " ".join(PdfReader(tmp_path / "client.pdf").pages[0].extract_text().split())
        assert sentence in (tmp_path / "client.html").read_text(encoding="utf-8")
        summary = {row[0]: row[1] for row in openpyxl.load_workbook(tmp_path / "client.xlsx").active.values}
        assert summary["Estimated effort"] == pytest.approx(median, rel=1e-9)
        budgets = {
            row[0]: row for row in openpyxl.load_workbook(tmp_path / "internal.xlsx")["Summary"].values
        }
        ends = (budgets[f"P{50 + side * 50 * level:g}"][1] for side in (-1, 1))
        assert [budgets["P50 (median)"][1], *ends] == exactly
        assert budgets["P80"][4] == pytest.approx(rate * p80, rel=1e-9)
