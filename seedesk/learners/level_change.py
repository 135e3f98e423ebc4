"""Whether the level of effort has moved over time: a Bayesian change-point model of a model's errors.

The dated history is cut into periods, short near the present and long in the distant past. The level is the
hidden state of a Markov chain on a grid: at each cut it stays, or with a small chance jumps by a normal step.
Errors are Laplace around it, so one wild effort counts for little. The forward-backward algorithm gives each
period's level, averaged over every number and place of changes.
"""

from dataclasses import dataclass

import numpy as np

from seedesk.history.drivers import Floats, Integers

_EXPECTED_CHANGES = 0.6
"""In a whole history, before seeing it. Fewer are expected in one of under 40 rows."""
_JUMP_SD = 0.4
_CUTS_PER_DOUBLING = 6
"""At least this many cuts each time the age of a row doubles."""
_SHORTEST_PERIOD = 5
"""No change is looked for among fewer of the newest or the oldest rows than this, nor than ⅔·√n."""
_IGNORED, _FOLLOWED = np.log(1.5), np.log(3)
"""Log Bayes factors for a change. Below the first it is ignored, and from the second it counts in full."""
_WORTH_TELLING = np.log(1.1)
_GRID = np.linspace(-1, 1, 121)
_LAGS = 10
_CAUTION = 1.5
"""The level is less sure than its posterior says: errors are seldom Laplace, and it was fitted to them."""


@dataclass(frozen=True)
class LevelChange:
    """How the level of effort, for the same drivers, has moved. Times are those of `Sample.times`."""

    cuts: Floats
    """(k,) the time at which each period but the first begins."""
    to_today: Floats
    """(k + 1,) today's level minus each period's, in log effort. All zero where nothing is followed."""
    sd: float = 0.0
    """The uncertainty that changes add to today's level, in log effort. All new projects share it."""
    since: float | None = None
    """When the latest change of 10% or more began, or the one that the user named. None if there is none."""
    factor: float = 1.0
    """Effort since then ÷ effort before."""
    chance: float = 0.0
    """That the level did move then."""
    projects_since: int = 0
    named: bool = False
    """Whether this is the change that the user named."""

    @property
    def found(self) -> bool:
        return self.since is not None

    @property
    def followed(self) -> bool:
        """Whether estimates or ranges differ from those of a history with no dates."""
        return bool(self.to_today.any() or self.sd)

    def offsets(self, times: Floats) -> Floats:
        """What to add to the log effort of projects of these times to bring it to today's level."""
        offsets, undated = self.to_today[np.searchsorted(self.cuts, times, side="right")], np.isnan(times)
        return np.where(undated, offsets[~undated].mean() if not undated.all() else 0.0, offsets)


STEADY = LevelChange(np.zeros(0), np.zeros(1))


def find_level_change(errors: Floats, times: Floats, known: float | None = None) -> LevelChange:
    """From held-out errors in log effort and their times. `known` is when the user says that it changed."""
    dated = by_time(times)
    errors, times = errors[dated], times[dated]
    prior = _chances_of_a_jump(times)
    known_at = 0 if known is None else int(np.searchsorted(times, known))
    if known_at:
        prior[known_at] = 1
    starts = np.flatnonzero(prior)
    if not len(starts):
        return STEADY

    chain = _Chain(errors - np.median(errors), starts, prior[starts])
    strength = 1.0 if known_at else float(np.clip((chain.evidence - _IGNORED) / (_FOLLOWED - _IGNORED), 0, 1))
    to_today = strength * (chain.levels[-1] - chain.levels)
    cuts, sd = (
        np.append(times, np.inf)[starts],
        strength * chain.added_sd * (1 if known_at == len(times) else _CAUTION),
    )
    if known_at and known is not None:
        at, since, chance = known_at, known, 1.0
    elif (latest := _latest_change(to_today)) is not None:
        at, since, chance = starts[latest], cuts[latest], chain.chance_of_a_jump_from(max(latest - 3, 0))
    else:
        return LevelChange(cuts, to_today, sd)
    after = len(times) - at
    before = to_today[np.searchsorted(starts, np.arange(max(at - 3 * max(after, 1), 0), at), side="right")]
    move = float(np.median(before))
    if not known_at and abs(move) < _WORTH_TELLING:
        return LevelChange(cuts, to_today, sd)
    return LevelChange(
        cuts, to_today, sd, float(since), float(np.exp(move)), chance, int(after), bool(known_at)
    )


def by_time(times: Floats) -> Integers:
    """The dated rows. Those of one date are shuffled: sorted by effort, their errors would look alike."""
    dated = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(times)))
    return dated[np.argsort(times[dated], kind="stable")]


