"""How the estimate and its nested ranges change along one driver, the others staying as they are."""

from dataclasses import dataclass

import numpy as np

from seedesk.common.messages import say
from seedesk.forecast.rows import forecast_rows
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind
from seedesk.history.drivers import Floats, level_codes
from seedesk.models.levels import BAND_LEVELS
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_table

_GRID_POINTS = 40
_MOST_LEVELS = 16
_SKEWED = 8


@dataclass(frozen=True)
class Bands:
    column: Column | None
    """None where the history has no driver."""
    labels: list[str]
    """For a driver with levels: the level at each of the positions 0, 1, 2 and so on."""
    log: bool
    """Whether the positions are evenly spaced in their logarithm, but for one at 0."""
    positions: Floats
    median: Floats
    ranges: dict[float, tuple[Floats, Floats]]
    """By level, for the levels that the history supports."""
    past: Floats
    """The position of each project of the history, NaN where it has none."""
    here: float
    """The position of this project, likewise."""
    own_level: float
    """The ranges above this level come from reference figures."""


def is_skewed(values: Floats) -> bool:
    """Whether these numbers need a logarithmic axis, since a linear one would crowd most into a corner."""
    positive = values[values > 0]
    return bool(len(positive)) and values.min() >= 0 and positive.max() >= _SKEWED * positive.min()


def plottable(model: Model, item: Item) -> list[Column]:
    """The drivers that can be an axis, size first. Reference figures follow only one."""
    table, new = model.history.table, item_table([item], model.history)
    if model.reference_rows(model.drivers(new)).any():
        usable = model.reference.columns
        given = [column for column in usable if (new[column.name] > 0).all()]
        return given[:1] or [column for column in usable if table[column.name].notna().any()]
    columns = [column for column in model.history.inputs if len(model.history.past_values(column))]
    return sorted(columns, key=lambda column: (column != model.size, column.kind != Kind.NUMERIC))


def bands(model: Model, item: Item, column: Column | None, log: bool) -> Bands:
    labels: list[str] = []
    if column is None:
        labels, past, here = [say(f"charts.all.{model.history.items}")], np.zeros(len(model.sample)), 0.0
        positions, variants = np.zeros(1), [item]
    elif column.kind == Kind.NUMERIC:
        past, value = model.history.table[column.name].to_numpy(), item.values.get(column.name)
        here = np.nan if value is None or isinstance(value, str) else value
        known = np.r_[past, here, item.spreads.get(column.name, ())]
        known = known[~np.isnan(known)]
        log = log and (known.min() > 0 or is_skewed(known))
        spanned = known[known > 0] if log else known
        # This project's own value is on the grid, so that its range lies exactly on the band.
        positions = np.unique(np.r_[_grid(spanned.min(), spanned.max(), log), known.min(), here])
        positions = positions[~np.isnan(positions)]
        variants = [Item("", {**item.values, column.name: x}) for x in positions.tolist()]
    else:
        labels = _labels(model, item, column)
        codes = level_codes(model.history.table[column.name], labels)
        past = np.where((codes >= 0) & (codes < len(labels)), codes, np.nan)
        value = item.values.get(column.name)
        here = labels.index(value) if isinstance(value, str) and value in labels else np.nan
        positions = np.arange(len(labels), dtype=float)
        variants = [Item("", {**item.values, column.name: label}) for label in labels]
    result = forecast_rows(model, item_table(variants, model.history))
    ranges = {level: result.interval(level) for level in BAND_LEVELS if model.supports(level)}
    return Bands(
        column, labels, log and not labels, positions, result.median, ranges, past, here, result.own_level
    )


def _grid(low: float, high: float, log: bool) -> Floats:
    if log:
        room = (high / low) ** 0.04 if high > low else 1.5
        return np.geomspace(low / room, high * room, _GRID_POINTS)
    room = 0.04 * (high - low) or abs(high) / 2 or 1.0
    return np.linspace(max(low - room, low / 2) if low >= 0 else low - room, high + room, _GRID_POINTS)


def _labels(model: Model, item: Item, column: Column) -> list[str]:
    if column.kind == Kind.ORDINAL:
        return column.levels
    common = model.history.table[column.name].value_counts().index[:_MOST_LEVELS].tolist()
    value = item.values.get(column.name)
    labels = {*common, value} if isinstance(value, str) else set(common)
    return sorted(labels, key=lambda label: (label.count(VALUE_SEPARATOR), label.casefold()))
