"""An import under way: everything that is read and guessed so far, and what is still open."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.messages import message
from seedesk.common.progress import Progress, unwatched
from seedesk.history.columns import Column, Items, Kind, Role, Stage
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.anchors import Anchors, find_anchors
from seedesk.importing.checks import data_problems, rows_named
from seedesk.importing.column_reader import ColumnReader, without_code
from seedesk.importing.columns.kinds import Typed
from seedesk.importing.grids.cells import ERROR, NUMBER
from seedesk.importing.layouts import Layout
from seedesk.importing.problems import MOST_CELLS_LISTED, Problem, cell_problems, left_out_problems
from seedesk.importing.questions import Question
from seedesk.importing.roles.dates import with_dates
from seedesk.importing.roles.evidence import Doubt
from seedesk.importing.roles.facts import INPUTS, Facts, with_role
from seedesk.importing.roles.guessing import Guess, guess_roles
from seedesk.importing.roles.stages import Stages, find_stages, stage_question
from seedesk.importing.roles.units import PER_HOUR, tracked_unit
from seedesk.importing.tables.repeats import repeated_rows
from seedesk.importing.tables.table import REPEAT, Table
from seedesk.importing.tables.unit_column import unit_column

_EXPECTED = (Kind.NUMERIC, Kind.DATE, Kind.ORDINAL)
_UNUSED = (Role.IGNORED, Role.AFTERWARDS)


@dataclass(frozen=True, eq=False)
class Draft:
    sheet: str
    table: Table
    columns: list[Column]
    records: pd.DataFrame
    unit: str
    """Of the effort in `records`."""
    read_as: str
    """What the effort's cells were taken to count, before seconds and minutes became hours."""
    questions: list[Question]
    problems: list[Problem]
    doubts: tuple[Doubt, ...] = ()
    items: Items = Items.PROJECTS
    layout: Layout | None = None

    @cached_property
    def history(self) -> History:
        """Only where an effort column is chosen."""
        return History(self.records, self.columns, self.unit, notices=self.notices, items=self.items)

    @property
    def effort(self) -> str | None:
        return next((column.name for column in self.columns if column.role == Role.EFFORT), None)

    @property
    def notices(self) -> list[Notice]:
        return [problem.notice for problem in self.problems]


@np.errstate(all="ignore")  # a cell may hold 0, or 1e308
def draft_table(table: Table, progress: Progress = unwatched, *, as_is: bool = False) -> Draft:
    """With `as_is`, the rows are a history's own: none is a repeat, and no cell has an address."""
    reader = ColumnReader(table)
    anchors = find_anchors(reader)
    if not as_is and len(repeats := _repeats(table, anchors)):
        reader = ColumnReader(table := table.without(repeats, REPEAT))
        still_numbers = with_role(anchors.verdicts, Role.EFFORT) in reader.numbers
        anchors = find_anchors(reader, anchors.verdicts if still_numbers else None)
    codes = {} if as_is else reader.missing_codes(anchors.verdicts)
    facts = _facts(reader, anchors, codes, progress)
    settled = with_dates(facts, anchors.verdicts)
    stages = find_stages(facts, settled)
    finished = np.where(stages.of_rows == Stage.FINISHED, facts.effort, np.nan)
    guess = guess_roles(replace(facts, effort=finished, not_begun=stages.of_rows == Stage.OPEN), settled)
    progress(0.85)

    unit = "hours" if anchors.read_as in PER_HOUR else anchors.read_as
    typed, data = _as_kept(reader, anchors, facts, guess, unit)
    columns = [_column(reader, name, its, guess, stages) for name, its in typed.items()]
    labelled = {name: its.labels.array for name, its in typed.items() if its.labels}
    records = typed_frame(data | labelled, pd.Index(table.ids))

    codes = {name: code for name, code in codes.items() if guess.verdicts[name].role not in _UNUSED}
    problems = [each for column in columns for each in _cell_problems(reader, column, records, codes)]
    if with_role(settled, Role.EFFORT):
        letters = None if as_is else {name: table.letter(name) for name in table.columns}
        kept = [name for name, choice in reader.choices.items() if choice.keep_codes]
        problems += data_problems(History(records, columns, unit, items=anchors.items), letters, data, kept)
    notices = [*_role_notices(reader, guess), *_value_notices(reader, anchors, codes), *stages.notices]
    problems += [*left_out_problems(table), *map(Problem, notices)]
    questions = _questions(
        reader, anchors.question or (None if as_is else stage_question(facts, settled, stages))
    )
    found = (guess.doubts, anchors.items, reader.layout)
    return Draft("", table, columns, records, unit, anchors.read_as, questions, problems, *found)


def _repeats(table: Table, anchors: Anchors) -> NDArray[np.intp]:
    name, effort = with_role(anchors.verdicts, Role.NAME), with_role(anchors.verdicts, Role.EFFORT)
    if not name or not effort:
        return np.empty(0, dtype=np.intp)
    rows = repeated_rows(table, name, anchors.numbers[effort])
    return rows[~np.isin(table.rows[rows], table.grid.find(table.recipe.keep_rows))]


def _facts(reader: ColumnReader, anchors: Anchors, codes: Mapping[str, int], progress: Progress) -> Facts:
    table, typed, data = reader.table, {}, {}
    numbers = {name: without_code(values, codes.get(name)) for name, values in anchors.numbers.items()}
    for step, name in enumerate(table.columns):
        progress(0.7 * step / len(table.columns))
        role = anchors.verdicts[name].role if name in anchors.verdicts else None
        typed[name] = reader.typed(name, role, numbers.get(name), codes.get(name))
        data[name] = reader.data(name, typed[name], numbers.get(name))
    effort, rows = with_role(anchors.verdicts, Role.EFFORT), len(table.rows)
    efforts, none = numbers[effort] if effort else np.full(rows, np.nan), np.zeros(rows, bool)
    return Facts(table, reader.layout, anchors.items, anchors.read_as, typed, data, numbers, efforts, none)


