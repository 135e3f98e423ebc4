"""The columns that cannot drive an estimate, whenever they are known."""

import numpy as np
import pandas as pd

from seedesk.common.messages import Message, message
from seedesk.history.columns import Kind, Role
from seedesk.importing.roles.dates import WHEN, holds_years
from seedesk.importing.roles.effort import is_clock
from seedesk.importing.roles.evidence import LISTED_DRIVERS, MEASURES
from seedesk.importing.roles.facts import INPUTS, Facts
from seedesk.importing.roles.identifiers import NAMING, is_row_number, names_things
from seedesk.importing.roles.leaks import spread_rows, transforms
from seedesk.importing.text.headings import Sense

EMPTY, CONSTANT, SPARSE = message("roles.empty"), message("roles.constant"), message("roles.sparse")
FOR_NOW = (EMPTY, CONSTANT, SPARSE)
"""Reasons that may no longer hold when the file has grown."""
_SPARSE_SHARE, _ENOUGH_VALUES = 0.15, 50
_ROWS_FOR_TWINS = 2000
_DEAREST_WORK = 20
"""An estimate that is more than so many times the effort is a price."""


def too_little(facts: Facts, name: str) -> Message | None:
    """Of a column that tells too few rows apart."""
    typed, values = facts.typed[name], facts.data[name]
    if typed.kind == Kind.TEXT:
        return None if any(values[:1000]) or any(values) else EMPTY
    if typed.labels:
        filled, varies = typed.labels.counts.total(), len(typed.labels.counts) > 1
    else:
        filled = int(np.count_nonzero(~np.isnan(values)))
        varies = filled > 0 and np.fmin.reduce(values) < np.fmax.reduce(values)
    if not filled:
        return EMPTY
    if not varies and len(values) > 1:
        return CONSTANT
    return SPARSE if filled < min(_SPARSE_SHARE * len(values), _ENOUGH_VALUES) else None


def no_measure(facts: Facts, name: str) -> Message | None:
    """Of a column that tells when, which or who, and not how large or how hard."""
    said, typed, numbers = facts.headings[name], facts.typed[name], facts.numbers.get(name)
    category = typed.kind == Kind.CATEGORICAL
    dated = typed.kind == Kind.DATE or (typed.labels and said.just(WHEN & ~Sense.END, WHEN | Sense.PROJECT))
    labels = facts.table.header.labels
    signs = [
        (typed.kind == Kind.TEXT, "roles.text"),
        (said.has(Sense.PERIOD, but=Sense.SIZE | Sense.COUNT | Sense.RATING | Sense.SPENT), "roles.period"),
        (is_clock(said, facts.table.cells[name]), "roles.clock"),
        (dated, "roles.other-date"),
        (said.has(Sense.ACTOR, but=Sense.SIZE | Sense.RATING) and not said.about_effort, "roles.actor"),
        (said.just(Sense.PARENT, NAMING | Sense.TITLE | Sense.TOTAL), "roles.identifier"),
        (not labels[facts.table.columns[name]] and any(labels), "roles.headless"),
    ]
    if numbers is not None:
        year = holds_years(facts, name) or (said.has(Sense.YEAR) and said.has(Sense.START | Sense.END))
        rank = typed.kind == Kind.NUMERIC and said.has(Sense.RATING) and _is_rank(numbers)
        signs += [(year, "roles.year"), (is_row_number(numbers, said), "roles.row-number")]
        signs += [(rank or (names_things(said) and not category), "roles.identifier")]
    elif category and typed.labels and not typed.multi_valued and not said.has(Sense.CATEGORY):
        signs += [(len(typed.levels) == typed.labels.counts.total() > 2, "roles.all-different")]
    return next((Message(key) for seen, key in signs if seen), None)


def _is_rank(numbers: np.ndarray) -> bool:
    """A priority that is another whole number for each row, or that counts down the sheet as 1.1, 1.2 do."""
    known = numbers[~np.isnan(numbers)]
    counted = (known == known.round()).all() and len(pd.unique(known)) == len(known)
    return len(known) > 10 and bool(counted or np.mean(np.diff(known) > 0) > 0.8)


def price(facts: Facts, name: str) -> Message | None:
    said, values = facts.headings[name], facts.data[name]
    if facts.typed[name].kind != Kind.NUMERIC or said.has(Sense.RATING | Sense.FACTOR):
        return None
    if said.has(Sense.COST):  # Fixed price may be a yes or no
        return None if np.isin(values[:1000], (0, 1)).all() else message("roles.price")
    if said.senses != Sense.ESTIMATE or said.other_words or said.unit:
        return None
    ratios = (values / facts.effort)[(values > 0) & (facts.effort > 0)]
    return message("roles.price") if len(ratios) and np.median(ratios) > _DEAREST_WORK else None


def not_listed(facts: Facts, name: str) -> Message | None:
    """Among the drivers that the user named, or those of a known layout."""
    if facts.table.recipe.only_named:
        return message("roles.not-named")
    use = facts.layout.use(name)
    if not facts.layout or use in LISTED_DRIVERS or (not use and facts.headings[name].has(MEASURES)):
        return None
    return message("roles.not-in-layout", program=facts.layout.name)


def judge_repeats(facts: Facts) -> None:
    """Leaves out the columns that only say again what an input, the date or an earlier column says."""
    names = facts.among(*INPUTS, Role.DATE) + facts.free() if facts.free() else []
    numbers = {name: facts.numbers[name] for name in names if name in facts.numbers}
    for name, source in transforms(numbers, facts.headings).items():
        # A size that grows year by year is still a size.
        if not (facts.headings[name].has(Sense.SIZE) and holds_years(facts, source)):
            facts.judge(name, Role.IGNORED, message("roles.rescaled", other=source))
    first: dict[bytes, str] = {}
    rows = spread_rows(np.arange(len(facts.effort)), _ROWS_FOR_TWINS)
    for name in (name for name in names if facts.typed[name].kind == Kind.CATEGORICAL):
        codes, levels = pd.factorize(facts.data[name][rows])
        # In a few rows, two honest categories may well split alike.
        if len(rows) >= max(4 * len(levels), 12) and first.setdefault(codes.tobytes(), name) != name:
            facts.judge(name, Role.IGNORED, message("roles.twin", other=first[codes.tobytes()]))
