"""Whether a table is a time log, and which of its columns name the work and split it."""

import numpy as np

from seedesk.common.messages import say
from seedesk.history.columns import Kind, Role
from seedesk.history.drivers import Integers
from seedesk.importing.questions import Question
from seedesk.importing.text.vocabulary import Sense
from seedesk.importing.time_logs.log import Keys, Log

MOST_PARTS = 20
_NAMING = Sense.PROJECT | Sense.NAME | Sense.ID | Sense.CODE | Sense.TITLE
_LONGEST_ENTRY = {"hours": 24, "": 24, "days": 1}
_FEWEST_GROUPS = 3
_OWN_NAMES = 0.75
"""Where this share of a column's values stands on one row each, it names rows and gathers none."""


def guess_keys(log: Log) -> tuple[Keys, Question | None] | None:
    """None where the rows are no entries. Empty keys are entries that nothing gathers.

    An entry has hours and a day or a person, and shares its project or task with other entries. It has no
    estimate, size or status of its own, which is what tells a log from a list of tasks.
    """
    draft, headings, people = log.draft, log.headings, log.headed("person")
    if not draft.effort or len(draft.records) < 2 * _FEWEST_GROUPS:
        return None
    daily = log.day and (draft.records[draft.effort] > _LONGEST_ENTRY.get(draft.unit, 0)).mean() < 0.05
    if not daily and not people:
        return None
    texts = [each.name for each in draft.columns if each.kind != Kind.DATE and each.name not in people]
    named = [name for name in texts if headings[name].has(Sense.PROJECT) and headings[name].only(_NAMING)]
    described = [name for name in texts if headings[name].has(Sense.REMARK) and len(log.counts(name))][:1]
    if any(_single_share(log, name) >= _OWN_NAMES for name in named):
        return None
    gathering = [name for name in described if _single_share(log, name) < _OWN_NAMES]
    ways = _ways_to_gather(log, named) or _ways_to_gather(log, [*named, *gathering])
    if not ways and gathering == described:
        ways = [(name,) for name in named[:1] if len(log.counts(name))]
    ways = [keys for keys in ways if not _has_own_facts(log, log.groups(keys)[0])]
    if not ways:
        as_one = np.zeros(len(draft.records), dtype=np.intp)
        return ((), None) if daily and described and not _has_own_facts(log, as_one) else None
    if len(ways) == 1 and daily and _single_share(log, ways[0][-1]) < 0.5:
        return ways[0], None
    cause = say("time_logs.which") if ways[1:] else say("time_logs.whether", column=ways[0][-1])
    answers = [([*keys] if keys[1:] else keys[0], say("time_logs.by", columns=keys)) for keys in ways]
    return ways[0], Question("roll_up", cause, (*answers, (False, say("time_logs.as-they-are"))))


def guess_splits(log: Log, keys: Keys) -> Keys:
    """A column of activities and one of roles, where each has a few values that projects share."""
    groups, splits = log.groups(keys)[0], []
    # Harvest calls its activities tasks, and many people type theirs as the description.
    for names in ([*log.headed("activity"), *log.headed("task")], log.headed("role")):
        splits += [name for name in names if name not in keys and _is_shared(log, name, groups)][:1]
    return tuple(dict.fromkeys(splits))


def _ways_to_gather(log: Log, names: list[str]) -> list[Keys]:
    """From coarse to fine. An activity that projects share is no task, and a code only repeats a name."""
    sizes = {name: len(log.counts(name)) for name in names}
    projects = [name for name in names if name in log.headed("project")]
    ways: list[Keys] = []
    for name in sorted(names, key=lambda name: (sizes[name], log.headings[name].has(Sense.CODE | Sense.ID))):
        shared = (_is_shared(log, name, log.codes(project)) for project in projects if name not in projects)
        if sizes[name] < _FEWEST_GROUPS or any(shared):
            continue
        if ways and not log.is_constant(ways[0][0], log.codes(name)):
            ways.append((ways[0][0], name))
        elif not ways or sizes[name] > 1.05 * sizes[ways[-1][-1]]:
            ways.append((name,))
    return ways


def _is_shared(log: Log, name: str, groups: Integers) -> bool:
    if not 2 <= len(log.counts(name)) <= MOST_PARTS or log.is_constant(name, groups):
        return False
    groups_of_value = np.unique(log.pairs(name, groups)[:, 1], return_counts=True)[1]
    return bool((groups_of_value > 1).mean() >= 0.5)


def _has_own_facts(log: Log, groups: Integers) -> bool:
    """Whether the rows of one group differ in what is known of a task before it is done, or in its name."""
    table = log.draft.table
    chosen = {table.named(name) for name, choice in table.recipe.columns.items() if choice.role}
    for column in log.draft.columns:
        said = log.headings[column.name]
        measures = (
            column.is_input and column.kind == Kind.NUMERIC and (said.counts_things or column.name in chosen)
        )
        names = column.role == Role.NAME and column.kind == Kind.TEXT and said.has(Sense.NAME | Sense.TITLE)
        plans = column.role == Role.STATUS or said.has(Sense.SIZE | Sense.ESTIMATE | Sense.RATING)
        if (measures or names or plans) and not log.is_constant(column.name, groups):
            return True
    return False


def _single_share(log: Log, name: str) -> float:
    counts = log.counts(name)
    return float((counts == 1).mean()) if len(counts) else 0.0
