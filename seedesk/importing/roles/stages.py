"""The columns that tell finished work from the rest: a status, a resolution, a note, a missing end."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.messages import message, say
from seedesk.history.columns import Items, Kind, Role, Stage
from seedesk.history.history import row_stages
from seedesk.history.notices import Notice
from seedesk.importing.questions import Question
from seedesk.importing.roles.dates import is_end
from seedesk.importing.roles.facts import Facts, Verdicts, with_role
from seedesk.importing.roles.status import NEARLY_ALL, cancelling, stage_named, status_stages
from seedesk.importing.text.spelling import same
from seedesk.importing.text.vocabulary import Sense

_FEWEST_WAITING = 3


@dataclass(frozen=True)
class Stages:
    by_column: dict[str, dict[str, Stage]]
    """`Column.stages`, as the user has remapped them."""
    of_rows: NDArray[np.str_]
    notices: list[Notice]
    """Of the statuses whose stage had to be assumed."""


def find_stages(facts: Facts, settled: Verdicts) -> Stages:
    status, end = with_role(settled, Role.STATUS), with_role(settled, Role.DATE)
    is_dated = end and facts.typed[end].kind == Kind.DATE and is_end(facts, end)
    ended = ~np.isnat(facts.data[end]) if end and is_dated else None
    found: dict[str, dict[str, Stage]] = {}
    assumed: list[str] = []
    if status and (labels := facts.typed[status].labels):
        # An end that every row has is a planned one, and proves nothing.
        proof = None if ended is None or ended.all() else ended
        found[status], assumed = status_stages(status, facts.headings[status], labels, facts.effort, proof)
    elif end and ended is not None and _still_running(facts, settled, ended):
        found[end] = {"": Stage.UNDER_WAY}
    for name, said in facts.headings.items():
        role, reason = settled.get(name, (None, None))
        if name in found or name in facts.numbers or (role == Role.IGNORED and reason is None):
            continue
        if facts.use(name) == "resolution" or (
            said.has(Sense.STATUS) and said.only(Sense.STATUS | Sense.OUTCOME)
        ):
            found[name] = cancelling(facts.typed[name].levels, notes=False)
        elif said.has(Sense.REMARK) and facts.items == Items.PROJECTS:
            found[name] = cancelling(
                pd.unique(facts.data[name][slice(None) if ended is None else ~ended]), notes=True
            )
    chosen = {same(value): stage for value, stage in facts.table.recipe.statuses.items()}
    remapped = {
        name: {value: chosen.get(same(value), stage) for value, stage in stages.items()}
        for name, stages in found.items()
        if stages
    }
    notices = []
    for stage, key in (
        (Stage.FINISHED, "roles.notice.status-finished"),
        (Stage.OPEN, "roles.notice.status-unfinished"),
    ):
        values = [
            value for value in assumed if same(value) not in chosen and found[status or ""][value] == stage
        ]
        notices += [Notice("status-assumed", message(key, values=values), status or "")] if values else []
    marks = [
        (pd.Series(facts.data[name], copy=False), stages, name == status) for name, stages in remapped.items()
    ]
    return Stages(remapped, row_stages(facts.effort, marks, facts.items), notices)


def stage_question(facts: Facts, settled: Verdicts, stages: Stages) -> Question | None:
    """Where the status leaves nothing to learn from, or shows that the effort may be an estimate."""
    effort, status = with_role(settled, Role.EFFORT), with_role(settled, Role.STATUS)
    if not effort or not status or not (worked := facts.effort > 0).any():
        return None
    cells, its = pd.Series(facts.data[status]), stages.by_column.get(status, {})
    if (
        settled[effort].reason == message("roles.effort")
        and all(choice.role != Role.EFFORT for choice in facts.table.recipe.columns.values())
        and not facts.table.headings[effort].has(Sense.ACTUAL | Sense.SPENT)
    ):
        waiting = worked[
            cells.isin([value for value in its if stage_named(value) == its[value] == Stage.OPEN])
        ]
        if len(waiting) >= _FEWEST_WAITING and waiting.mean() >= NEARLY_ALL:
            return Question("effort", say("roles.ask.not-begun", column=effort), ((effort, ""),))
    if (stages.of_rows[worked] == Stage.FINISHED).any():
        return None
    every = {value: str(Stage.FINISHED) for value in cells[worked].dropna().unique().tolist()}
    return Question(
        "statuses", say("roles.ask.none-finished", column=status), ((every, say("roles.ask.count-all")),)
    )


def _still_running(facts: Facts, settled: Verdicts, ended: NDArray[np.bool_]) -> bool:
    """A tracker dates all that it closes. By hand, only the latest rows to start are taken to run still."""
    start, running = with_role(settled, Role.START), ~ended & (facts.effort > 0)
    if facts.layout or (
        facts.items == Items.TASKS and any(said.has(Sense.CREATED) for said in facts.headings.values())
    ):
        return bool(running.any())
    starts = pd.Series(facts.data[start]) if start and running.any() else None
    return starts is not None and bool(starts[running].median() > starts[ended].median())
