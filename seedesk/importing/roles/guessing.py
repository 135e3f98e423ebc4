"""Guessing what each column is for, once the effort is known. A driver has to earn its place.

Each step adds to the verdicts so far. What no step has a word against is a driver.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from seedesk.common.messages import Message, message, say
from seedesk.history.columns import Items, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.importing.roles import hindsight, unusable
from seedesk.importing.roles.effort import guess_own_estimate
from seedesk.importing.roles.evidence import Doubt, unproven
from seedesk.importing.roles.facts import INPUTS, Facts, Verdict, Verdicts, adding, with_role
from seedesk.importing.roles.identifiers import is_group, names_things
from seedesk.importing.roles.leaks import SHORT, part_sets, proportional
from seedesk.importing.text.vocabulary import Sense

Rule = tuple[Role, Callable[[Facts, str], Message | None]]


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
    untested = (Role.EFFORT, Role.NAME, Role.STATUS, *(INPUTS if only_named else ()))
    tested = {name: x for name, x in facts.numbers.items() if not names_things(facts.headings[name])}
    tested = {
        name: x for name, x in tested.items() if name not in settled or settled[name].role not in untested
    }
    sets = part_sets(facts.effort, tested, facts.headings)
    sums = {name: message("roles.sum", parts=[*parts]) for parts in sets for name in parts}
    tied = (
        {}
        if only_named
        else hindsight.by_values(facts, {name: tested[name] for name in tested if name not in sums})
    )
    verdicts: Verdicts = {name: Verdict(Role.AFTERWARDS, why) for name, why in sums.items()} | dict(settled)
    verdicts = adding(verdicts, _duration(facts, verdicts), Role.DURATION, message("roles.duration"))
    if not only_named:
        own = _own_estimate(facts, verdicts, tied)
        verdicts = adding(verdicts, own, Role.OWN_ESTIMATE, message("roles.own-estimate"))
        verdicts = adding(verdicts, _group(facts, verdicts), Role.GROUP, message("roles.group"))
    verdicts = _judged(
        facts,
        verdicts,
        (Role.IGNORED, unusable.too_little),
        (Role.AFTERWARDS, hindsight.late_end),
        (Role.IGNORED, unusable.no_measure),
        (Role.AFTERWARDS, lambda facts, name: hindsight.by_heading(facts, name) or tied.get(name)),
        (Role.IGNORED, unusable.price),
        (Role.IGNORED, unusable.not_listed),
        (Role.AFTERWARDS, hindsight.phase),
    )
    failed, doubts = unproven(facts, verdicts)
    verdicts = {**unusable.repeats(facts, {**verdicts, **failed}), **verdicts, **failed}
    drivers = {name: Verdict(Role.DRIVER, facts.typed[name].guess) for name in facts.free(verdicts)}
    named = [name for name in settled if settled[name].role == Role.DRIVER]
    suspects = {
        name: why for name in named if (why := hindsight.by_heading(facts, name) or (tied | sums).get(name))
    }
    for name, values in _amounts(facts, verdicts).items():
        if (
            facts.headings[name].has(Sense.SIZE)
            and len(values) > 2 * SHORT
            and proportional(values, facts.effort)
        ):
            suspects[name] = message("roles.in-proportion")
    suspects |= {name: tied[name] for name in tied if verdicts.get(name, (None,))[0] == Role.OWN_ESTIMATE}
    parts = {name: _set_name(facts, names) for names in sets for name in names}
    return Guess({**drivers, **verdicts}, parts, doubts, suspects)


def _judged(facts: Facts, verdicts: Verdicts, *rules: Rule) -> Verdicts:
    """With a verdict for each free column from the first rule that gives a reason."""
    found = {}
    for name in facts.free(verdicts):
        found[name] = next((Verdict(role, why) for role, rule in rules if (why := rule(facts, name))), None)
    return {**verdicts, **{name: verdict for name, verdict in found.items() if verdict}}


def _set_name(facts: Facts, parts: list[str]) -> str:
    above = {facts.table.header.groups[facts.table.columns[name]] for name in parts}
    if len(above) == 1 and (group := above.pop()):
        return group
    phases = 2 * sum(facts.headings[name].names_phase() for name in parts) > len(parts)
    return say("roles.set-of-phases") if phases else say("roles.set-of-parts", first=parts[0])


def _amounts(facts: Facts, verdicts: Verdicts) -> dict[str, Floats]:
    return {name: facts.data[name] for name in facts.free(verdicts) if facts.typed[name].kind == Kind.NUMERIC}


def _duration(facts: Facts, verdicts: Verdicts) -> str | None:
    amounts = _amounts(facts, verdicts)
    names = [name for name in amounts if hindsight.is_duration(facts.headings[name]) and not facts.use(name)]
    names = [name for name in names if (amounts[name] > 0).any()]
    return min(names, key=lambda name: not facts.headings[name].has(Sense.DURATION), default=None)


def _group(facts: Facts, verdicts: Verdicts) -> str | None:
    """The first that most rows have and that several rows share: a project before a story."""
    free = facts.free(verdicts)
    names = [name for name in free if is_group(facts.headings[name], facts.items)]
    names.sort(key=lambda name: facts.headings[name].has(Sense.TASK))
    for name in facts.listed("group", free) + facts.listed("project", free) if facts.layout else names:
        typed = facts.typed[name]
        filled = typed.labels.counts.total() if typed.labels and typed.kind == Kind.CATEGORICAL else 0
        if 2 * filled >= len(facts.effort) and 2 < 2 * len(typed.levels) <= filled and not typed.multi_valued:
            return name
    return None


def _own_estimate(facts: Facts, verdicts: Verdicts, tied: Mapping[str, Message]) -> str | None:
    """Tasks are often booked as they were estimated. A project's estimate that always came true is a copy."""
    excused = message("roles.equal") if facts.items == Items.TASKS else None
    free = {
        name: x
        for name, x in _amounts(facts, verdicts).items()
        if tied.get(name) in (None, excused) and (x > 0).any()
    }
    effort = with_role(verdicts, Role.EFFORT)
    listed = facts.listed("own_estimate", free)
    return listed[0] if listed else effort and guess_own_estimate(facts.table, free, effort, facts.effort)
