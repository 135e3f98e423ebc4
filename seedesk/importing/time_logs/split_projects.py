"""Tables that are no time logs, and yet give a project several rows."""

import numpy as np

from seedesk.history.columns import Kind, Role
from seedesk.importing.time_logs.log import Log
from seedesk.text.senses import Sense

_FEWEST_PROJECTS = 3
_NO_SIZE = Sense.COST | Sense.ACTUAL | Sense.END | Sense.PERSON


def split_project(log: Log) -> tuple[str, str] | None:
    """The columns of projects and of parts, where each project has one row for each phase, role or year."""
    projects = {name: len(log.counts(name)) for name in log.naming(log.headed("project"))}
    others = [column for column in log.draft.columns if column.name not in projects]
    are_named = any(column.role in (Role.NAME, Role.TITLE) for column in others)
    if max(projects.values(), default=0) < _FEWEST_PROJECTS or log.says_so or are_named:
        return None
    project = max(projects, key=projects.__getitem__)
    groups, said = log.codes(project), log.headings
    counts = (name for name in said if said[name].has(Sense.SIZE | Sense.COUNT, but=_NO_SIZE))
    sizes = (name for name in counts if not said[name].about_effort)
    if np.median(log.counts(project)) < 2 or not all(log.is_constant(name, groups) for name in sizes):
        return None
    splits = [*_headed_as_parts(log), *(column.name for column in others if column.kind == Kind.CATEGORICAL)]
    shared = (name for name in splits if log.is_shared(name, groups))
    return next(((project, name) for name in shared if len(log.pairs(name, groups)) == len(groups)), None)


def are_surely_parts(log: Log, split: str) -> bool:
    """By the heading of the column that tells them apart, or by a size that only the whole has."""
    return log.is_sized or split in _headed_as_parts(log)


def carried_over(log: Log, effort: str) -> str | None:
    """The column of projects, where several come again with the same size, as on each year's sheet."""
    sizes = [column.name for column in log.draft.columns if column.is_input and column.kind == Kind.NUMERIC]
    keys = [column.name for column in log.draft.columns if column.role == Role.NAME]
    projects = [name for name in log.naming(log.headed("project")) if keys in ([], [name])]
    if not sizes or not projects:
        return None
    groups = log.groups((projects[0],))[0]
    come_again = np.sum(np.bincount(groups + 1)[1:] > 1) > 1 and not log.is_constant(effort, groups)
    keep_size = come_again and all(log.is_constant(size, groups, exactly=True) for size in sizes)
    return projects[0] if keep_size else None


def _headed_as_parts(log: Log) -> list[str]:
    years = (name for name, said in log.headings.items() if said.just(Sense.YEAR))
    return [*log.headed("activity"), *log.headed("role"), *log.headed("period"), *log.people, *years]
