"""The life of a saved estimate: issued, revised, given its actual, and added to the history."""

import math
from dataclasses import replace
from datetime import date
from typing import Any

from seedesk import __version__
from seedesk.common.errors import SeedeskError
from seedesk.common.figures import exact, percent
from seedesk.common.words import count
from seedesk.estimates.answer import Answer
from seedesk.history.columns import Kind, Role
from seedesk.history.edits import rows_with, with_project
from seedesk.history.history import History
from seedesk.learners.registry import method_named
from seedesk.plans.items import Item, as_projects
from seedesk.plans.plan import Plan
from seedesk.project.saved import Revision, SavedEstimate

_PERCENTILES = (10, 20, 50, 80, 90, 95)
Saved = tuple[SavedEstimate, ...]


def revision_of(
    answer: Answer,
    issued: date,
    author: str,
    assumptions: str,
    override: float | None,
    reason: str,
    plan: Plan | None = None,
) -> Revision:
    """Freeze an answer. `override` is in the history's unit, and `plan` is given for a total."""
    if override is not None and not override > 0:
        raise SeedeskError("Your own figure must be above 0. Leave it blank to issue the median.")
    if override is not None and not reason.strip():
        raise SeedeskError("Give the reason for your own figure, so that it can be defended later.")
    model, outlook = answer.model, answer.outlook
    low, high = outlook.interval(answer.level)
    return Revision(
        issued=issued,
        author=author.strip(),
        assumptions=assumptions.strip(),
        item=answer.item,
        unit=model.history.unit,
        median=outlook.median,
        confidence=answer.level,
        low=low,
        high=high,
        percentiles={p: outlook.percentile(p) for p in _PERCENTILES if 0 < outlook.percentile(p) < math.inf},
        costing=answer.costing,
        guaranteed=outlook.guaranteed,
        method=method_named(model.choice.method).title,
        past_projects=len(model.sample),
        seed=model.choice.seed,
        version=__version__,
        plan=plan,
        override=override,
        override_reason=reason.strip() if override is not None else "",
    )


def named(saved: Saved, name: str) -> SavedEstimate | None:
    return next((each for each in saved if each.name.casefold() == name.strip().casefold()), None)


def with_revision(saved: Saved, name: str, revision: Revision) -> Saved:
    """A name that was issued before gets a new revision."""
    if not name.strip():
        raise SeedeskError("Give the estimate a name.")
    earlier = named(saved, name)
    if earlier is None:
        return (*saved, SavedEstimate(name.strip(), (revision,)))
    if earlier.actual is not None:
        raise SeedeskError(
            f"“{earlier.name}” has its actual effort, so it cannot be revised. Use another name."
        )
    return _swapped(saved, earlier, replace(earlier, revisions=(*earlier.revisions, revision)))


def with_actual(saved: Saved, estimate: SavedEstimate, actual: float | None) -> Saved:
    if actual is not None and not actual > 0:
        raise SeedeskError("The actual effort must be above 0.")
    return _swapped(saved, estimate, replace(estimate, actual=actual))


def with_finished(history: History, estimate: SavedEstimate, finished: date) -> History:
    """The history with this project in it. A row of that name that waits for its effort is completed."""
    revision = estimate.latest
    if revision.unit != history.unit:
        raise SeedeskError(
            f"This estimate is in {revision.unit or 'no stated unit'} and the history is now in "
            f"{history.unit or 'no stated unit'}. Add the project on the History page instead."
        )
    values = {**_inputs(history, revision.item), history.effort: estimate.actual}
    name, when = history.with_role(Role.NAME), history.with_role(Role.DATE)
    records, row = history.records, None
    if name and name.kind == Kind.TEXT:
        values[name.name] = estimate.name
        waiting = records.index[(records[name.name] == estimate.name) & records[history.effort].isna()]
        row = int(waiting[0]) if len(waiting) else None
    if when and when.kind == Kind.DATE and (row is None or records[when.name].isna()[row]):
        values[when.name] = finished.isoformat()
    return with_project(history, values, row)


def in_history(history: History, estimate: SavedEstimate) -> bool:
    """Told from the rows themselves, so that it stays true through undo, edits and reloads."""
    name = history.with_role(Role.NAME)
    if name and name.kind == Kind.TEXT:
        rows = rows_with(history, {name.name: estimate.name})
        return bool((rows.index.isin(history.added) | (rows[history.effort] == estimate.actual)).any())
    return bool(rows_with(history, {history.effort: estimate.actual}).index.isin(history.added).any())


def what_changed(before: Revision, after: Revision) -> list[str]:
    changes = []
    if before.figure_words() != after.figure_words():
        changes.append(f"Estimate: {before.figure_words()} → {after.figure_words()}")
    for name in dict.fromkeys([*before.item.values, *after.item.values]):
        if (was := input_words(before.item, name)) != (now := input_words(after.item, name)):
            changes.append(f"{name}: {was} → {now}")
    for name, was, now in (
        ("Items", *(str(len(each.plan.items)) if each.plan else "1" for each in (before, after))),
        ("Confidence", percent(before.confidence), percent(after.confidence)),
        ("Method", before.method, after.method),
        ("History", count(before.past_projects, "project"), count(after.past_projects, "project")),
        ("Override", _override_words(before), _override_words(after)),
        ("Rate", *(each.costing.rate_words(each.unit) or "none" for each in (before, after))),
    ):
        if was != now:
            changes.append(f"{name}: {was} → {now}")
    return changes + ["Assumptions changed"] * (before.assumptions != after.assumptions)


def input_words(item: Item, name: str) -> str:
    """420, or 420 (300 to 600), or a level."""
    value = item.values.get(name, "not known")
    if isinstance(value, str):
        return value
    spread = item.spreads.get(name)
    return f"{exact(value)} ({exact(spread[0])} to {exact(spread[1])})" if spread else exact(value)


def _override_words(revision: Revision) -> str:
    return "none" if revision.override is None else revision.figure_words()


def _inputs(history: History, item: Item) -> dict[str, Any]:
    table = as_projects([item], history).table
    return {name: table[name].iloc[0] for name in table.columns if table[name].notna().all()}


def _swapped(saved: Saved, old: SavedEstimate, new: SavedEstimate) -> Saved:
    return tuple(new if each.name == old.name else each for each in saved)
