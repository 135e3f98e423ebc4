"""The columns that cannot drive an estimate, whenever they are known."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from seedesk.common.messages import Message, message
from seedesk.history.columns import Kind
from seedesk.importing.grids.cells import QUANTITY
from seedesk.importing.roles.dates import WHEN, holds_years
from seedesk.importing.roles.facts import Facts
from seedesk.importing.roles.identifiers import NAMING, is_row_number, names_things
from seedesk.importing.roles.leaks import spread_rows, transforms
from seedesk.importing.text.vocabulary import Sense

EMPTY, CONSTANT, SPARSE = message("roles.empty"), message("roles.constant"), message("roles.sparse")
FOR_NOW = (EMPTY, CONSTANT, SPARSE)
"""Reasons that may no longer hold when the file has grown."""
_SPARSE_SHARE, _ENOUGH_VALUES = 0.15, 50
_ROWS_FOR_TWINS = 2000


def too_little(facts: Facts, name: str) -> Message | None:
    """Of a column that tells too few rows apart."""
    typed, values = facts.typed[name], facts.data[name]
    if typed.kind == Kind.TEXT:
        return None if any(values[:1000]) or any(values) else EMPTY
    if typed.labels:
        filled, varies = typed.labels.counts.total(), len(typed.labels.counts) > 1
    else:
        known = values[~np.isnan(values)]
        filled, varies = len(known), len(known) > 0 and known.min() < known.max()
    if not filled:
        return EMPTY
    if not varies and len(values) > 1:
        return CONSTANT
    return SPARSE if filled < min(_SPARSE_SHARE * len(values), _ENOUGH_VALUES) else None


def no_measure(facts: Facts, name: str) -> Message | None:
    """Of a column that tells when, which or who, and not how large or how hard."""
    said, typed, numbers = facts.table.headings[name], facts.typed[name], facts.numbers.get(name)
    if typed.kind == Kind.TEXT:
        return message("roles.text")
    if said.has(Sense.PERIOD) and not said.has(Sense.SIZE | Sense.COUNT | Sense.RATING | Sense.SPENT):
        return message("roles.period")
    if facts.table.cells[name].tally[QUANTITY] and said.has(WHEN) and said.only(WHEN | Sense.TIME):
        return message("roles.clock")
    if typed.kind == Kind.DATE or (
        typed.labels and said.has(WHEN & ~Sense.END) and said.only(WHEN | Sense.PROJECT)
    ):
        return message("roles.other-date")
    if said.has(Sense.ACTOR) and not said.has(Sense.SIZE | Sense.RATING) and not said.about_effort:
        return message("roles.actor")
    if said.has(Sense.PARENT) and said.only(Sense.PARENT | NAMING | Sense.TITLE | Sense.TOTAL):
        return message("roles.identifier")
    if numbers is None:
        labels = typed.labels if typed.kind == Kind.CATEGORICAL and not typed.multi_valued else None
        unique = labels and len(labels.counts) == labels.counts.total() > 2 and not said.has(Sense.CATEGORY)
        return message("roles.all-different") if unique else None
    if holds_years(numbers, said) or (said.has(Sense.YEAR) and said.has(Sense.START | Sense.END)):
        return message("roles.year")
    if is_row_number(numbers, said):
        return message("roles.row-number")
    is_rank = typed.kind == Kind.NUMERIC and said.has(Sense.RATING) and _all_differ(numbers)
    return (
        message("roles.identifier")
        if is_rank or (names_things(said) and typed.kind != Kind.CATEGORICAL)
        else None
    )


def _all_differ(numbers: np.ndarray) -> bool:
    known = numbers[~np.isnan(numbers)]
    return len(known) == len(pd.unique(known)) > 10 and bool((known == known.round()).all())


def repeats(facts: Facts, names: Sequence[str]) -> dict[str, Message]:
    """The columns that only say again what an earlier one of `names` says."""
    numbers = {name: facts.numbers[name] for name in names if name in facts.numbers}
    found = {
        name: message("roles.rescaled", other=source)
        for name, source in transforms(numbers, facts.table.headings).items()
    }
    first: dict[bytes, str] = {}
    rows = spread_rows(np.arange(len(facts.effort)), _ROWS_FOR_TWINS)
    for name in names:
        if facts.typed[name].kind == Kind.CATEGORICAL:
            codes, levels = pd.factorize(facts.data[name][rows])
            # In a few rows, two honest categories may well split alike.
            if len(rows) >= max(4 * len(levels), 12) and first.setdefault(codes.tobytes(), name) != name:
                found[name] = message("roles.twin", other=first[codes.tobytes()])
    return found
