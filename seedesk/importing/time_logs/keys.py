"""Whether a table is a time log, and which of its columns name the work and split it."""

import numpy as np

from seedesk.common.messages import say
from seedesk.history.columns import Kind, Role
from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import TEXT
from seedesk.importing.questions import Question
from seedesk.importing.roles.units import LONGEST_ENTRY
from seedesk.importing.tables.clock_times import clock_hours
from seedesk.importing.time_logs.log import Keys, Log
from seedesk.importing.time_logs.split_projects import are_surely_parts, carried_over, split_project
from seedesk.text.senses import Sense

_MILESTONE = Sense.START | Sense.END | Sense.ESTIMATE | Sense.REVISED
"""A list of tasks says when they began or ended. A diary just has a date, or a start time."""
_WORDS = Sense.REMARK | Sense.TITLE | Sense.TASK
_NO_WORDS = Sense.ID | Sense.CODE | Sense.CATEGORY | Sense.DATE | Sense.PERIOD | Sense.TIME | Sense.STATUS
_FEWEST_GROUPS, _ENOUGH_GROUPS = 3, 8
_NEARLY_ALL = 0.9
_OWN_NAMES = 0.75
"""Where this share of a column's values stands on one row each, it may name rows and gather none."""


def guess_keys(log: Log) -> tuple[Keys, Question | None] | None:
    """None where the rows are no entries. Empty keys are entries that nothing gathers.

    An entry has hours and a day, a person, an activity or a comment, and shares its project or task with
    other entries. It has no name, estimate or size of its own, which tells a log from a list of tasks.
    """
    if not (effort := log.draft.effort):
        return None
    if (split := split_project(log)) and _suits_choices(log, split[:1]):
        sure = are_surely_parts(log, split[1]) and len(log.counts(split[0])) >= _ENOUGH_GROUPS
        return split[:1], None if sure else _whether(split[0], [split[:1]])
    periods = [name for name in log.headed("period") if not any(map(str.isdigit, name))]
    marked = bool(log.people or log.comments or log.headed("activity") or periods)
    if log.says_so or log.when or marked:
        return _keys_of_entries(log, effort, bool(periods), marked)
    if (project := carried_over(log, effort)) and _suits_choices(log, (project,)):
        return (project,), _whether(project, [(project,)])
    return None


def _keys_of_entries(
    log: Log, effort: str, periods: bool, marked: bool
) -> tuple[Keys, Question | None] | None:
    """Rows are `marked` by a person, a comment, an activity, or one of the `periods`, such as a week."""
    draft, day = log.draft, log.when
    if len(draft.records) < 2 * _FEWEST_GROUPS:
        return None
    short, as_one = _fits_a_day(log, effort), np.zeros(len(draft.records), np.intp)
    clocked = clock_hours(draft.table) is not None
    dated = not log.headings[day].has(_MILESTONE, but=Sense.TIME) if day else periods
    diary = log.says_so or (short and (clocked or dated))
    texts = [each.name for each in draft.columns if each.kind != Kind.DATE and each.name not in log.people]
    named = log.naming(texts) or [name for name in log.headed("client") if diary]
    named = named or [name for name in log.headed("activity") if short and not (diary or day)]
    words = _free_texts(log, texts) if diary else []
    bare = diary and not _has_own_facts(log, as_one, tuple(words)) and not _may_be_tasks(log, as_one)
    ways = []
    if gathered := log.says_so or not any(_names_rows(log, name) for name in named):
        ways = _ways_to_gather(log, named)
        ways = [keys for keys in ways if not _has_own_facts(log, log.groups(keys)[0], keys)]
        # Clients order the same kinds of project, and now and then one of them twice.
        ways = [keys for keys in ways if diary or len(log.groups(keys)[1]) < _NEARLY_ALL * len(as_one)]
    # In a diary, entries with the same words are the same work. In a list of tasks, a weekly call is not.
    journal = clocked or (day == draft.columns[0].name and marked)
    if bare and not ways and (journal or gathered):
        ways = [(name,) for name in words or named if len(log.counts(name))]
    if not (ways := [keys for keys in ways if _suits_choices(log, keys)]):
        return ((), None) if bare else None
    plain = [keys for keys in ways if not _may_be_tasks(log, log.groups(keys)[0])]
    if (log.counts((keys := _best(log, plain or ways))[-1]) == 1).all():
        return (), None
    # The hours of a week or a month fit no day.
    booked = keys[-1] in log.headed("project") and ((periods and log.people) or (dated and log.is_sized))
    sure = bool(plain and (booked or (short and (day or clocked or keys[-1] not in named))))
    # Of several columns under unknown abbreviations, nothing tells which is the work order or the machine.
    sure = sure and not (ways[1:] and not any(log.headings[name].senses for *_, name in ways))
    return keys, None if log.says_so or sure else _whether(keys[-1], ways)


def _whether(shared: str, ways: list[Keys]) -> Question:
    answers = [([*each] if each[1:] else each[0], say("time_logs.by", columns=each)) for each in ways]
    cause = say("time_logs.whether", column=shared)
    return Question("roll_up", cause, (*answers, (False, say("time_logs.as-they-are"))))


def guess_splits(log: Log, keys: Keys) -> Keys:
    """A column of activities and one of roles, where each has a few values that projects share."""
    groups, splits = log.groups(keys)[0], []
    # Harvest calls its activities tasks, and many people type theirs as the description.
    for names in ([*log.headed("activity"), *log.headed("task")], log.headed("role")):
        splits += [name for name in names if name not in keys and log.is_shared(name, groups)][:1]
    return tuple(dict.fromkeys(splits))


