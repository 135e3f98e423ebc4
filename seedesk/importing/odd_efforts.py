"""Efforts so far from what the other projects suggest that they look like a typo or another unit."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import Floats, Integers

_ODD_FACTOR = 5
"""Below the 7 or 8 between hours and days."""
_FITTED_ROWS, _FITTED_COLUMNS = 2000, 40
_MOST_SET_ASIDE = 5


def odd_log_errors(effort: Floats, drivers: Sequence[Floats], rows: Integers) -> Floats:
    """For each of `rows`, the log error of a fit to the others; 0 unless it is far beyond the rest."""
    if len(rows) < 5:
        return np.zeros(len(rows))
    y, (x, unknown) = np.log(effort[rows]), _terms(drivers, rows)
    sample = slice(None, None, len(y) // _FITTED_ROWS + 1)
    fitted = np.zeros(len(y), dtype=bool)
    fitted[sample] = True
    # One wild effort drags the fit and makes its neighbours look odd, so the worst goes first.
    for _ in range(min(_MOST_SET_ASIDE, len(y) // 4)):
        surprise = _judged(x[sample], y[sample], fitted[sample])[1] * fitted[sample]
        if not surprise.any():
            break
        fitted[sample][surprise.argmax()] = False
    errors, surprise = _judged(x, y, fitted)
    return np.where((surprise > 0) & ~unknown, errors, 0.0)


def _terms(columns: Sequence[Floats], rows: Integers) -> tuple[Floats, NDArray[np.bool_]]:
    """A constant and the centred logarithms, and the rows that lack them all."""
    columns = [column for column in columns[:_FITTED_COLUMNS] if (column > 0).any()]
    x = np.full((1 + len(columns), len(rows)), 100.0)  # so large a constant is hardly shrunk
    unknown = np.full(len(rows), bool(columns))
    for logs, column in zip(x[1:], columns, strict=True):
        np.log(np.maximum(column[rows], column.min(where=column > 0, initial=np.inf) / 2), out=logs)
        gaps = np.isnan(logs)
        logs -= logs.sum(where=~gaps) / max(len(rows) - np.count_nonzero(gaps), 1)
        logs[gaps] = 0
        unknown &= gaps
    return x.T, unknown


def _judged(x: Floats, y: Floats, fitted: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Each row's error under a ridge fit to the other `fitted` rows, and its surprise if it is odd."""
    inverse = np.linalg.inv(x[fitted].T @ x[fitted] + 0.3 * np.eye(x.shape[1]))
    leverage = np.einsum("ij,ij->j", inverse @ x.T, x.T)
    errors = y - x @ (inverse @ (x[fitted].T @ y[fitted]))
    errors = np.where(fitted, errors / np.maximum(1 - leverage, 1e-3), errors)
    surprise = abs(errors) * np.sqrt(np.where(fitted, np.maximum(1 - leverage, 0), 1 / (1 + leverage)))
    usual = 1.48 * np.partition(surprise, len(y) // 2)[len(y) // 2]
    far = (abs(errors) > np.log(_ODD_FACTOR)) & (surprise > (3.5 if len(y) < 200 else 5) * usual)
    return errors, surprise * far
