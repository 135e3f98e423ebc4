"""The notice that a range is too wide to use, with what would narrow it. Every face shows this one."""

from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np
import pandas as pd

from seedesk.common.messages import Message, message
from seedesk.estimates.sensitivity import weightiest_first
from seedesk.forecast.forecast import Forecast
from seedesk.history.columns import Items, Role
from seedesk.history.drivers import Floats
from seedesk.history.notices import Notice
from seedesk.history.size import named_like_size
from seedesk.models.model import Model
from seedesk.plans.items import Spreads

_TOO_WIDE = 10
"""Top ÷ bottom. The ranges of a history with a good size are 2 to 5 times their bottom."""
_USUAL_LEVEL = 0.8
"""A range above this level is wide because the user asked for that, so this one is judged instead."""
_SHORT_HISTORY = 20
_MOST_NAMED = 3


def wide_rows(forecast: Forecast[float] | Forecast[Floats], level: float) -> dict[int, float]:
    """Top ÷ bottom for each row whose range is bounded, but too wide."""
    low, high = map(np.atleast_1d, forecast.interval(min(level, _USUAL_LEVEL)))
    rows = np.flatnonzero((low > 0) & (high >= _TOO_WIDE * low) & np.isfinite(high))
    return dict(zip(rows.tolist(), (high[rows] / low[rows]).tolist(), strict=True))


def too_wide(times: float, level: float, remedy: Message, column: str = "") -> Notice:
    text = message("estimates.too-wide.notice", level=min(level, _USUAL_LEVEL), times=times, remedy=remedy)
    return Notice("too-wide", text, column)


def with_too_wide(
    found: Sequence[list[Notice]],
    model: Model,
    table: pd.DataFrame,
    forecast: Forecast[float] | Forecast[Floats],
    level: float,
    spreads: Sequence[Spreads] = (),
) -> list[list[Notice]]:
    """The notices of each row of `table`. Where its range is too wide, that replaces the one on blanks."""
    found, known = list(found), table.notna().to_numpy()
    for row, times in wide_rows(forecast, level).items():
        remedy = message("estimates.too-wide.unlike"), ""
        if not any(notice.code == "outside-history" for notice in found[row]):
            remedy = _remedy(model, set(compress(table.columns, known[row])), spreads[row] if spreads else ())
        kept = [notice for notice in found[row] if notice.code != "missing-driver"]
        found[row] = [*kept, too_wide(times, level, *remedy)]
    return found


def _remedy(model: Model, given: Collection[str], unsure: Collection[str]) -> tuple[Message, str]:
    """What would narrow one item's range most, and the input that this concerns, if any.

    `given` names the inputs that the item has, and `unsure` those with a low and a high.
    """
    history = model.history
    own = history.with_role(Role.OWN_ESTIMATE) if model.choice.reference else history.past_own_estimate
    measures = dict.fromkeys(column.name for column in (model.size, own) if column)
    if blank := [name for name in measures if name not in given]:
        return message("estimates.too-wide.give", names=blank), blank[0]
    if unsure:
        return message("estimates.too-wide.unsure", names=list(unsure)), next(iter(unsure))
    # A size that few rows have is not the model's, but the user need not be told to add its column.
    has_size = any(named_like_size(each.name) for each in history.numeric_inputs if each.role == Role.DRIVER)
    if not (measures or has_size):
        return message("estimates.too-wide.add-a-size"), ""
    if history.items == Items.TASKS:
        return message("estimates.too-wide.total"), ""
    if len(model.sample) < _SHORT_HISTORY:
        return message("estimates.too-wide.history"), ""
    if left := [name for name in weightiest_first(model) if name not in given][:_MOST_NAMED]:
        return message("estimates.too-wide.give", names=left), left[0]
    return message("estimates.too-wide.add-a-driver"), ""
