"""A column's values at a glance."""

import numpy as np
import pandas as pd

from seedesk.common.figures import entered
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind

_BARS = 12
_LONGEST = 24


def sample_values(column: Column, values: pd.Series) -> str:
    known = values.dropna()
    if known.empty:
        return ""
    if column.kind in (Kind.NUMERIC, Kind.DATE):
        ends = (known.min(), known.max())
        low, high = map(region().day if column.kind == Kind.DATE else entered, ends)
        text = low if low == high else say("cells.sample.span", low=low, high=high)
    elif column.kind == Kind.ORDINAL:
        text = _first(column.levels, _BARS, " < ")
    elif column.kind == Kind.CATEGORICAL:
        text = say("cells.sample.levels", levels=list(map(_short, column.levels)))
    else:
        text = _first(known.iloc[:4].tolist(), 3, ", ")
    gaps = len(values) - len(known)
    return say("cells.sample.with-gaps", values=text, count=gaps) if gaps else text


def histogram(column: Column, values: pd.Series) -> list[int]:
    """The heights of a few bars: of levels, or of even steps, on a log scale where the values are wide."""
    known = values.dropna()
    if column.kind == Kind.TEXT or known.empty:
        return []
    if column.levels:
        cells = known.iloc[:5000].str.split(VALUE_SEPARATOR).explode() if column.multi_valued else known
        counts = cells.value_counts()
        counts = counts.reindex(column.levels, fill_value=0) if column.kind == Kind.ORDINAL else counts
        return counts.tolist()[:_BARS]
    numbers = known.to_numpy().astype(float).clip(-1e100, 1e100)
    if numbers.min() > 0 and numbers.max() > 20 * numbers.min():
        numbers = np.log(numbers)
    steps = (numbers - numbers.min()) / (np.ptp(numbers) or 1) * _BARS
    return np.bincount(np.minimum(steps.astype(int), _BARS - 1), minlength=_BARS).tolist()


def _first(values: list[str], most: int, between: str) -> str:
    text = between.join(map(_short, values[:most]))
    return f"{text} …" if len(values) > most else text


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
