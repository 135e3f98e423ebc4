"""A batch of estimates as a table, the same for the command line and the window."""

import numpy as np
import pandas as pd

from seedesk.history.notices import Notice
from seedesk.models.levels import too_short, too_unlike
from seedesk.models.result import Result


def estimates_table(result: Result, level: float) -> pd.DataFrame:
    """The new rows as given, then `estimate`, `low` and `high`."""
    low, high = result.interval(level)
    answers = {"estimate": result.median, "low": low, "high": high}
    given = result.projects.given.reset_index(drop=True)
    # A column of the user's own that is called Estimate must neither be lost nor mistaken for ours.
    given = given.rename(columns=lambda name: f"{name} (given)" if str(name).casefold() in answers else name)
    return given.assign(**answers)


def row_notices(result: Result, level: float) -> list[list[Notice]]:
    """For each project: its cautions, and whether it is too unlike the history for a bounded range."""
    unbounded = np.isinf(result.interval(level)[1]) & result.model.supports(level)
    return [
        [*cautions, *[too_unlike(level)] * int(unlike)]
        for cautions, unlike in zip(result.cautions, unbounded, strict=True)
    ]


def batch_notices(result: Result, level: float) -> list[Notice]:
    """What holds for all of the projects."""
    short = [] if result.model.supports(level) else [too_short(result.model, level)]
    return [*short, *result.model.notices, *result.projects.notices]
