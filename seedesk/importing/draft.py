"""An import under way: everything that is read and guessed so far, and what is still open."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from seedesk.common.messages import Message, message
from seedesk.common.progress import Progress, unwatched
from seedesk.history.columns import Column, Items, Kind, Role, Stage
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.checks import data_problems, missing_code, rows_named
from seedesk.importing.columns.levels import TEXTS
from seedesk.importing.files.frames import frame_grid
from seedesk.importing.grids.cells import NUMBER
from seedesk.importing.problems import Problem, cell_problems, left_out_problems
from seedesk.importing.questions import Question
from seedesk.importing.recipe import Recipe
from seedesk.importing.roles.anchors import find_anchors, find_dates
from seedesk.importing.roles.facts import INPUTS, Facts
from seedesk.importing.roles.guessing import guess_roles
from seedesk.importing.roles.repeats import without_repeats
from seedesk.importing.roles.roll_ups import without_roll_ups
from seedesk.importing.roles.status import Stages
from seedesk.importing.roles.units import PER_HOUR, unit_of
from seedesk.importing.tables.table import Table, find_table, unit_column

_UNUSED = (Role.IGNORED, Role.AFTERWARDS)
_ABOUT_CELLS = ("unit-converted", "unit-assumed", "missing-code", "error-cells", "unreadable-cells")


@dataclass(frozen=True, eq=False)
class Draft:
    table: Table
    columns: list[Column]
    records: pd.DataFrame
    read_as: str
    """What the effort's cells were taken to count, before seconds and minutes became hours."""
    items: Items
    doubts: dict[str, Message]
    """The columns that are left out until the user says that they are known early, with what hangs on it."""
    questions: list[Question]
    problems: list[Problem]
    sheet: str = ""

    @cached_property
    def history(self) -> History:
        """Only where an effort column is chosen."""
        return History(self.records, self.columns, self.unit, notices=self.notices, items=self.items)

    @property
    def unit(self) -> str:
        return "hours" if self.read_as in PER_HOUR else self.read_as

    @property
    def effort(self) -> str | None:
        return self.with_role(Role.EFFORT)

    @property
    def notices(self) -> list[Notice]:
        return [problem.notice for problem in self.problems]

    def with_role(self, role: Role) -> str | None:
        return next((column.name for column in self.columns if column.role == role), None)

    def reading_problems(self, columns: Container[str]) -> list[Problem]:
        """Those about the sheet and the cells of these columns, which typed rows no longer show."""
        cells = (its for its in self.problems if its.notice.code in _ABOUT_CELLS)
        return [*(its for its in cells if its.notice.column in columns), *left_out_problems(self.table)]


def draft_records(records: pd.DataFrame, recipe: Recipe, progress: Progress = unwatched) -> Draft:
    """Of rows that are typed already. Every one is kept, under its id."""
    grid = replace(frame_grid(records.rename_axis(None)), rows=records.index.to_numpy())
    return draft_table(find_table(grid, recipe, as_is=True), progress, as_is=True)


