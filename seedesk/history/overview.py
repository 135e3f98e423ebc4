"""A history in a few words, for a person to check against what they know."""

from datetime import date

import numpy as np

from seedesk.common.messages import Message, message
from seedesk.history.columns import Kind, Role, Stage
from seedesk.history.history import History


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
    if history.unit in ("hours", "days", "weeks", "months"):
        return message(f"history.amount.{history.unit}", count=value)
    return message(
        "history.amount.other" if history.unit else "history.amount.bare", count=value, unit=history.unit
    )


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
        name = " ".join(filter(None, (history.name_of(row), history.titles[row])))
        found.append((name, effort_amount(history, round(float(efforts[row]), 2))))
    return found


def _period(history: History) -> list[Message]:
    """From the first start to the last end of the finished work."""
    columns = [column for role in (Role.START, Role.DATE) if (column := history.with_role(role))]
    dated = [column.name for column in columns if column.kind == Kind.DATE]
    names = dated or [column.name for column in columns if column.kind == Kind.NUMERIC][-1:]
    moments = history.records.loc[history.used, names].stack().dropna()
    if moments.empty or not (dated or moments.between(1900, 2100).all()):
        return []
    first, last = (
        _month(end) if dated else message("history.year", year=end) for end in (moments.min(), moments.max())
    )
    return [first if first == last else message("history.period", first=first, last=last)]


def _month(day: date) -> Message:
    return message(f"history.month.{day.month}", year=day.year)


def _in_a_row(facts: list[Message]) -> Message:
    return message("history.and-then", first=facts[0], rest=_in_a_row(facts[1:])) if facts[1:] else facts[0]
