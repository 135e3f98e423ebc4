"""A burn-down, whose figures are the work that was left and never an effort."""

from collections.abc import Mapping

import numpy as np

from seedesk.history.drivers import Floats
from seedesk.importing.tables.table import Table
from seedesk.text.senses import SPENT, Sense

_ROWS_OF_CHART = 200


def is_of_burn_down(table: Table, name: str, numbers: Mapping[str, Floats]) -> bool:
    """Whether it is a line of the chart, or an estimate: never less than what was left on the first day."""
    if any(_is_ideal_line(x) for other, x in numbers.items() if table.headings[other].has(Sense.ESTIMATE)):
        return True
    left = [] if table.headings[name].has(SPENT) else days_of_burn_down(table, numbers)
    return bool(left and np.mean(numbers[name] < left[0]) < 0.1)


def days_of_burn_down(table: Table, numbers: Mapping[str, Floats]) -> list[Floats]:
    """The columns of the days, if the figures of a row fall in them and hardly ever rise."""
    days = [x for name, x in numbers.items() if table.headings[name].only(Sense.PERIOD | Sense.DATE)]
    steps = np.diff(days, axis=0) if len(days) >= 3 else np.empty(0)
    return days if 5 * np.sum(steps > 0) < np.sum(steps < 0) >= len(table.rows) / 2 else []


def _is_ideal_line(values: Floats) -> bool:
    """A burn-down chart's, which falls by the same amount each day."""
    steps = np.diff(values[:_ROWS_OF_CHART])
    return len(steps := steps[steps != 0]) > 4 and np.mean(abs(steps / -abs(steps[0]) - 1) < 0.1) > 0.7