@np.errstate(all="ignore")  # a cell may hold 0, or 1e308
def draft_table(table: Table, progress: Progress = unwatched, *, as_is: bool = False) -> Draft:
    """With `as_is`, the rows are a history's own: none is a repeat, and no cell has an address or a code."""
    question = find_anchors(facts := Facts(table))
    key = None if as_is else facts.with_role(Role.NAME)
    if key and (table := without_repeats(table, key, facts.effort)) is not facts.table:
        question = find_anchors(facts := Facts(table))
    effort = None if as_is else facts.with_role(Role.EFFORT)
    if effort and (table := without_roll_ups(table, effort, facts.effort, key)) is not facts.table:
        question = find_anchors(facts := Facts(table))
    written, codes = dict(facts.numbers), {}
    for step, name in enumerate(table.columns):
        progress(0.7 * step / len(table.columns))
        choice = facts.choices[name]
        measures = facts.role(name) in (None, *INPUTS, Role.DATE, Role.DURATION) or choice.part_set
        if name in written and measures and not (as_is or choice.keep_codes):
            codes[name] = missing_code(written[name])
        facts.read(name, codes.get(name))
    find_dates(facts)
    stages = Stages(facts)
    question = question or (None if as_is else stages.question())
    facts.effort = np.where(stages.of_rows == Stage.FINISHED, facts.effort, np.nan)
    part_sets, doubts, notices = guess_roles(facts, not_begun=stages.of_rows == Stage.OPEN)
    progress(0.85)

    for name in (name for name in facts.among(*_UNUSED) if name not in part_sets):
        # An unused column stays as it was written, and nothing is asked about it.
        if codes.pop(name, None) or facts.values.questions.get(name):
            facts.numbers |= {name: written[name]} if name in written else {}
            facts.read(name, as_text=bool(facts.values.questions.get(name)))
    _convert_to_hours(facts, part_sets)
    columns = [_column(facts, name, stages, part_sets.get(name, "")) for name in table.columns]
    labelled = {name: its.labels.array for name, its in facts.typed.items() if its.labels}
    records = typed_frame(facts.data | labelled, pd.Index(table.ids))
    asked = [question for questions in facts.values.questions.values() for question in questions]
    draft = Draft(table, columns, records, facts.unit, facts.items, doubts, one_each(*asked, question), [])

    problems = []
    for name in (name for name in table.columns if facts.choices[name].role not in _UNUSED):
        coded = written[name] == codes[name] if codes.get(name) else np.False_
        problems += cell_problems(table, name, facts.data[name], facts.typed[name].kind, coded)
        if coded.any():
            rows = rows_named(table.ids[coded].tolist())
            text = message("roles.notice.missing-code", column=name, code=codes[name], rows=rows)
            notices.append(Notice("missing-code", text, name, table.addresses(name, np.flatnonzero(coded))))
    if draft.effort:
        history = History(records, columns, draft.unit, items=facts.items)
        problems += data_problems(history, None if as_is else table, facts.data)
    notices += [*_unit_notices(facts), *stages.notices]
    return replace(draft, problems=[*problems, *left_out_problems(table), *map(Problem, notices)])


def one_each(*questions: Question | None) -> list[Question]:
    """The first question about each option."""
    return [*reversed({each.option: each for each in reversed(questions) if each}.values())]


def _convert_to_hours(facts: Facts, part_sets: dict[str, str]) -> None:
    """The effort, and the other columns of work that count seconds or minutes."""
    # A history's own rows come with their unit, and are converted already.
    timed = facts.unit in PER_HOUR or (facts.unit == "hours" and not facts.table.recipe.unit)
    for name in facts.numbers if timed else ():
        is_work = facts.role(name) in (Role.EFFORT, Role.OWN_ESTIMATE) or name in part_sets
        if facts.typed[name].kind == Kind.NUMERIC and (is_work or facts.layout.is_time(name)):
            unit = facts.unit if facts.role(name) == Role.EFFORT else unit_of(facts, name) or facts.unit
            facts.data[name] = facts.data[name] / PER_HOUR.get(unit, 1)
    if facts.unit and (units := unit_column(facts.table.cells)):  # or an export would be converted again
        facts.read(units, as_text=True)
        facts.data[units][:] = "hours" if facts.unit in PER_HOUR else facts.unit


def _column(facts: Facts, name: str, stages: Stages, part_set: str) -> Column:
    (role, reason), typed = facts.verdicts[name], facts.typed[name]
    guessed, its = role == Role.DRIVER and typed.guess is not None, stages.by_column.get(name, {})
    part_set = (facts.choices[name].part_set or part_set) if role == Role.AFTERWARDS else ""
    return Column(name, typed.kind, role, typed.levels, typed.multi_valued, reason, guessed, its, part_set)


def _unit_notices(facts: Facts) -> Iterator[Notice]:
    for name, unit in facts.values.units.items():
        bare = (facts.table.cells[name].forms == NUMBER) & pd.notna(facts.data[name])
        if bare.any() and not facts.headings[name].unit and facts.role(name) != Role.IGNORED:
            yield Notice("unit-assumed", message("roles.notice.unit-assumed", column=name, unit=unit), name)
    for name in facts.among(Role.EFFORT) if facts.unit in PER_HOUR else ():
        yield Notice("unit-converted", message("roles.notice.converted", column=name, unit=facts.unit), name)


def typed_frame(data: dict[str, Any], index: pd.Index) -> pd.DataFrame:
    """With text columns of dtype `str`."""
    if data and all(values.dtype == float for values in data.values()):
        return pd.DataFrame(np.array(list(data.values())).T, index, list(data), copy=False)
    columns = {name: pd.array(x, TEXTS) if x.dtype == object else x.copy() for name, x in data.items()}
    return pd.DataFrame(columns, index, copy=False)
