"""Guessing what each column is for, once the effort is known. What no step has a word against is a driver."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from seedesk.common.messages import Message, message, say
from seedesk.history.columns import Items, Kind, Role
from seedesk.history.notices import Notice
from seedesk.importing.roles import exclusions
from seedesk.importing.roles.evidence import judge_unproven
from seedesk.importing.roles.facts import INPUTS, Facts, Verdict
from seedesk.importing.roles.identifiers import NAMING, names_things
from seedesk.importing.roles.leaks import SHORT, part_sets, proportional
from seedesk.importing.roles.own_estimate import guess_own_estimate
from seedesk.text.headings import heading
from seedesk.text.senses import Sense

Reasons = dict[str, Message]


def guess_roles(facts: Facts, not_begun: NDArray[np.bool_]) -> tuple[dict[str, str], Reasons, list[Notice]]:
    """Gives each part of the effort with the name of its set, the doubts, and the notices."""
    only_named = facts.table.recipe.only_named
    untested = facts.among(Role.EFFORT, Role.NAME, Role.STATUS, *(INPUTS if only_named else ()))
    tested = {name: x for name, x in facts.numbers.items() if name not in untested}
    tested = {name: x for name, x in tested.items() if not names_things(facts.headings[name])}
    # A tracker's sum over subtasks mostly equals the effort, and would add up to it with any small number.
    shares = {name: x for name, x in tested.items() if facts.layout.use(name) != "effort"}
    sets = part_sets(facts.effort, shares, facts.headings) if len(shares) > 1 else []
    tied = {name: message("roles.sum", parts=[*parts]) for parts in sets for name in parts}
    for name in tied:
        facts.judge(name, Role.AFTERWARDS, tied[name])
    if not only_named:
        tied |= exclusions.tied_to_effort(facts, {name: x for name, x in tested.items() if name not in tied})
        facts.judge(_own_estimate(facts, tied), Role.OWN_ESTIMATE, message("roles.own-estimate"))
        facts.judge(_group(facts), Role.GROUP, message("roles.group"))
    facts.judge(_duration(facts), Role.DURATION, message("roles.duration"))
    for name in facts.free():
        if reason := exclusions.no_measure(facts, name):
            facts.judge(name, Role.IGNORED, reason)
        elif reason := exclusions.hindsight(facts, name) or tied.get(name) or exclusions.phase(facts, name):
            facts.judge(name, Role.AFTERWARDS, reason)
        elif reason := exclusions.unwanted(facts, name):
            facts.judge(name, Role.IGNORED, reason)
    doubts = judge_unproven(facts, not_begun) if facts.free() else {}
    exclusions.judge_repeats(facts)
    notices = [*_suspects(facts, tied), *_left_out(facts, sets, doubts)]
    facts.verdicts |= {name: Verdict(Role.DRIVER, facts.typed[name].guess) for name in facts.free()}
    if facts.among(Role.EFFORT) and not facts.among(*INPUTS):
        notices.append(Notice("no-drivers", message("roles.notice.no-drivers")))
    return {name: _set_name(facts, parts) for parts in sets for name in parts}, doubts, notices


def _suspects(facts: Facts, tied: Reasons) -> Iterator[Notice]:
    """Of the inputs that may be known only afterwards all the same."""
    reasons = {name: exclusions.hindsight(facts, name) or tied.get(name) for name in facts.among(Role.DRIVER)}
    reasons |= {name: tied.get(name) for name in facts.among(Role.OWN_ESTIMATE)}
    for name in facts.free(Kind.NUMERIC) if len(facts.effort) > 2 * SHORT else ():
        if facts.headings[name].has(Sense.SIZE) and proportional(facts.data[name], facts.effort):
            reasons[name] = message("roles.in-proportion")
    for name, why in reasons.items():
        if why:
            yield Notice("hindsight-driver", message("roles.notice.suspect", column=name, reason=why), name)


def _left_out(facts: Facts, sets: list[list[str]], doubts: Reasons) -> Iterator[Notice]:
    """Of the columns that were guessed to be known only afterwards. A set of parts gets one."""
    late = [name for name in facts.among(Role.AFTERWARDS) if not facts.choices[name].role]
    for name in filter(late.__contains__, facts.table.columns):
        parts = next((parts for parts in sets if name in parts), None)
        if name in doubts:
            yield Notice("assumed-afterwards", message("roles.notice.assumed", column=name), name)
        elif not parts:
            text = message("roles.notice.late", column=name, reason=facts.verdicts[name].reason)
            yield Notice("known-afterwards", text, name)
        elif name == parts[0]:
            yield Notice("known-afterwards", message("roles.notice.parts", parts=[*parts]), name)


def _set_name(facts: Facts, parts: list[str]) -> str:
    if group := facts.table.group_above(parts):
        return group
    phases = 2 * sum(heading(name.partition("(")[0]).names_phase() for name in parts) > len(parts)
    return say("roles.set-of-phases") if phases else say("roles.set-of-parts", first=parts[0])


def _duration(facts: Facts) -> str | None:
    names = [name for name in facts.free(Kind.NUMERIC) if facts.headings[name].is_duration]
    names = [name for name in names if not facts.layout.use(name) and (facts.data[name] > 0).any()]
    return min(names, key=lambda name: not facts.headings[name].has(Sense.DURATION), default=None)


def _group(facts: Facts) -> str | None:
    """An epic, a release or a task's project, which most rows have and share. A project before a story."""
    free, of_tasks = facts.free(Kind.CATEGORICAL), facts.items == Items.TASKS
    names = facts.layout.with_use("group", free) + facts.layout.with_use("project", free)
    for name in [] if facts.layout else sorted(free, key=lambda name: facts.headings[name].has(Sense.TASK)):
        said = facts.headings[name]
        project = of_tasks and said.has(Sense.PROJECT) and said.only(NAMING | Sense.TITLE)
        names += [name] if project or (said.has(Sense.GROUP) and not said.other_words) else []
    for name in names:
        typed = facts.typed[name]
        filled = typed.labels.counts.total() if typed.labels and not typed.multi_valued else 0
        if 2 * filled >= len(facts.effort) and 2 < 2 * len(typed.levels) <= filled:
            return name
    return None


def _own_estimate(facts: Facts, tied: Reasons) -> str | None:
    """Tasks are often booked as they were estimated. A project's estimate that always came true is a copy."""
    excused = message("roles.equal") if facts.items == Items.TASKS else None
    free = [name for name in facts.free(Kind.NUMERIC) if tied.get(name) in (None, excused)]
    listed = (name for name in facts.layout.with_use("own_estimate", free) if (facts.data[name] > 0).any())
    return next(listed, None) or guess_own_estimate(facts, free)
