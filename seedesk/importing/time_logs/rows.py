"""Typed rows that are no sheet's own: the sums of a time log, or a table joined with its details."""

from dataclasses import dataclass, replace

import pandas as pd

from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.history.columns import Items, Stage
from seedesk.importing.draft import Draft, draft_table
from seedesk.importing.files.frames import frame_grid
from seedesk.importing.problems import Problem, left_out_problems
from seedesk.importing.recipe import ColumnChoice, Recipe
from seedesk.importing.tables.table import find_table
from seedesk.importing.text.spelling import same

_ABOUT_CELLS = ("unit-converted", "unit-assumed", "missing-code", "error-cells", "unreadable-cells")


@dataclass(frozen=True, eq=False)
class Rows:
    records: pd.DataFrame
    known: dict[str, ColumnChoice]
    """The roles that follow from how the rows were made."""
    items: Items
    problems: list[Problem]

    def without(self, column: str) -> "Rows":
        known = {name: choice for name, choice in self.known.items() if name != column}
        problems = [problem for problem in self.problems if problem.notice.column != column]
        return Rows(self.records.drop(columns=column, errors="ignore"), known, self.items, problems)


def reading_problems(draft: Draft, columns: list[str]) -> list[Problem]:
    """Those about the sheet and the cells of these columns, which the typed rows no longer show."""
    cells = [p for p in draft.problems if p.notice.code in _ABOUT_CELLS and p.notice.column in columns]
    return [*cells, *left_out_problems(draft.table)]


def draft_records(records: pd.DataFrame, recipe: Recipe, progress: Progress) -> Draft:
    """Every row is kept, under its id."""
    grid = replace(frame_grid(records.rename_axis(None)), rows=records.index.to_numpy())
    return draft_table(find_table(grid, recipe, as_is=True), progress, as_is=True)


def draft_rows(rows: Rows, unit: str, recipe: Recipe) -> Draft:
    """The user's choices overrule what is `known`, and the other columns are guessed as in any table."""
    finished = dict.fromkeys((say("time_logs.active"), say("time_logs.ended")), Stage.FINISHED)
    merged = replace(recipe, columns=rows.known, unit=unit, items=recipe.items or rows.items)
    merged = replace(merged, statuses={**finished, **recipe.statuses}, keep_rows=(), drop_rows=(), mends=())
    for name, choice in recipe.columns.items():
        if choice.role:
            merged = merged.with_role(name, choice.role)
        known = rows.known.get(name, choice)
        both = choice if choice.role else replace(choice, role=known.role, part_set=known.part_set)
        merged = replace(merged, columns={**merged.columns, name: both})
    draft = draft_records(rows.records, merged, unwatched)
    answered = same(say("time_logs.active")) in map(same, recipe.statuses)
    problems = [each for each in rows.problems if not (answered and each.notice.code == "still-running")]
    return replace(draft, problems=[*problems, *draft.problems])
