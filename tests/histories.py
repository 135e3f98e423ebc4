"""Generated histories for tests, built without the importer."""

import numpy as np
import pandas as pd

from seedesk.history.columns import Column, Kind, Role
from seedesk.history.history import History

LEVELS = ["low", "nominal", "high"]
PLATFORMS = ["Desktop", "Mobile", "Web"]
COLUMNS = [
    Column("Project", Kind.TEXT, Role.NAME),
    Column("Size", Kind.NUMERIC, Role.DRIVER),
    Column("Complexity", Kind.ORDINAL, Role.DRIVER, LEVELS),
    Column("Platform", Kind.CATEGORICAL, Role.DRIVER, PLATFORMS),
    Column("Effort", Kind.NUMERIC, Role.EFFORT),
]


def projects(count, seed=0, noise=0.3):
    """Independent projects with one driver of each kind."""
    rng = np.random.default_rng(seed)
    size = np.exp(rng.normal(5.5, 0.8, count)).round(1)
    complexity, platform = rng.integers(0, 3, (2, count))
    effort = 12 * size**0.95 * np.exp(0.2 * complexity + 0.15 * platform + rng.normal(0, noise, count))
    return pd.DataFrame(
        {
            "Project": [f"P{seed}-{i}" for i in range(count)],
            "Size": size,
            "Complexity": np.array(LEVELS)[complexity],
            "Platform": np.array(PLATFORMS)[platform],
            "Effort": effort.round(1),
        }
    )


def history_of(table, columns=COLUMNS):
    return History(table.set_axis(np.arange(len(table)) + 2), list(columns), "hours")


def history(count=30, seed=0, noise=0.3):
    return history_of(projects(count, seed, noise))
