"""Filtering and sorting the rows of a history. It runs in a job, since a long history takes a while."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from seedesk.common.progress import Progress
from seedesk.common.region import region
from seedesk.history.columns import Column, Kind
from seedesk.history.drivers import Floats, Integers, level_codes

_ROWS_AT_ONCE = 5000
"""pandas holds Python's lock for a whole call, and the window waits for it."""
_SORTED_CHARACTERS = 60


def arranged(
    cells: Sequence[tuple[Column, np.ndarray]], wanted: str, by: str, rising: bool, progress: Progress
) -> Integers:
    """The positions of the rows that hold the text `wanted`, sorted by the column `by`. Gaps come last."""
    rows = len(cells[0][1])
    found = np.ones(rows, dtype=bool)
    for start in range(0, rows if wanted else 0, _ROWS_AT_ONCE):
        progress(start / rows)
        part = slice(start, start + _ROWS_AT_ONCE)
        found[part] = np.any([_matching(values[part], column, wanted) for column, values in cells], axis=0)
    order = np.flatnonzero(found)
    for column, values in cells:
        if column.name == by:
            ranks = _ranks(values[order], column)
            order = order[np.argsort(ranks if rising else -ranks, kind="stable")]
    return order


def _matching(values: np.ndarray, column: Column, wanted: str) -> np.ndarray:
    if column.kind in (Kind.NUMERIC, Kind.DATE) and wanted.strip("0123456789.,'-/: "):
        return np.zeros(len(values), dtype=bool)
    codes, distinct = pd.factorize(values)
    if column.kind == Kind.NUMERIC:
        digits = wanted.replace(region().group, "").replace(region().decimal, ".")
        found = [digits in f"{value:.10g}" for value in distinct.tolist()]
    elif column.kind == Kind.DATE:
        found = [wanted in day for day in pd.DatetimeIndex(distinct).strftime(region().date_pattern)]
    else:
        found = [wanted in value.casefold() for value in distinct]
    return np.array([*found, False])[codes]


def _ranks(values: np.ndarray, column: Column) -> Floats:
    """NaN for a gap."""
    known, ranks = pd.notna(values), np.full(len(values), np.nan)
    keys = values[known]
    if column.kind == Kind.ORDINAL:
        keys = level_codes(pd.Series(keys), column.levels)
    elif column.kind not in (Kind.NUMERIC, Kind.DATE):
        # Numbers are padded, so that 10 follows 9.
        texts = [text.zfill(20) if text.isdecimal() else text.casefold() for text in keys]
        keys = np.array([text[:_SORTED_CHARACTERS] for text in texts])
    ranks[known] = np.unique(keys, return_inverse=True)[1]
    return ranks
