"""What people estimate with today, as rivals in the benchmark of use in time order.

Each peer takes the past and the new rows as `Work`, and gives P50, P10 and P90: (3, rows) for single rows,
(3,) for their total. Each comes in a second form that sees only the newest rows.
"""

from dataclasses import dataclass

import numpy as np
from scipy import stats
from sklearn.ensemble import HistGradientBoostingRegressor

PERCENTS = np.array([50, 10, 90])
_DRAWS = 2000
_FEWEST_ALIKE = 3
_MOST_LEVELS = 250


@dataclass(frozen=True)
class Work:
    """Rows in the order in which they were finished."""

    effort: np.ndarray
    measure: np.ndarray
    """The own estimate, or the size in a stream without own estimates. NaN for a gap."""
    categories: np.ndarray
    """(rows, columns) codes from 0, the commonest first."""
    group: np.ndarray

    def __getitem__(self, rows):
        return Work(self.effort[rows], self.measure[rows], self.categories[rows], self.group[rows])

    def __len__(self):
        return len(self.effort)


def _like_with_like(past, new):
    """Rows with a measure are scaled from past rows with one. The others count as one unit each.

    Gives which new rows are meant, their units, and the past efforts and units to scale them from.
    """
    scaled = ~np.isnan(new.measure) & (np.isfinite(past.measure).sum() >= _FEWEST_ALIKE)
    measured = past[np.isfinite(past.measure)]
    unmeasured = past[np.isnan(past.measure)] if len(past) - len(measured) >= _FEWEST_ALIKE else past
    if scaled.any():
        yield scaled, new.measure[scaled], measured.effort, measured.measure
    if not scaled.all():
        yield ~scaled, np.ones((~scaled).sum()), unmeasured.effort, np.ones(len(unmeasured))


def ratio_percentiles(past, new):
    """Evidence-based scheduling: the percentiles of past actual ÷ measure."""
    answer = np.empty((3, len(new)))
    for rows, units, efforts, past_units in _like_with_like(past, new):
        answer[:, rows] = np.outer(np.exp(np.percentile(np.log(efforts / past_units), PERCENTS)), units)
    return answer


def power_law(past, new):
    """A spreadsheet's trend line on logarithms, with Student's prediction interval."""
    answer = np.empty((3, len(new)))
    for rows, units, efforts, past_units in _like_with_like(past, new):
        design, at = (np.vander(np.log(each), 2) for each in (past_units, units))
        solver = np.linalg.pinv(design)
        line, freedom = solver @ np.log(efforts), len(efforts) - np.linalg.matrix_rank(design)
        variance = np.sum((np.log(efforts) - design @ line) ** 2) / freedom
        spread = np.sqrt(variance * (1 + ((at @ solver) ** 2).sum(axis=1)))
        answer[:, rows] = np.exp(at @ line + np.outer(stats.t.ppf(PERCENTS / 100, freedom), spread))
    return answer


def boosted_trees(past, new):
    """scikit-learn's quantile boosting of log(actual ÷ measure) on the measure, categories and time."""

    def inputs(work, times):
        return np.column_stack([work.categories.clip(max=_MOST_LEVELS), np.log(work.measure), times])

    def units(work):
        return np.nan_to_num(work.measure, nan=1.0)

    known, asked = inputs(past, np.arange(len(past))), inputs(new, np.full(len(new), len(past)))
    logs = [
        HistGradientBoostingRegressor(
            loss="quantile",
            quantile=percent / 100,
            max_iter=60,
            max_depth=4,
            early_stopping=False,
            categorical_features=list(range(past.categories.shape[1])),
        )
        .fit(known, np.log(past.effort / units(past)))
        .predict(asked)
        for percent in PERCENTS
    ]
    low, median, high = np.sort(logs, axis=0)
    return np.exp([median, low, high]) * units(new)


def _resampled_total(past, new, total):
    rng, totals = np.random.default_rng(1), np.zeros(_DRAWS)
    for _, units, efforts, past_units in _like_with_like(past, new):
        drawn = rng.integers(len(efforts), size=(len(units), _DRAWS))
        totals += total(units, efforts[drawn], past_units[drawn])
    return np.percentile(totals, PERCENTS)


def monte_carlo(past, new):
    """A Monte Carlo sheet: each row takes the actual ÷ measure of a random past row."""
    return _resampled_total(past, new, lambda units, efforts, past_units: units @ (efforts / past_units))


def earned_value(past, new):
    """The cost performance index, total actual ÷ total measure, with a bootstrap for its range."""
    return _resampled_total(
        past, new, lambda units, efforts, past_units: units.sum() * efforts.sum(0) / past_units.sum(0)
    )


def with_newest(peers, rows):
    """The peers, and each again on the newest rows alone."""
    newest = {
        f"{name}, newest {rows}": lambda past, new, peer=peer: peer(past[-rows:], new)
        for name, peer in peers.items()
    }
    return peers | newest


def with_own_group(peers):
    """The peers, and each again on the finished rows of the new rows' group alone."""
    within = {
        f"{name}, this group": lambda past, new, peer=peer: peer(past[past.group == new.group[0]], new)
        for name, peer in peers.items()
    }
    return peers | within


FOR_ROWS = {"past ratios": ratio_percentiles, "trend line": power_law}
FOR_TOTALS = {"Monte Carlo": monte_carlo, "earned value": earned_value}
