"""Parts of one project, put together as one row like those of the history.

Sizes add up, and ratings are averaged by size. So how the scope is cut does not change the whole.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind, Role
from seedesk.history.drivers import Floats, known_numbers
from seedesk.history.history import History
from seedesk.history.reference_figures import field_rate, reference_figures
from seedesk.history.size import LEAST_SPREAD, named_like_no_size, named_like_size
from seedesk.learners.recommended.term_kinds import direction
from seedesk.plans.items import Item, Spreads, item_table, usable_spreads
from seedesk.text.ratings import answer

_TOP_OF_SCALE = 5
_NOTICEABLE_SHARE = 0.25


class ProjectParts:
    def __init__(
        self, items: Sequence[Item], history: History, worth: Mapping[str, float] | None = None
    ) -> None:
        """`worth` is the weight of one unit of each size. By default, usual amounts weigh the same."""
        self._history, self._table = history, item_table(items, history)
        spreads = [usable_spreads(item, history) for item in items]
        self._points = {each.name: self._three_points(each, spreads) for each in history.numeric_inputs}
        self._levels = {
            each.name: pd.factorize(self._table[each.name].to_numpy(), sort=True)
            for each in history.inputs
            if each.kind != Kind.NUMERIC
        }
        self._summed = [column for column in history.numeric_inputs if adds_up(column, history)]
        self._sizes = [column for column in self._summed if column.role == Role.DRIVER]
        usual_sizes, self._usual_effort = _usual_project(self._sizes, history)
        self.worth = {**{name: 1 / size for name, size in usual_sizes.items()}, **(worth or {})}
        self._has_size = self._table[[column.name for column in self._sizes]].notna().any(axis=1).to_numpy()
        self.weights = self._weights()
        """How large each part is, above 0, in the unit of the own estimate where any part has one."""

    def whole(self, among: np.ndarray) -> Item:
        """Of the parts that this mask selects."""
        values: dict[str, float | str] = {}
        spreads = {}
        for column in self._history.inputs:
            if column.kind != Kind.NUMERIC:
                codes, levels = self._levels[column.name]
                weights = np.bincount(codes[among] + 1, self.weights[among], len(levels) + 1)[1:]
                if weights.any():
                    values[column.name] = _level(
                        column, {levels[i]: weights[i] for i in weights.nonzero()[0]}
                    )
            elif (known := among & ~np.isnan((points := self._points[column.name])[:, 1])).any():
                if column.role == Role.OWN_ESTIMATE and self._rests_on_size(known, among):
                    continue
                low, likely, high = (self._factors(column, known, among) @ points[known]).tolist()
                values[column.name] = float(f"{likely:.12g}")
                if low < high:
                    spreads[column.name] = low, high
        return Item("", values, spreads)

    def _rests_on_size(self, has_own: np.ndarray, among: np.ndarray) -> bool:
        """Whether much of the whole has only a size, and no past row has one.

        Scaling the own estimates up would then lend their narrow range to the field's rough rate.
        """
        only_size = self.weights[among & ~has_own & self._has_size].sum()
        if only_size <= _NOTICEABLE_SHARE * self.weights[among].sum():
            return False
        rated = [each.name for each in self._sizes if field_rate(each, self._history, reference_figures())]
        return bool(rated) and bool(self._history.table[rated].isna().all(axis=None))

    def _three_points(self, column: Column, spreads: Sequence[Spreads]) -> Floats:
        """(parts, 3): low, likely and high."""
        points = np.repeat(known_numbers(self._table, column)[:, None], 3, axis=1)
        for i, its in enumerate(spreads):
            if column.name in its:
                points[i, ::2] = its[column.name]
        return points

    def _factors(self, column: Column, known: np.ndarray, among: np.ndarray) -> Floats:
        """What each known value is multiplied by in the whole's."""
        weights = self.weights
        if column not in self._summed:
            return weights[known] / weights[known].sum()
        # A blank beside other sizes is none of that kind. A part with no size at all counts by its weight.
        counted = among & self._has_size if column in self._sizes else known
        return np.full(known.sum(), weights[among].sum() / weights[counted].sum())

    def _weights(self) -> Floats:
        history, table = self._history, self._table
        sized = sum(
            (table[name].clip(lower=0).fillna(0).to_numpy() * each for name, each in self.worth.items()),
            np.zeros(len(table)),
        )
        weights = np.where(sized > 0, sized, np.nan)
        column = history.with_role(Role.OWN_ESTIMATE)
        own = known_numbers(table, column) if column else np.full(len(table), np.nan)
        if column and (known := own > 0).any():
            both = known & (sized > 0)
            usual = self._usual_effort / max(len(self._sizes), 1)
            weights = np.where(
                known, own, weights * (own[both].sum() / sized[both].sum() if both.any() else usual)
            )
        if np.isnan(weights).all():
            return np.ones(len(table))
        # A part whose sizes are all zero is next to nothing, and one with none is taken to be typical.
        return np.where(np.isnan(weights), np.nanmedian(weights) * np.where(self._has_size, 1e-9, 1), weights)


def _usual_project(sizes: Sequence[Column], history: History) -> tuple[dict[str, float], float]:
    """Its sizes and own estimate: the history's means, or the reference figures where it lacks one."""
    column = history.with_role(Role.OWN_ESTIMATE)
    means = {each.name: float(history.table[each.name].mean()) for each in sizes}
    own = float(history.table[column.name].mean()) if column else 1.0
    if not np.isnan([own, *means.values()]).any():
        return means, own
    rates = {each.name: rate for each in sizes if (rate := field_rate(each, history, reference_figures()))}
    # Each size is scaled to the project that takes one unit of effort.
    return {name: rate.size / rate.effort for name, rate in rates.items()} or dict.fromkeys(means, 1.0), 1.0


def adds_up(column: Column, history: History) -> bool:
    """Whether a numeric input is an amount, such as screens, and not a rating, a share or a multiplier."""
    past = history.table[column.name].dropna().to_numpy()
    if column.role == Role.OWN_ESTIMATE:
        return True
    if not len(past):
        return named_like_size(column.name) or bool(field_rate(column, history, reference_figures()))
    if not (past > 0).any() or (past < 0).any() or named_like_no_size(column.name):
        return False
    if named_like_size(column.name):
        return True
    is_scale = past.max() <= 1 or (past.min() > 0 and past.max() <= _TOP_OF_SCALE)
    return not (is_scale or direction(column.name) or np.log(past[past > 0]).std() < 2 * LEAST_SPREAD)


def _level(column: Column, weights: dict[str, float]) -> str:
    """From the weight of each level that some part has."""
    if column.multi_valued:
        return VALUE_SEPARATOR.join(
            sorted({value for cell in weights for value in cell.split(VALUE_SEPARATOR)})
        )
    if column.kind == Kind.ORDINAL and weights.keys() <= set(column.levels):
        mean = np.average([column.levels.index(cell) for cell in weights], weights=list(weights.values()))
        return column.levels[int(mean + 0.5 + 1e-9)]
    # A project has a migration if any of its parts has one.
    if all(answer(level) is not None for level in column.levels) and (
        yes := [c for c in weights if answer(c)]
    ):
        return yes[0]
    return max(weights, key=weights.__getitem__)