def _as_kept(
    reader: ColumnReader, anchors: Anchors, facts: Facts, guess: Guess, unit: str
) -> tuple[dict[str, Typed], dict[str, NDArray[Any]]]:
    """With work in the effort's unit, and with unused columns as they were written."""
    table, typed, data, read_as = reader.table, dict(facts.typed), dict(facts.data), anchors.read_as
    for name, (role, _) in guess.verdicts.items():
        is_work = role in (Role.EFFORT, Role.OWN_ESTIMATE) or name in guess.part_sets
        if role in _UNUSED and not is_work and reader.values.questions.get(name):  # nothing is asked about it
            typed[name] = Typed(Kind.TEXT)
            data[name] = reader.data(name, typed[name], None)
        elif role in _UNUSED and facts.numbers.get(name) is not anchors.numbers.get(name):  # with its -1
            typed[name] = reader.typed(name, role, anchors.numbers[name], None)
            data[name] = reader.data(name, typed[name], anchors.numbers[name])
        elif typed[name].kind == Kind.NUMERIC and read_as in PER_HOUR:
            its = table.headings[name].unit or tracked_unit(table, name, data[name], reader.layout)
            if role == Role.EFFORT or (
                its in ("", read_as) if is_work else its == read_as and facts.use(name)
            ):
                data[name] = data[name] / PER_HOUR[read_as]
    if unit and (units := unit_column(table.cells)):  # or an export would be converted a second time
        typed[units], data[units] = Typed(Kind.TEXT), np.full(len(table.rows), unit, dtype=object)
    return typed, data


def _column(reader: ColumnReader, name: str, typed: Typed, guess: Guess, stages: Stages) -> Column:
    role, reason = guess.verdicts[name]
    part_set = reader.choices[name].part_set or guess.part_sets.get(name, "")
    return replace(
        Column(name, typed.kind, role, typed.levels, typed.multi_valued, reason),
        kind_guessed=role == Role.DRIVER and typed.guess is not None,
        stages=stages.by_column.get(name, {}),
        part_set=part_set if role == Role.AFTERWARDS else "",
    )


def _cell_problems(
    reader: ColumnReader, column: Column, records: pd.DataFrame, codes: Mapping[str, int]
) -> list[Problem]:
    name, tally = column.name, reader.table.cells[column.name].tally
    if column.kind not in _EXPECTED and not tally[ERROR]:
        return []
    if (column.role in _UNUSED and reader.choices[name].role) or not (
        gaps := pd.isna(records[name].array)
    ).any():
        return []
    gaps = gaps & (reader.numbers[name] != codes[name]) if name in codes else gaps
    return cell_problems(reader.table, name, gaps, column.kind)


def _role_notices(reader: ColumnReader, guess: Guess) -> Iterator[Notice]:
    for name, why in guess.suspects.items():
        yield Notice("hindsight-driver", message("roles.notice.suspect", column=name, reason=why), name)
    for name in reader.table.columns:
        role, reason = guess.verdicts[name]
        if any(doubt.column == name for doubt in guess.doubts):
            yield Notice("assumed-afterwards", message("roles.notice.assumed", column=name), name)
        elif role == Role.AFTERWARDS and not reader.choices[name].role:
            parts = [part for part, its in guess.part_sets.items() if its == guess.part_sets.get(name)]
            text = message("roles.notice.late", column=name, reason=reason)
            if not parts or name == parts[0]:
                yield Notice(
                    "known-afterwards", message("roles.notice.parts", parts=[*parts]) if parts else text, name
                )
    if with_role(guess.verdicts, Role.EFFORT) and not any(with_role(guess.verdicts, role) for role in INPUTS):
        yield Notice("no-drivers", message("roles.notice.no-drivers"))
    for name, unit in reader.values.units.items():
        bare = reader.table.cells[name].tally[NUMBER] and not reader.table.headings[name].unit
        if bare and guess.verdicts[name].role != Role.IGNORED:
            yield Notice("unit-assumed", message("roles.notice.unit-assumed", column=name, unit=unit), name)


def _value_notices(reader: ColumnReader, anchors: Anchors, codes: Mapping[str, int]) -> Iterator[Notice]:
    for name, code in codes.items():
        ids = reader.table.ids[reader.numbers[name] == code].tolist()
        cells = tuple(f"{reader.table.letter(name)}{row}" for row in ids[:MOST_CELLS_LISTED])
        text = message("roles.notice.missing-code", column=name, code=code, rows=rows_named(ids))
        yield Notice("missing-code", text, name, cells)
    if (effort := with_role(anchors.verdicts, Role.EFFORT)) and anchors.read_as in PER_HOUR:
        text = message("roles.notice.converted", column=effort, unit=anchors.read_as)
        yield Notice("unit-converted", text, effort)


def _questions(reader: ColumnReader, last: Question | None) -> list[Question]:
    """One for each option."""
    asked = [question for questions in reader.values.questions.values() for question in questions]
    first = {question.option: question for question in reversed(asked)}
    return [*reversed(first.values()), *([last] if last else [])]


def typed_frame(data: dict[str, Any], index: pd.Index) -> pd.DataFrame:
    """With text columns of dtype `str`."""
    if data and all(values.dtype == float for values in data.values()):
        return pd.DataFrame(np.array(list(data.values())).T, index, list(data), copy=False)
    columns = {
        name: pd.array(cells, "str") if cells.dtype == object else cells.copy()
        for name, cells in data.items()
    }
    return pd.DataFrame(columns, index, copy=False)