class _Chain:
    """The posterior of the level in each period. Period i + 1 begins at row `starts[i]`."""

    def __init__(self, errors: Floats, starts: Integers, jumps: Floats) -> None:
        periods = np.searchsorted(starts, np.arange(len(errors)), side="right")
        sizes = np.bincount(periods, minlength=len(starts) + 1)
        scale = max(np.abs(errors).mean(), 0.02)
        # The grid reaches every period's level, and a whole jump where the last has no project yet.
        means = np.bincount(periods, errors, len(sizes)) / np.maximum(sizes, _SHORTEST_PERIOD)
        grid = _GRID * (np.abs(means).max() + scale + 3 * _JUMP_SD * (sizes[-1] < _SHORTEST_PERIOD))

        misfit = np.zeros((len(sizes), len(grid)))
        misfit[sizes > 0] = np.add.reduceat(np.abs(errors[:, None] - grid), np.append(0, starts)[sizes > 0])
        misfit /= scale * _rows_per_independent_row(errors / scale, periods)
        self._likelihood = np.exp(np.maximum(misfit.min(axis=1, keepdims=True) - misfit, -200))
        # The constant lets a jump be of any size, as when efforts come to be booked in another unit.
        steps = np.exp(-(((grid[:, None] - grid) / _JUMP_SD) ** 2) / 2) + 1e-3
        steps *= (grid[1] - grid[0]) / (_JUMP_SD * np.sqrt(2 * np.pi))
        self._stays = np.log(np.maximum(1 - jumps, 1e-300))

        self._forward, backward = np.ones((2, len(sizes), len(grid)))
        self._log_totals = np.zeros(len(sizes))
        belief = np.ones(len(grid))
        for i, likelihood in enumerate(self._likelihood):
            if i:
                belief = (1 - jumps[i - 1]) * belief + jumps[i - 1] * (belief @ steps)
            belief = belief * likelihood
            total = belief.sum()
            self._forward[i] = belief = belief / total
            self._log_totals[i] = np.log(total)
        for i in reversed(range(len(jumps))):
            later = backward[i + 1] * self._likelihood[i + 1]
            later = (1 - jumps[i]) * later + jumps[i] * (steps @ later)
            backward[i] = later / later.sum()
        posterior = self._forward * backward
        posterior /= posterior.sum(axis=1, keepdims=True)

        self.levels = posterior @ grid
        steady = np.exp(misfit.sum(axis=0).min() - misfit.sum(axis=0))
        self.added_sd = float(np.sqrt(max(_variance(grid, posterior[-1]) - _variance(grid, steady), 0)))
        changed, expected = np.clip(
            [self.chance_of_a_jump_from(0), -np.expm1(self._stays.sum())], 1e-12, 1 - 1e-12
        )
        self.evidence = np.log(changed / (1 - changed)) - np.log(expected / (1 - expected))
        """The log Bayes factor for one change or more against none."""

    def chance_of_a_jump_from(self, cut: int) -> float:
        logs = np.log(self._forward[cut] + 1e-300) + np.log(self._likelihood[cut + 1 :]).sum(axis=0)
        none = np.logaddexp.reduce(logs) + self._stays[cut:].sum() - self._log_totals[cut + 1 :].sum()
        return float(-np.expm1(min(none, 0)))


def _chances_of_a_jump(times: Floats) -> Floats:
    """(n + 1,) the prior chance of a change just before each row. It falls in step with the row's age."""
    n = len(times)
    shortest = max(_SHORTEST_PERIOD, 2 / 3 * np.sqrt(n))
    possible = np.flatnonzero(np.diff(times) > 0) + 1
    possible = possible[(possible >= shortest) & (possible <= n - shortest)]
    if not len(possible):
        return np.zeros(n + 1)
    rows = np.arange(int(np.ceil(shortest)), int(n - shortest) + 1)
    ages = n - rows
    # Cuts lie on multiples of a power of two, so that they stay where they are as the history grows.
    steps = 2 ** np.floor(np.log2(np.maximum(ages / _CUTS_PER_DOUBLING, 1)))
    nearest = possible[np.searchsorted((possible[1:] + possible[:-1]) / 2, np.round(rows / steps) * steps)]
    shares = np.bincount(nearest, 1 / ages, n + 1) / (1 / ages).sum()
    return -np.expm1(-_EXPECTED_CHANGES * min(n / 40, 1) * shares)


def _rows_per_independent_row(errors: Floats, periods: Integers) -> float:
    """The variance inflation from autocorrelation. A run of like tasks is no change of level."""
    tamed = np.tanh(errors)
    tamed -= (np.bincount(periods, tamed) / np.bincount(periods).clip(1))[periods]
    shared = sum(tamed[lag:] @ tamed[:-lag] for lag in range(1, _LAGS + 1))
    return max(1 + 2 * shared / (tamed @ tamed + 1e-12), 1.0)


def _latest_change(to_today: Floats) -> int | None:
    """The cut with the largest step near the last period whose level differs from today's by 10%."""
    apart = np.flatnonzero(np.abs(to_today) >= _WORTH_TELLING)
    if not len(apart):
        return None
    first = max(apart[-1] - 2 * _CUTS_PER_DOUBLING, 0)
    return int(first + np.argmax(-np.sign(to_today[apart[-1]]) * np.diff(to_today)[first:]))


def _variance(grid: Floats, weights: Floats) -> float:
    return float(np.average((grid - np.average(grid, weights=weights)) ** 2, weights=weights))
