"""The self-test passes on a sound program, fails on a faulty one, and its known answers are right."""

import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtGui import QImage

from seedesk.ui.self_test import sample


def self_test(*words, sabotage=""):
    code = f"import sys\n{sabotage}\nfrom seedesk.cli.main import main\nsys.exit(main())"
    return subprocess.run(
        [sys.executable, "-c", code, "self-test", *words], capture_output=True, encoding="utf-8", timeout=600
    )


def test_it_passes_with_no_network_and_leaves_the_users_settings_alone(tmp_path):
    done = self_test("--screenshot", tmp_path / "window.png")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "no network connection" in done.stdout
    assert QImage(tmp_path / "window.png").width() > 600
    assert not any(os.scandir(os.environ["SEEDESK_HOME"]))


BEFORE_IMPORTING = """
from seedesk.ui.imports import Imports
usual = Imports.import_from
Imports.import_from = lambda *given: (usual(*given), {})
"""


@pytest.mark.parametrize(
    ("sabotage", "said"),
    [
        ("import socket" + BEFORE_IMPORTING.format("socket.socket().close()"), "the network was used"),
        (BEFORE_IMPORTING.format("1 / 0"), "ZeroDivisionError"),
        (
            "from seedesk.learners.features import Features as F; usual = F.__call__\n"
            "F.__call__ = lambda *given: usual(*given) * 1.01",
            "kernel-ridge: (",
        ),
    ],
    ids=["a socket", "an error inside Qt's loop", "a slightly wrong number"],
)
def test_it_fails_on(sabotage, said):
    done = self_test(sabotage=sabotage)
    assert done.returncode == 1
    assert "FAILED" in done.stdout
    assert said in done.stderr


def features_and_log_efforts():
    """The last row of the features is the new project."""
    rows = [project[1:4] for project in sample.projects()] + [tuple(sample.NEW_PROJECT.values())]
    levels = ["Low", "Medium", "High"]
    x = np.array([[np.log(s), levels.index(c), p == "Web", p == "Mobile"] for s, c, p in rows])
    return (x - x[:-1].min(axis=0)) / np.ptp(x[:-1], axis=0), np.log([row[-1] for row in sample.projects()])


def test_the_known_linear_answer_is_that_of_least_squares():
    x, y = features_and_log_efforts()
    weights = np.linalg.lstsq(x[:-1], y)[0]
    assert np.exp(x[-1] @ weights) == pytest.approx(sample.KNOWN_MEDIANS["linear"], rel=1e-6)


def test_the_known_kernel_ridge_answers_are_those_of_refitting():
    x, y = features_and_log_efforts()
    gamma, ridge = (float(sample.KERNEL_RIDGE_SETTINGS[name]) for name in ("gamma", "ridge"))
    kernel = np.exp(-((x[:, None] - x) ** 2).sum(axis=2) / (2 * gamma**2))
    ridged = kernel + ridge * np.eye(len(x))
    median = np.exp(kernel[-1, :-1] @ np.linalg.solve(ridged[:-1, :-1], y))
    assert median == pytest.approx(sample.KNOWN_MEDIANS["kernel-ridge"], rel=1e-6)

    def conforms(effort):
        efforts = np.append(y, np.log(effort))
        misses = np.abs(efforts - kernel @ np.linalg.solve(ridged, efforts))
        return (misses >= misses[-1]).mean() > 0.2

    low, high = sample.KNOWN_KERNEL_RIDGE_RANGE
    efforts = [end * (1 + nudge) for end in (low, high) for nudge in (-1e-6, 1e-6)]
    assert list(map(conforms, efforts)) == [False, True, True, False]
