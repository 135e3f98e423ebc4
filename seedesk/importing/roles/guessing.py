"""Guessing what each column is for, once the effort is known. A driver has to earn its place.

Each step gets the verdicts so far and gives those that it adds. What no step has a word against is a driver.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from seedesk.common.messages import Message, message, say
from seedesk.history.columns import Items, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.importing.roles.dates import holds_years, is_end
from seedesk.importing.roles.effort import guess_own_estimate, is_estimate_of_effort, is_phase
from seedesk.importing.roles.evidence import bearings, known_when_open
from seedesk.importing.roles.facts import Facts, Verdict, Verdicts, adding, with_role
from seedesk.importing.roles.hindsight import is_duration, late_label, late_number
from seedesk.importing.roles.identifiers import group_columns, names_things
from seedesk.importing.roles.leaks import bands_of, computed_from, part_sets, proportional
from seedesk.importing.roles.unusable import no_measure, repeats, too_little
from seedesk.importing.text.vocabulary import Sense

_LISTED_DRIVERS = ("size", "driver", "person", "client", "activity", "project", "task")
_MEASURES = Sense.SIZE | Sense.THING | Sense.RATING
_PLANNING_CARDS = (0, 0.5, 1, 2, 3, 5, 8, 13, 20, 21, 34, 40, 55, 89, 100)
_DEAREST_WORK = 20
"""An estimate that is more than so many times the effort is a price."""


@dataclass(frozen=True)
class Doubt:
    """A column that would decide the estimate, and is left out until the user says that it is known early."""

    column: str
    stake: Message
    """What hangs on the answer."""


@dataclass(frozen=True)
class Guess:
    verdicts: Verdicts
    part_sets: Mapping[str, str]
    """By column."""
    doubts: tuple[Doubt, ...]
    suspects: Mapping[str, Message]
    """The drivers that may be known only afterwards all the same, with the reason."""


def guess_roles(facts: Facts, settled: Verdicts) -> Guess:
    only_named = facts.table.recipe.only_named
    tested = {
        name: values
        for name, values in facts.numbers.items()
        if (role := settled.get(name, (Role.AFTERWARDS,))[0]) not in (Role.EFFORT, Role.NAME, Role.STATUS)
        if not names_things(facts.table.headings[name]) and not (only_named and role == Role.DRIVER)
    }
    sets = part_sets(facts.effort, tested, facts.table.headings)
    late = {name: message("roles.sum", parts=[*parts]) for parts in sets for name in parts}
    late |= {name: why for name in facts.typed if name not in late and (why := _late_by_heading(facts, name))}
    if not only_named:
        rest = {name: values for name, values in tested.items() if all(name not in parts for parts in sets)}
        late = _bands(facts) | computed_from(facts.effort, rest, facts.table.headings, late) | late
    parts = {name: _set_name(facts, names) for names in sets for name in names}
    verdicts: Verdicts = {name: Verdict(Role.AFTERWARDS, late[name]) for name in parts} | dict(settled)
    verdicts = adding(verdicts, _duration(facts, verdicts), Role.DURATION, message("roles.duration"))
    verdicts = _judged(facts, verdicts, Role.IGNORED, lambda name: too_little(facts, name))
    if not only_named:
        verdicts = adding(verdicts, _group(facts, verdicts), Role.GROUP, message("roles.group"))
    verdicts = _judged(facts, verdicts, Role.AFTERWARDS, lambda name: _late_end(facts, name))
    verdicts = _judged(facts, verdicts, Role.IGNORED, lambda name: no_measure(facts, name))
    verdicts = _judged(facts, verdicts, Role.AFTERWARDS, late.get)
    if only_named:
        verdicts = _judged(facts, verdicts, Role.IGNORED, lambda name: message("roles.not-named"))
    verdicts = adding(
        verdicts, _own_estimate(facts, verdicts), Role.OWN_ESTIMATE, message("roles.own-estimate")
    )
    verdicts = _judged(
        facts, verdicts, Role.IGNORED, lambda name: _price(facts, name) or _unlisted(facts, name)
    )
    verdicts = _judged(facts, verdicts, Role.AFTERWARDS, lambda name: _phase(facts, name))
    verdicts = _judged(facts, verdicts, Role.IGNORED, _repeats(facts, verdicts).get)
    unproven, doubts = _unproven(facts, verdicts)
    drivers = [name for name in _free(facts, verdicts) if name not in unproven]
    suspects = {name: late[name] for name in settled if settled[name].role == Role.DRIVER and name in late}
    suspects |= {name: message("roles.in-proportion") for name in drivers if _in_proportion(facts, name)}
    verdicts = {
        **verdicts,
        **unproven,
        **{name: Verdict(Role.DRIVER, facts.typed[name].guess) for name in drivers},
    }
    return Guess(verdicts, parts, doubts, suspects)


def _free(facts: Facts, verdicts: Verdicts) -> list[str]:
    return [name for name in facts.typed if name not in verdicts]


def _judged(
    facts: Facts, verdicts: Verdicts, role: Role, reason: Callable[[str], Message | None]
) -> Verdicts:
    """With this role for each free column that there is a reason for."""
    return {
        **verdicts,
        **{name: Verdict(role, why) for name in _free(facts, verdicts) if (why := reason(name))},
    }


def _unproven(facts: Facts, verdicts: Verdicts) -> tuple[Verdicts, tuple[Doubt, ...]]:
    """The free columns that fail to earn their place, and the doubts about them."""
    free, tasks = _free(facts, verdicts), facts.items == Items.TASKS
    inputs = [
        name for name in verdicts if verdicts[name].role in (Role.DRIVER, Role.OWN_ESTIMATE, Role.GROUP)
    ]
    early = known_when_open(facts, [*inputs, *free]) if free else {}
    trusted = [name for name in free if _is_trusted(facts, name)]
    found = {
        name: Verdict(Role.AFTERWARDS, message("roles.blank-when-open"))
        for name in free
        if early.get(name) is False and (name not in trusted or (tasks and _may_grow(facts, name)))
    }
    # Among tasks, only a status shows that a row without hours has not begun.
    proven = early if with_role(verdicts, Role.STATUS) or not tasks else {}
    unknown = [name for name in free if name not in found and name not in trusted and not proven.get(name)]
    weighed = bearings(facts, unknown, [*inputs, *(name for name in trusted if name not in found)])
    doubts = []
    for name in unknown:
        if (bearing := weighed.get(name)) and bearing.decides:
            stake = message(
                "roles.notice.stake", column=name, near=bearing.miss_with, far=bearing.miss_without
            )
            found[name] = Verdict(Role.AFTERWARDS, message("roles.assumed"))
            doubts.append(Doubt(name, stake))
        elif tasks and (
            (name in facts.numbers and facts.typed[name].kind != Kind.CATEGORICAL)
            or (bearing and not bearing.clear)
        ):
            found[name] = Verdict(Role.IGNORED, message("roles.unproven"))
    return found, tuple(doubts)


def _is_trusted(facts: Facts, name: str) -> bool:
    """Whether its heading or its words show it to be a size, a rating, a plan or a kind of work."""
    said, typed = facts.table.headings[name], facts.typed[name]
    if facts.use(name) in _LISTED_DRIVERS or said.has(Sense.ESTIMATE | Sense.RATING | Sense.FACTOR):
        return True
    if name not in facts.numbers or typed.kind == Kind.CATEGORICAL:
        return typed.kind == Kind.ORDINAL or said.has(Sense.CATEGORY | Sense.SIZE | Sense.PROJECT)
    # Among tasks, Lines added is no size that was known beforehand.
    return _holds_points(facts, name) or (
        said.has(_MEASURES) and not (facts.items == Items.TASKS and said.other_words)
    )


def _may_grow(facts: Facts, name: str) -> bool:
    """Whether a trusted heading can yet stand over what is filled in as a task goes on."""
    said = facts.table.headings[name]
    counted = facts.typed[name].kind == Kind.NUMERIC and not said.has(Sense.ESTIMATE | Sense.RATING)
    return counted and facts.use(name) != "size" and not _holds_points(facts, name)


def _holds_points(facts: Facts, name: str) -> bool:
    """Story points, which Scrum boards also call the effort."""
    said, values = facts.table.headings[name], facts.numbers[name]
    if not (
        said.has(Sense.SIZE) or (said.senses == Sense.EFFORT and said.only(Sense.EFFORT) and not said.unit)
    ):
        return False
    known = values[:1000][~np.isnan(values[:1000])]
    return len(known) >= 8 and bool(np.isin(known, _PLANNING_CARDS).mean() > 0.9)


def _late_by_heading(facts: Facts, name: str) -> Message | None:
    said, use = facts.table.headings[name], facts.use(name)
    if use in ("effort", "time", "status", "resolution"):
        return message("roles.other-effort" if use in ("effort", "time") else "roles.outcome")
    if use or facts.typed[name].kind == Kind.DATE:
        return None
    if name not in facts.numbers:
        return late_label(said)
    if said.senses == Sense.EFFORT and _holds_points(facts, name):
        return None
    sized = said.has(Sense.SIZE) and any(
        other.has(Sense.SIZE) and other.has(Sense.ESTIMATE) for other in facts.table.headings.values()
    )
    return late_number(said, sized or facts.items == Items.TASKS)


def _late_end(facts: Facts, name: str) -> Message | None:
    dated = facts.typed[name].kind == Kind.DATE
    ends = is_end(facts, name) and (
        dated or (name in facts.numbers and holds_years(facts.numbers[name], facts.table.headings[name]))
    )
    return message("roles.late-end") if ends else None


def _bands(facts: Facts) -> dict[str, Message]:
    """The categories that were made from the effort, or from how far it ran over an estimate."""
    headings, honest = facts.table.headings, Sense.SIZE | Sense.ESTIMATE | Sense.RATING
    labelled = {
        name: facts.data[name]
        for name, its in facts.typed.items()
        if its.labels and not headings[name].has(honest)
    }
    found: dict[str, Message] = {}
    for name in [name for name in facts.numbers if labelled and is_estimate_of_effort(headings[name])][:3]:
        overrun = facts.effort / np.where(facts.numbers[name] > 0, facts.numbers[name], np.nan)
        found |= dict.fromkeys(bands_of(overrun, labelled), message("roles.overrun-bands", other=name))
    return found | dict.fromkeys(bands_of(facts.effort, labelled), message("roles.bands"))


def _set_name(facts: Facts, parts: list[str]) -> str:
    above = {facts.table.header.groups[facts.table.columns[name]] for name in parts}
    if len(above) == 1 and (group := above.pop()):
        return group
    phases = 2 * sum(facts.table.headings[name].names_phase() for name in parts) > len(parts)
    return say("roles.set-of-phases") if phases else say("roles.set-of-parts", first=parts[0])


def _amounts(facts: Facts, verdicts: Verdicts) -> dict[str, Floats]:
    return {
        name: facts.numbers[name] for name in _free(facts, verdicts) if facts.typed[name].kind == Kind.NUMERIC
    }


def _duration(facts: Facts, verdicts: Verdicts) -> str | None:
    headings = facts.table.headings
    names = [
        name
        for name, x in _amounts(facts, verdicts).items()
        if is_duration(headings[name]) and not facts.use(name) and (x > 0).any()
    ]
    return min(names, key=lambda name: not headings[name].has(Sense.DURATION), default=None)


def _group(facts: Facts, verdicts: Verdicts) -> str | None:
    """The first that most rows have, and that several rows share."""
    free = _free(facts, verdicts)
    names = group_columns({name: facts.table.headings[name] for name in free}, facts.items)
    for name in (
        [*facts.layout.with_use("group", free), *facts.layout.with_use("project", free)]
        if facts.layout
        else names
    ):
        typed = facts.typed[name]
        if typed.kind == Kind.CATEGORICAL and typed.labels and not typed.multi_valued:
            filled = typed.labels.counts.total()
            if 2 * filled >= len(facts.effort) and 2 * len(typed.levels) <= filled:
                return name
    return None


def _own_estimate(facts: Facts, verdicts: Verdicts) -> str | None:
    free = _amounts(facts, verdicts)
    listed = facts.layout.with_use("own_estimate", free) if facts.layout else []
    return (
        listed[0] if listed else guess_own_estimate(facts.table, free, facts.effort, facts.unit, facts.money)
    )


def _price(facts: Facts, name: str) -> Message | None:
    said, values = facts.table.headings[name], facts.numbers.get(name)
    if values is None or facts.typed[name].kind != Kind.NUMERIC or said.has(Sense.RATING | Sense.FACTOR):
        return None
    if np.isin(values[:1000], (0, 1)).all():  # Fixed price, yes or no
        return None
    both = (
        (values > 0) & (facts.effort > 0)
        if said.has(Sense.ESTIMATE) and said.only(Sense.ESTIMATE) and not said.unit
        else np.zeros(0, bool)
    )
    dear = both.any() and np.median(values[both] / facts.effort[both]) > _DEAREST_WORK
    return message("roles.price") if said.has(Sense.COST) or dear else None


def _unlisted(facts: Facts, name: str) -> Message | None:
    use, said = facts.use(name), facts.table.headings[name]
    if not facts.layout or use in _LISTED_DRIVERS or (not use and said.has(_MEASURES)):
        return None
    return message("roles.not-in-layout", program=facts.layout.name)


def _phase(facts: Facts, name: str) -> Message | None:
    numeric = facts.typed[name].kind == Kind.NUMERIC
    found = numeric and is_phase(
        name, facts.table.headings[name], facts.numbers[name], facts.effort, facts.unit
    )
    return message("roles.phase") if found else None


def _repeats(facts: Facts, verdicts: Verdicts) -> dict[str, Message]:
    kept = [
        name
        for name in verdicts
        if verdicts[name].role in (Role.DRIVER, Role.OWN_ESTIMATE, Role.GROUP, Role.DATE)
    ]
    free, date = _free(facts, verdicts), with_role(verdicts, Role.DATE)
    found = repeats(facts, [*kept, *free]) if free else {}
    # A size that grows year by year is still a size.
    return {
        name: why
        for name, why in found.items()
        if why.arguments["other"] != date or not facts.table.headings[name].has(Sense.SIZE)
    }


def _in_proportion(facts: Facts, name: str) -> bool:
    sized = facts.typed[name].kind == Kind.NUMERIC and facts.table.headings[name].has(Sense.SIZE)
    return sized and len(facts.effort) >= 20 and proportional(facts.numbers[name], facts.effort)
