"""A history in a few words, for a person to check against what they know."""

from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np

from seedesk.common.figures import YEARS
from seedesk.common.messages import Message, message
from seedesk.common.region import region
from seedesk.common.units import TIME_UNITS
from seedesk.history.columns import Column, Kind, Role, Stage
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.history.size import size_column

ROLE_ORDER = (
    *(Role.NAME, Role.TITLE, Role.EFFORT, Role.OWN_ESTIMATE, Role.DRIVER, Role.GROUP, Role.STATUS),
    *(Role.START, Role.DATE, Role.DURATION, Role.AFTERWARDS, Role.IGNORED),
)
"""For tables, so that what matters is in view."""
_ROUTINE = {
    *("title-rows", "note-rows", "summary-rows", "repeated-header", "other-table", "repeated-rows"),
    *("plan-rows", "parent-rows", "part-rows", "sum-of-parts"),
    *("beside-table", "known-afterwards", "assumed-afterwards", "unit-converted", "encoding-guessed"),
    *("other-sheets", "no-effort", "under-way", "cancelled", "finished-no-effort", "effort-not-positive"),
    *("unfilled-rows", "rolled-up", "details-joined", "no-drivers"),
}
"""Notices that need nothing done, or whose matter the overview or a question shows already."""


@dataclass(frozen=True)
class Status:
    column: Column
    value: str
    """Empty for a blank cell."""
    stage: Stage
    rows: int


@dataclass(frozen=True, eq=False)
class Glance:
    """All that the review shows of a history, worked out away from the window's thread."""

    history: History
    overview: Message
    largest: list[tuple[str, Message]]
    size: Column | None
    statuses: list[Status]

    @classmethod
    def of(cls, history: History) -> Self:
        return cls(history, overview(history), largest(history), plotted_size(history), statuses(history))


def is_routine(notice: Notice) -> bool:
    return notice.code in _ROUTINE


def plotted_size(history: History) -> Column | None:
    """The size; or the own estimate, where far more rows have one; or any number known beforehand."""
    size, own = size_column(history) if history.used.any() else None, history.past_own_estimate
    if size and own and 1.5 * history.table[size.name].count() < len(history.past_values(own)):
        return own
    return size or next((each for each in history.numeric_inputs if len(history.past_values(each))), None)


def statuses(history: History) -> list[Status]:
    """Every value that decides a row's stage: unknown ones first, then the status's, the commonest first."""
    assumed = (each.text.arguments["values"] for each in history.notices if each.code == "status-assumed")
    unknown, found = {value for values in assumed if isinstance(values, list) for value in values}, []
    for column in (column for column in history.columns if column.stages):
        cells = history.records[column.name]
        counts = {**cells.value_counts(), "": cells.isna().sum()}
        found += [
            Status(column, value, stage, int(counts.get(value, 0))) for value, stage in column.stages.items()
        ]
    return sorted(
        (each for each in found if each.rows),
        key=lambda each: (each.column.role != Role.STATUS, each.value not in unknown, -each.rows),
    )


def role_name(role: Role) -> Message:
    return message(f"history.role.{role}")


def stage_name(stage: Stage) -> Message:
    return message(f"history.stage.{stage}")


def overview(history: History) -> Message:
    """As in "113 finished tasks, 940 hours in all, March 2019 to May 2024; 45 open"."""
    efforts = history.records[history.effort].to_numpy()[history.used]
    facts = [message(f"history.finished.{history.items}", count=len(efforts))]
    if len(efforts):
        total = float(efforts.sum())
        facts.append(message("history.total", amount=effort_amount(history, round(total, int(total < 100)))))
    facts += _period(history)
    others = [message(f"history.beside.{key}", count=n) for key, n in not_counted(history).items() if n]
    key = "history.overview-with-others" if others else "history.overview"
    return message(key, finished=_in_a_row(facts), others=others)


def effort_amount(history: History, value: float) -> Message:
    """An effort that was recorded, in full and with its unit."""
    if history.unit in TIME_UNITS:
        return message(f"history.amount.{history.unit}", count=value)
    if len(history.currency) == 1 and region().currency_first:
        return message("history.amount.sign-first", count=value, unit=history.unit)
    return message(
        "history.amount.other" if history.unit else "history.amount.bare", count=value, unit=history.unit
    )


def moment_text(moment: date) -> str:
    """In the user's regional format, with the time of day where it has one."""
    clock = f"{moment:%H:%M}"
    return region().day(moment) if clock == "00:00" else f"{region().day(moment)} {clock}"


def row_states(history: History) -> np.ndarray:
    """For each record its stage, or `left_out` (by the user), or `no_effort` (finished, but with none)."""
    states = history.stages.astype("U9")
    states[(states == Stage.FINISHED) & ~history.used] = "no_effort"
    states[history.records.index.isin(list(history.left_out))] = "left_out"
    return states


def not_counted(history: History) -> dict[str, int]:
    """How many records are in each state but finished."""
    states = row_states(history)
    order = (Stage.OPEN, Stage.UNDER_WAY, Stage.CANCELLED, "no_effort", "left_out")
    return {str(state): int((states == state).sum()) for state in order}


def largest(history: History, count: int = 5) -> list[tuple[str, Message]]:
    """The finished rows with the most effort, by name. A total that was taken for a row shows up here."""
    efforts = np.where(history.used, history.records[history.effort].to_numpy(), 0)
    found = []
    for row in np.argsort(-efforts, kind="stable")[: min(count, history.used.sum())].tolist():
        name = " ".join(dict.fromkeys(filter(None, (history.name_of(row), history.titles[row]))))
        found.append((name, effort_amount(history, round(float(efforts[row]), 2))))
    return found


def _period(history: History) -> list[Message]:
    """From the first start to the last end of the finished work."""
    columns = [column for role in (Role.START, Role.DATE) if (column := history.with_role(role))]
    dated = [column.name for column in columns if column.kind == Kind.DATE]
    names = dated or [column.name for column in columns if column.kind == Kind.NUMERIC][-1:]
    moments = history.records.loc[history.used, names].stack().dropna()
    if moments.empty or not (dated or moments.between(*YEARS).all()):
        return []
    first, last = (
        _month(end) if dated else message("history.year", year=end) for end in (moments.min(), moments.max())
    )
    return [first if first == last else message("history.period", first=first, last=last)]


def _month(day: date) -> Message:
    return message(f"history.month.{day.month}", year=day.year)


def _in_a_row(facts: list[Message]) -> Message:
    return message("history.and-then", first=facts[0], rest=_in_a_row(facts[1:])) if facts[1:] else facts[0]
