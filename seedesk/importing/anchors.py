"""The roles that come first, since all other guesses build on them: the effort, name, title and status."""

from collections.abc import Mapping
from dataclasses import dataclass

from seedesk.common.messages import message, say
from seedesk.history.columns import Items, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.importing.column_reader import ColumnReader
from seedesk.importing.questions import Question
from seedesk.importing.roles.effort import ask, guess_effort
from seedesk.importing.roles.facts import Verdict, Verdicts, adding, with_role
from seedesk.importing.roles.identifiers import guess_items, guess_name, guess_title
from seedesk.importing.roles.status import guess_status
from seedesk.importing.roles.units import PER_HOUR, in_milliseconds
from seedesk.importing.tables.unit_column import unit_column
from seedesk.importing.text.vocabulary import Sense

_MANY_ROWS = 200
"""So many small efforts of no stated unit are the hours of tasks, and not the months of projects."""


@dataclass(frozen=True)
class Anchors:
    verdicts: Verdicts
    """With the user's own choices."""
    question: Question | None
    """Where the effort is not found."""
    read_as: str
    numbers: Mapping[str, Floats]
    items: Items


def find_anchors(reader: ColumnReader, settled: Verdicts | None = None) -> Anchors:
    table, layout = reader.table, reader.layout
    verdicts, question = _with_effort(reader, settled or _chosen(reader))
    effort = with_role(verdicts, Role.EFFORT)
    read_as, numbers = reader.read_work(effort, with_role(verdicts, Role.OWN_ESTIMATE))
    efforts = numbers[effort] if effort else None
    timed = read_as in (*PER_HOUR, "hours") or (not read_as and len(table.rows) > _MANY_ROWS)
    hours = efforts / PER_HOUR.get(read_as, 1) if efforts is not None and timed else None
    items = table.recipe.items or guess_items(table, layout, hours)
    for role in (Role.STATUS, Role.NAME, Role.TITLE):
        if settled or with_role(verdicts, role):
            continue
        free = {name: kind for name, kind in reader.broad.items() if name not in verdicts}
        free = {name: kind for name, kind in free.items() if table.cells[name].forms.any()}
        if role == Role.STATUS:
            listed = layout.with_use(role, free) if layout else []
            name = guess_status(table, listed or [name for name in free if free[name] != Kind.DATE], items)
        elif layout and layout.with_use(role, free):
            name = layout.with_use(role, free)[0]
        elif role == Role.NAME:
            name = guess_name(table, free.items(), efforts, items)
        else:
            name = guess_title(table, [name for name in free if free[name] == Kind.TEXT], items)
        verdicts = adding(verdicts, name, role, message(f"roles.{role}"))
    return Anchors(verdicts, question, read_as, numbers, items)


def _chosen(reader: ColumnReader) -> Verdicts:
    """By the user, and the columns that only serve another."""
    twins = in_milliseconds(reader.table)
    found = {name: Verdict(Role.IGNORED, message("roles.milliseconds", other=twins[name])) for name in twins}
    if units := unit_column(reader.table.cells):
        found[units] = Verdict(Role.IGNORED, message("roles.unit"))
    for name, choice in reader.choices.items():
        # Project format 1 had no role for a status, and called it known afterwards.
        outdated = choice.role == Role.AFTERWARDS and choice.reason and choice.reason.key == "lists.as-given"
        if choice.role and not (outdated and reader.table.headings[name].has(Sense.STATUS)):
            found[name] = Verdict(choice.role, choice.reason)
    return found


def _with_effort(reader: ColumnReader, verdicts: Verdicts) -> tuple[Verdicts, Question | None]:
    if with_role(verdicts, Role.EFFORT):
        return verdicts, None
    # Another column never stands in for the chosen one unasked.
    for name, choice in reader.table.recipe.columns.items():
        if choice.role == Role.EFFORT:
            return verdicts, ask(reader.table, say("roles.ask.gone", column=name), reader.numbers)
    free = {
        name: values
        for name, values in reader.numbers.items()
        if name not in verdicts and reader.choices[name].kind in (None, Kind.NUMERIC)
    }
    guess = guess_effort(reader.table, free, reader.layout)
    if isinstance(guess, Question):
        return verdicts, guess
    return adding(verdicts, guess[0], Role.EFFORT, guess[1]), None