def _fits_a_day(log: Log, effort: str) -> bool:
    """Whether hardly a row has more work than that. A bare Time may be minutes, and an Effort months."""
    values, unit = log.draft.records[effort], log.draft.unit
    if not unit and (log.headings[effort].has(Sense.TIME | Sense.DURATION | Sense.TOTAL) or log.people):
        unit = "minutes" if (values.dropna() % 5 == 0).mean() > 0.8 else "hours"
    return bool((values > LONGEST_ENTRY.get(unit, 0)).mean() < 0.05)


def _suits_choices(log: Log, keys: Keys) -> bool:
    """Whether adding up keeps the columns that the user named as drivers or as the group."""
    table, groups = log.draft.table, log.groups(keys)[0]
    named = [name for name, each in table.recipe.columns.items() if each.role in (Role.DRIVER, Role.GROUP)]
    return all(name != keys[-1] and log.is_constant(name, groups) for name in map(table.named, named) if name)


def _ways_to_gather(log: Log, names: list[str]) -> list[Keys]:
    """An activity that projects share is no task, and a code only repeats a name."""
    projects = [name for name in names if name in log.headed("project")]
    ways: list[Keys] = []
    for name in sorted(names, key=lambda name: (name not in projects, -log.counts(name).sum())):
        codes = log.codes(name)
        shared = (log.is_shared(name, log.codes(each)) for each in projects if name not in projects)
        twins = (log.is_constant(name, log.codes(its)) and log.is_constant(its, codes) for *_, its in ways)
        if len(log.counts(name)) >= _FEWEST_GROUPS and not any(shared) and not any(twins):
            # Two clients can each have a project called Website, and two projects a task called Login.
            owners = log.headed("client") if name in projects else projects
            apart = [each for each in owners[:1] if not log.is_constant(each, codes, exactly=True)]
            ways.append((*(each for each in apart if log.counts(each).sum() >= log.counts(name).sum()), name))
    return ways


def _free_texts(log: Log, names: list[str]) -> list[str]:
    """The columns in which a diary may say what was done."""
    wordy = [name for name in names if name != log.draft.effort and log.draft.table.cells[name].tally[TEXT]]
    entries = {name: log.counts(name).sum() for name in wordy if len(log.counts(name)) >= _FEWEST_GROUPS}
    headed = {*log.headed("activity"), *log.headed("task")}
    headed.update(name for name, said in log.headings.items() if said.has(_WORDS) or said.just(Sense.NAME))
    free = {name for name in entries if not (log.headings[name].has(_NO_WORDS) or log.headings[name].unit)}
    headed.update(its.name for its in log.draft.columns if its.kind == Kind.TEXT and its.name in free)
    # Where those name only some entries or a kind of work, a heading of other words may name it.
    full = {name for name in entries if entries[name] >= _NEARLY_ALL * max(entries.values())}
    named = bool(full & headed - {*log.headed("activity"), *log.comments})
    found = [name for name in entries if name in headed or (name in free and not named)]
    # Where each entry says in its own words what was done, a stock remark beside it is no name.
    told = [name for name in log.headed("activity") if name in full and _names_rows(log, name)]
    return [name for name in found if not told or name in told or not log.headings[name].has(Sense.REMARK)]


def _best(log: Log, ways: list[Keys]) -> Keys:
    """Of those that name most entries, the coarsest that leaves enough rows to learn from."""
    named = {keys: log.counts(keys[-1]).sum() for keys in ways}
    sizes = {
        keys: len(log.counts(keys[-1])) for keys in ways if named[keys] >= _NEARLY_ALL * max(named.values())
    }
    enough = [keys for keys in sizes if sizes[keys] >= _ENOUGH_GROUPS]
    # Numbers such as Task 1 may begin anew in each story.
    worded = [keys for keys in enough if log.draft.table.cells[keys[-1]].tally[TEXT]]
    return min(worded or enough, key=sizes.__getitem__) if enough else max(sizes, key=sizes.__getitem__)


def _has_own_facts(log: Log, groups: Integers, keys: Keys = ()) -> bool:
    """Whether the rows of one group differ in what is known of a task before it is done, or in its name."""
    no_facts = [*log.headed("role"), *log.people, log.when, *keys]  # a key differs only in its spelling
    for column in (column for column in log.draft.columns if column.name not in no_facts):
        said = log.headings[column.name]
        measures = column.is_input and column.kind == Kind.NUMERIC and not log.says_so
        names = column.role in (Role.NAME, Role.TITLE) and (
            said.has(Sense.NAME | Sense.TITLE) or not (log.when or column.name in log.comments)
        )
        plans = said.has(Sense.SIZE | Sense.ESTIMATE | Sense.RATING)
        if (measures or names or plans) and not log.is_constant(column.name, groups):
            return True
    return False


def _may_be_tasks(log: Log, groups: Integers) -> bool:
    """Whether the rows of one group differ in their status. A tick may only say that an entry is billed."""
    statuses = (each for each in log.draft.columns if each.role == Role.STATUS)
    ticked = bool(log.people and log.day and log.headed("activity"))
    return not all(log.is_constant(its.name, groups) or (ticked and len(its.levels) < 3) for its in statuses)


def _names_rows(log: Log, name: str) -> bool:
    """A log may have many tasks with one entry, but then most of its entries are on the few others."""
    counts = log.counts(name)
    once = int(np.sum(counts == 1))
    return once >= _OWN_NAMES * len(counts) and 2 * once >= int(counts.sum()) > 0
