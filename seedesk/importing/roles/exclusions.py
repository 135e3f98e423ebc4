"""Why a column is no driver: it tells nothing of the work's size, or it is known only afterwards."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from seedesk.common.messages import Message, message
from seedesk.history.columns import Items, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.importing.roles.effort import holds_hours, is_clock
from seedesk.importing.roles.evidence import LISTED_DRIVERS, MEASURES
from seedesk.importing.roles.facts import INPUTS, WHEN, Facts
from seedesk.importing.roles.identifiers import NAMING, is_row_number, names_things
from seedesk.importing.roles.leaks import (
    bands_of,
    computed_from,
    is_priced_from,
    parts_of,
    proportional,
    spread_rows,
    transforms,
)
from seedesk.importing.roles.own_estimate import holds_points, is_estimate_of_effort
from seedesk.importing.roles.status import are_statuses
from seedesk.text.headings import Heading
from seedesk.text.numerals import HOURS
from seedesk.text.senses import SPENT, Sense

FOR_NOW = (message("roles.empty"), message("roles.constant"), message("roles.sparse"))
"""Reasons that may no longer hold when the file has grown."""
_SPARSE_SHARE, _ENOUGH_VALUES, _ROWS_FOR_TWINS = 0.15, 50, 2000
_LEAST_RATE = 15
_JUDGED = Sense.RATING | Sense.FACTOR


def _first(*signs: tuple[object, str]) -> Message | None:
    """The reason of the first sign that is there."""
    return next((Message(key) for seen, key in signs if seen), None)


def no_measure(facts: Facts, name: str) -> Message | None:
    """Of a column that tells too few rows apart, or tells when, which or who, and not how large or hard."""
    said, typed, values, known = facts.headings[name], facts.typed[name], facts.data[name], facts.known(name)
    if typed.kind == Kind.TEXT:
        return message("roles.text" if any(values) else "roles.empty")
    if not (filled := typed.labels.counts.total() if typed.labels else np.count_nonzero(~np.isnan(values))):
        return message("roles.empty")
    varies = len(typed.labels.counts) > 1 if typed.labels else np.fmin.reduce(values) < np.fmax.reduce(values)
    category, dated = typed.kind == Kind.CATEGORICAL, said.just(WHEN & ~Sense.END, WHEN | Sense.PROJECT)
    # A priority that counts down the sheet, or is another for each row, is a rank.
    counts_up = len(known) > 10 and (np.mean(np.diff(known) > 0) > 0.8 or len(set(known)) == len(known))
    keyed = len(known) and not category and (names_things(said) or (counts_up and said.has(Sense.RATING)))
    keys_other = said.has(Sense.ID) and facts.table.named(name.rpartition(" ")[0])  # as Priority ID does
    parent = said.just(Sense.PARENT, NAMING | Sense.TITLE | Sense.TOTAL)
    unique = category and len(typed.levels) == filled > 2 and not (typed.multi_valued or len(known))
    of_task = category and said.has(Sense.TASK, but=Sense.CATEGORY) and said.has(Sense.ID)
    done = values[facts.effort > 0]  # only these rows are learnt from
    return _first(
        (not varies and len(values) > 1, "roles.constant"),
        (filled < min(_SPARSE_SHARE * len(values), _ENOUGH_VALUES), "roles.sparse"),
        (pd.notna(done).sum() < min(_SPARSE_SHARE * len(done), _ENOUGH_VALUES), "roles.sparse"),
        (said.has(Sense.PERIOD, but=Sense.SIZE | Sense.COUNT | Sense.RATING | Sense.SPENT), "roles.period"),
        (is_clock(said, facts.table.cells[name]), "roles.clock"),
        (typed.kind == Kind.DATE or (typed.labels and dated), "roles.other-date"),
        (said.has(Sense.ACTOR, but=Sense.SIZE | Sense.RATING | Sense.EFFORT), "roles.actor"),
        (
            not (labels := facts.table.header.labels)[facts.table.columns[name]] and any(labels),
            "roles.headless",
        ),
        (facts.holds_years(name), "roles.year"),
        (name in facts.numbers and is_row_number(facts.numbers[name], said), "roles.row-number"),
        (keyed or keys_other or parent or of_task or said.just(Sense.ID), "roles.identifier"),
        (unique and not said.has(Sense.CATEGORY), "roles.all-different"),
    )


def hindsight(facts: Facts, name: str) -> Message | None:
    """By its heading, or by its place in a known layout."""
    said, use = facts.headings[name], facts.layout.use(name)
    if use or (said.senses == Sense.EFFORT and holds_points(facts, name)):
        worked, ended = use in ("effort", "time"), use in ("status", "resolution")
        return _first((worked, "roles.other-effort"), (ended, "roles.outcome"))
    if name not in facts.numbers or said.has(Sense.STATUS | _JUDGED):
        plain, labels = not said.other_words and not said.has(_JUDGED), facts.typed[name].labels
        work = plain and said.about_effort and not said.has(Sense.ESTIMATE | Sense.SIZE | Sense.PERSON)
        return _first(
            (said.has(Sense.STATUS) or said.just(Sense.END, Sense.ACTOR), "roles.outcome"),
            (facts.items == Items.TASKS and labels and are_statuses(labels), "roles.outcome"),
            (plain and said.has(Sense.OUTCOME), "roles.measured"),
            (work or said.has(Sense.ACTUAL, but=Sense.SIZE), "roles.recorded"),
        )
    if said.has(Sense.OUTCOME) or (said.has(Sense.ESTIMATE) and said.has(SPENT)):
        return message("roles.measured")
    if said.has(Sense.ESTIMATE) or is_estimate_of_effort(said) or _is_agreed_rate(said):
        return _first((said.has(Sense.REVISED) and is_estimate_of_effort(said), "roles.updated"))
    if said.has(Sense.ACTUAL | Sense.END) and said.has(Sense.SIZE, but=Sense.RATIO):
        # Where the size was foreseen, a measured one is hindsight. Elsewhere it is all that there is.
        foreseen = any(
            (its.has(Sense.SIZE) and its.has(Sense.ESTIMATE | Sense.FIRST | Sense.START))
            or its.has(Sense.THING)
            for its in facts.headings.values()
        )
        return _first((foreseen or facts.items == Items.TASKS, "roles.actual-size"))
    of_work = said.has(Sense.EFFORT | Sense.PERSON) or said.unit
    timed = said.unit or holds_hours(facts.table.cells[name])
    return _first(
        (said.has(Sense.RATIO | Sense.LOG) and of_work, "roles.derived"),
        (said.has(Sense.LOG) and _is_log_of_hindsight(facts, name), "roles.derived"),
        (said.about_effort, "roles.other-effort"),
        (said.names_phase(Sense.RATIO), "roles.phase"),
        (said.is_duration, "roles.late-duration"),
        (said.has(Sense.COST), "roles.cost"),
        (said.has(Sense.END, but=Sense.COUNT) and not said.other_words, "roles.progress"),
        (said.has(Sense.DEFECTS), "roles.defects"),
        (said.has(SPENT | Sense.REMARK), "roles.recorded"),
        (timed and not said.has(Sense.COUNT | Sense.SIZE), "roles.time-spent"),
    )


def _is_log_of_hindsight(facts: Facts, name: str) -> bool:
    late = (
        each for each in facts.numbers if not facts.headings[each].has(Sense.LOG) and hindsight(facts, each)
    )
    return any(proportional(np.exp(facts.numbers[name]).round(2), facts.numbers[each]) for each in late)


def _is_agreed_rate(said: Heading) -> bool:
    """The price of an hour, hours per week or users per month, but not size per month."""
    rate = said.has(Sense.RATIO, but=Sense.EFFORT | Sense.SIZE | Sense.DEFECTS | Sense.ACTUAL)
    return rate and (said.has(Sense.COST) or said.unit not in ("", "hours"))


def tied_to_effort(facts: Facts, numbers: Mapping[str, Floats]) -> dict[str, Message]:
    """The `numbers` that were computed from the effort, and the categories that band it or its overrun."""
    honest = Sense.SIZE | Sense.ESTIMATE | Sense.RATING
    names = [name for name, its in facts.typed.items() if its.labels and not facts.headings[name].has(honest)]
    labelled = {name: facts.data[name] for name in names}
    found = dict.fromkeys(bands_of(facts.effort, labelled), message("roles.bands"))
    for name in [name for name in numbers if is_estimate_of_effort(facts.headings[name])][:3]:
        overrun = facts.effort / np.where(numbers[name] > 0, numbers[name], np.nan)
        found = dict.fromkeys(bands_of(overrun, labelled), message("roles.overrun-bands", other=name)) | found
    known = {name for name in numbers if hindsight(facts, name)}
    return found | computed_from(facts.effort, numbers, facts.headings, known)


def phase(facts: Facts, name: str) -> Message | None:
    """Part of the work, as Travel time or a small Effort Plan. Testing, from 1 to 5, is a rating."""
    said, values = facts.headings[name], facts.numbers.get(name, facts.effort * np.nan)
    planning = said.about_effort and said.has(Sense.ESTIMATE) and said.unit in ("", facts.unit)
    timed = said.has(Sense.TIME, but=Sense.ESTIMATE | Sense.SIZE | Sense.COUNT | _JUDGED)
    part = said.names_phase() or (timed and said.other_words)  # Time alone is a factor in COCOMO
    if not (planning or part) or not (both := (values > 0) & (facts.effort > 0)).any():
        return None
    share = np.median(values[both] / facts.effort[both])
    return _first((share < 0.2 if planning else share < 1 and np.nanmax(values) > 10, "roles.phase"))


def unwanted(facts: Facts, name: str) -> Message | None:
    """A price, or a column that is not among the drivers that the user named or a known layout lists."""
    said, use = facts.headings[name], facts.layout.use(name)
    # Fixed price may be a yes or no.
    is_price = said.has(Sense.COST, but=_JUDGED) and not np.isin(facts.known(name), (0, 1)).all()
    if is_price or _is_money(facts, name):
        return message("roles.price")
    if facts.table.recipe.only_named:
        return message("roles.not-named")
    if (own := facts.with_role(Role.OWN_ESTIMATE)) and name in facts.numbers:
        if not said.senses and is_priced_from(facts.numbers[name], facts.numbers[own]):
            return message("roles.price")
        # Among tasks it is the first one with its subtasks, or what is left of it.
        second = facts.items == Items.TASKS and said.has(Sense.ESTIMATE, but=MEASURES)
        if second or (is_estimate_of_effort(said) and name in parts_of(facts.numbers[own], facts.numbers)):
            return message("roles.second-estimate", other=own)
    listed = not facts.layout or use in LISTED_DRIVERS or (not use and said.has(MEASURES))
    return None if listed else message("roles.not-in-layout", program=facts.layout.name)


def _is_money(facts: Facts, name: str) -> bool:
    """Whether a number that is headed as no measure, such as Quote or Deal, is many times the hours."""
    said = facts.headings[name]
    measures = said.has(MEASURES | Sense.COUNT | _JUDGED | Sense.TIME) or said.unit or said.counts_things
    if measures or facts.unit not in HOURS or facts.typed[name].kind != Kind.NUMERIC:
        return False
    rates = abs(facts.numbers[name]) / (facts.effort * HOURS[facts.unit])
    return bool(np.sum(rates > _LEAST_RATE) > np.sum(rates > 0) / 2)


def judge_repeats(facts: Facts) -> None:
    """Leaves out the columns that only say again what an input, the date or an earlier column says."""
    names = facts.among(*INPUTS, Role.DATE) + facts.free() if facts.free() else []
    numbers = {name: facts.numbers[name] for name in names if name in facts.numbers}
    for name, source in transforms(numbers, facts.headings).items():
        # A size that grows year by year is still a size.
        if not (facts.headings[name].has(Sense.SIZE) and facts.holds_years(source)):
            facts.judge(name, Role.IGNORED, message("roles.rescaled", other=source))
    first: dict[bytes, str] = {}
    rows = spread_rows(np.arange(len(facts.effort)), _ROWS_FOR_TWINS)
    for name in (name for name in names if facts.typed[name].kind == Kind.CATEGORICAL):
        codes, levels = pd.factorize(facts.data[name][rows])
        # In a few rows, two honest categories may well split alike.
        if len(rows) >= max(4 * len(levels), 12) and first.setdefault(codes.tobytes(), name) != name:
            facts.judge(name, Role.IGNORED, message("roles.twin", other=first[codes.tobytes()]))
