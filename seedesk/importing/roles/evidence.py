"""Whether a column earns its place as a driver: whether open work has it, and how much hangs on it."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.messages import Message, message
from seedesk.history.columns import Items, Kind, Role
from seedesk.history.drivers import Floats, Integers
from seedesk.importing.roles.facts import INPUTS, Facts
from seedesk.importing.roles.leaks import SHORT, spread_rows
from seedesk.importing.roles.own_estimate import holds_points, is_estimate_of_effort
from seedesk.text.senses import Sense

LISTED_DRIVERS = ("size", "driver", "person", "client", "activity", "project", "task")
MEASURES = Sense.SIZE | Sense.THING | Sense.RATING
_ROWS = 2000
_FEWEST_OPEN = 3
_BY_CHANCE = 0.01
_CLEAR_F = 7
"""An F ratio that luck gives about once in a hundred times."""
_SLIGHT_MISS = 0.1
"""Where the trusted drivers come this close in log effort, little hangs on any other."""
_LEADS, _ADDS, _DOMINATES = 0.25, 0.1, 0.5
"""Shares of the variance in log effort. See `_bearings`."""


def judge_unproven(facts: Facts, not_begun: NDArray[np.bool_]) -> dict[str, Message]:
    """Leaves out what fails to earn its place. Gives those that would decide, with what hangs on each."""
    inputs, tasks, doubts = facts.among(*INPUTS), facts.items == Items.TASKS, {}
    early = _known_when_open(facts, [*inputs, *facts.free()], not_begun)
    trusted = [name for name in facts.free() if _is_trusted(facts, name)]
    own = facts.with_role(Role.OWN_ESTIMATE) or ""
    for name in facts.free():
        # A backlog often lacks its estimates and points, but a count among tasks must be there.
        counted = tasks and facts.typed[name].kind == Kind.NUMERIC and not _is_planned(facts, name)
        # Where open work has the first estimate and lacks another, that one is made along the way.
        second = is_estimate_of_effort(facts.headings[name]) and early.get(own)
        if early.get(name) is False and (counted or second or name not in trusted):
            facts.judge(name, Role.AFTERWARDS, message("roles.blank-when-open"))
    unknown = [name for name in facts.free() if name not in trusted]
    weighed = _bearings(facts, unknown, [*inputs, *(name for name in trusted if not facts.role(name))])
    for name in unknown:
        # Among tasks, only a status shows that a row without hours has not begun.
        proven = early.get(name) and (not tasks or facts.with_role(Role.STATUS))
        clear, stake = weighed.get(name, (True, None))
        if stake and not proven:
            facts.judge(name, Role.AFTERWARDS, message("roles.assumed"))
            doubts[name] = stake
        elif tasks and not (stake or (clear and facts.typed[name].kind == Kind.CATEGORICAL)):
            facts.judge(name, Role.IGNORED, message("roles.unproven"))
    return doubts


def _is_trusted(facts: Facts, name: str) -> bool:
    """Whether it is shown to be a plan, a rating, a kind of work or a size."""
    said, kind = facts.headings[name], facts.typed[name].kind
    if name not in facts.numbers or kind == Kind.CATEGORICAL:
        measures = kind == Kind.ORDINAL or said.has(Sense.CATEGORY | Sense.SIZE | Sense.PROJECT)
    else:  # among tasks, Lines added is no size that was known beforehand
        plain = not said.other_words and not said.has(Sense.REVISED)
        measures = said.has(MEASURES) and (facts.items == Items.PROJECTS or plain)
    return measures or _is_planned(facts, name)


def _is_planned(facts: Facts, name: str) -> bool:
    judged = facts.headings[name].has(Sense.ESTIMATE | Sense.RATING | Sense.FACTOR)
    return judged or facts.layout.use(name) in LISTED_DRIVERS or holds_points(facts, name)


def _known_when_open(facts: Facts, names: list[str], not_begun: NDArray[np.bool_]) -> dict[str, bool]:
    """True for a column that work not yet begun has as finished work does, and False for one that it lacks.

    A column that could be either, by its values or by chance, has no entry.
    """
    rows, done = (spread_rows(np.flatnonzero(mask), _ROWS) for mask in (not_begun, facts.effort > 0))
    # A row with nothing but a name shows nothing.
    rows = rows[np.any([rows < 0, *(~pd.isna(facts.data[name][rows]) for name in names)], axis=0)]
    found = {}
    for name in names if len(rows) >= _FEWEST_OPEN and len(done) else ():
        values = facts.numbers[name] if name in facts.numbers else ~pd.isna(facts.data[name]) * 1.0
        before, after = abs(values[rows]), abs(values[done])
        early, late = np.mean(before > 0), np.mean(after > 0)
        if early <= late / 10 and (1 - late) ** len(rows) < _BY_CHANCE:
            found[name] = False
        elif early >= late / 2 > 0 and np.median(before[before > 0]) > np.median(after[after > 0]) / 2:
            found[name] = True
    return found


def _bearings(facts: Facts, names: list[str], trusted: list[str]) -> dict[str, tuple[bool, Message | None]]:
    """For each column, whether it explains more than luck would, and the stake if it decides the estimate.

    By least squares, a number decides if it explains more than any `trusted` driver and adds to them, or half
    of what they leave open. A category, which cannot grow with the work as a count does, has to do both.
    """
    rows = spread_rows(np.flatnonzero(facts.effort > 0), _ROWS)
    if len(rows) <= SHORT or not names or not np.ptp(y := np.log(facts.effort[rows])):
        return {}
    y = y - y.mean()
    scales = [x for name in trusted if (x := _scale(facts, name, rows)) is not None]
    scales = sorted(scales, key=lambda x: -_share(x, y))[: len(rows) // 4]
    best = _share(scales[0], y) if scales else 0
    basis = np.linalg.qr(np.column_stack([np.ones(len(y)), *scales]))[0]
    left, freedom = y - basis @ (basis.T @ y), len(y) - basis.shape[1]
    estimated = facts.with_role(Role.OWN_ESTIMATE) is not None
    miss, found = float(np.median(abs(left))), {}
    for name in names:
        if (x := _scale(facts, name, rows)) is None:  # a category is as good as the means of its levels
            codes = pd.factorize(facts.data[name][rows], use_na_sentinel=False)[0]
            alone, x = ((np.bincount(codes, each) / np.bincount(codes))[codes] for each in (y, left))
            terms = max(codes.max(), 1)
        else:
            alone, x, terms = x, x - basis @ (basis.T @ x), 1
        leads = 1 - (1 - _share(alone, y)) * len(y) / max(len(y) - terms, 1) > max(best, _LEADS)
        share = _share(x, left)
        clear = bool(share * (freedom - terms) > (1 - share) * (terms + _CLEAR_F * terms**0.5 - 1))
        dominates, adds = share >= _DOMINATES, share >= _ADDS
        counts = facts.typed[name].kind != Kind.CATEGORICAL
        decides = dominates or ((leads or estimated) and adds) if counts else leads and dominates
        near, far = np.exp([miss * max(1 - share, 0) ** 0.5, miss]).tolist()
        stake = message("roles.notice.stake", column=name, near=near, far=far)
        found[name] = clear, stake if clear and decides and miss > _SLIGHT_MISS else None
    return found


def _scale(facts: Facts, name: str, rows: Integers) -> Floats | None:
    """Centred, with amounts as logarithms and gaps as 0. None for a category."""
    typed = facts.typed[name]
    if typed.kind == Kind.CATEGORICAL:
        return None
    if name in facts.numbers:
        x = facts.numbers[name][rows]
        x = np.log(x + x[x > 0].min() / 2) if (x > 0).any() and not (x < 0).any() else x.clip(-1e100, 1e100)
    else:
        x = pd.Index(typed.levels).get_indexer(facts.data[name][rows]).astype(float)
        x[x < 0] = np.nan
    known = np.isfinite(x)
    return np.where(known, x - x[known].sum() / max(known.sum(), 1), 0)


def _share(x: Floats, y: Floats) -> float:
    """The squared correlation of two centred columns."""
    return float((x @ y) ** 2 / ((x @ x + 1e-9) * (y @ y + 1e-9)))
