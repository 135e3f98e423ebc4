"""Bringing an update up to date from rows of a sheet, a tracker or a time log, matched to lines by name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import cast

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.history.columns import Items
from seedesk.history.history import History, project_name
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import read_new_projects
from seedesk.importing.progress_rows import ProgressRows, read_progress
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source
from seedesk.importing.text.spelling import same
from seedesk.plans.items import Item, item_names
from seedesk.plans.plan import MOST_LINES
from seedesk.plans.reading import lines_of
from seedesk.plans.updates import LineStatus, Update

_CODE = re.compile(r"[^\W\d]*[- #]?\d+(?:\.\d+)*(?=\W|$)")
"""As WP1 or APP-241, at the start of a name."""


class Lines:
    """Finds a line by its whole name, by a tracker's key or title, or by the code that it starts with."""

    def __init__(self, items: Sequence[Item], kind: Items, job: str = "") -> None:
        """A lone line also goes by the name of its job."""
        self._kind, names = kind, item_names(items)
        keys = [{*map(same, name.split(" · ")), *_code(name)} for name in names]
        counts = Counter(key for its in keys for key in its)
        self._places = {key: i for i, its in enumerate(keys) for key in its if counts[key] == 1}
        self._places |= {same(name): i for i, name in reversed(list(enumerate(names)))}
        self._places |= {same(job): 0} if job and len(names) == 1 else {}

    def place(self, name: str) -> int | None:
        keys = same(name), same(project_name(name, name, self._kind)), *_code(name)
        return next((self._places[key] for key in keys if key in self._places), None)

    def count_known(self, names: Iterable[str]) -> int:
        return len({self.place(name) for name in names} - {None})


def with_rows(
    update: Update, source: Source, history: History, recipe: Recipe, job: str, began: date
) -> tuple[Update, list[Notice]]:
    """Rows of one line add up, as a time log's do. A line with no row keeps its figures."""
    lines = Lines(update.items, history.items, job)
    read = read_progress(source, history, recipe, lines.count_known)
    rows = read.rows.assign(name=read.rows.name.fillna(say("updates.no-name")))
    rows = rows[read.rows.name.notna() | (rows.spent > 0)]
    rows["place"] = rows.name.map({name: lines.place(name) for name in rows.name.unique()}).astype(float)
    ours = _of_this_job(rows, read.groups.loc[rows.index], job)
    new = ours & rows.place.isna() & _is_new(rows, history, update.ignored, began)
    added = _added_items(rows[new], read, source, history, recipe)
    if len(update.items) + len(added) > MOST_LINES:
        raise SeedeskError(say("plans.too-many", most=MOST_LINES))
    places = {name: len(update.items) + i for i, name in enumerate(added)}
    rows.loc[new, "place"] = rows.name[new].map(places).astype(float)
    rows.loc[~ours, "place"] = None
    items = (*update.items, *added.values())
    statuses, names = [*update.statuses, *[LineStatus()] * len(added)], item_names(items)
    by_line = rows.groupby("place")
    said = by_line[["spent", "left"]].sum(min_count=1).join([by_line.finished.min(), by_line.done.last()])
    for place, figures in said.to_dict("index").items():
        i = int(cast(float, place))
        try:
            statuses[i] = _status(statuses[i], **{str(k): v for k, v in figures.items() if pd.notna(v)})
        except SeedeskError as error:
            raise SeedeskError(say("lists.about", subjects=[names[i]], text=error)) from error
    about = {
        "added-scope": names[len(update.items) :],
        "other-work": rows.name[rows.place.isna()].unique().tolist(),
        "no-row": [name for i, name in enumerate(names) if i not in said.index and statuses[i].is_running],
    }
    notices = [
        Notice(code, message(f"updates.{code}", names=its, count=len(its)))
        for code, its in about.items()
        if its
    ]
    changed = replace(update, items=items, statuses=tuple(statuses), added=update.added | {*places.values()})
    return changed, [*read.notices, *notices]


def _code(name: str) -> list[str]:
    return [same(found[0])] if (found := _CODE.match(name)) and not found[0][0].isdigit() else []


def _status(
    before: LineStatus,
    spent: float | None = None,
    finished: float | None = None,
    done: float | None = None,
    left: float | None = None,
) -> LineStatus:
    """What the user thought of a line lapses once more is spent on it."""
    if spent in (None, before.spent) and done is None and left is None:
        done, left = before.done, before.left
    ended = before.finished if finished is None else bool(finished)
    return LineStatus(before.spent if spent is None else spent, ended, done, left)


def _of_this_job(rows: pd.DataFrame, groups: pd.DataFrame, job: str) -> pd.Series:
    """A log holds other projects too, whose tasks can have the same names."""
    matched = rows.place.notna()
    for _, cells in groups.items():
        named = cells.isin([name for name in cells.dropna().unique() if same(name) == same(job)])
        if (named & matched).any():
            return named | (matched & cells.isna())
    ours = pd.Series(True, rows.index)
    for column, cells in groups.items():
        spread = cells[matched].groupby(rows.name[matched]).unique()
        for name, its in spread[spread.map(lambda its: pd.notna(its).sum()) > 1].items():
            raise SeedeskError(
                say("updates.several-jobs", name=name, column=column, jobs=[*filter(pd.notna, its)], job=job)
            )
        if cells[matched].notna().all():
            ours &= cells.isin(cells[matched])
    return ours


def _is_new(rows: pd.DataFrame, history: History, ignored: Sequence[str], began: date) -> pd.Series:
    """An export has all the old work too. What the history knows is new only if it was created since."""
    known = {same(history.name_of(i)) for i in range(len(history.records))}
    names, since = rows.name.unique(), pd.Timestamp(began)
    old = rows.name.isin([name for name in names if same(project_name(name, name, history.items)) in known])
    unwanted = Lines([Item(name) for name in ignored], history.items)
    refused = rows.name.isin([name for name in names if unwanted.place(name) is not None])
    dropped = (rows.finished == 1) & ~(rows.spent > 0)
    return (~old | (rows.created > since)) & ~(rows.ended < since) & ~dropped & ~refused


def _added_items(
    rows: pd.DataFrame, read: ProgressRows, source: Source, history: History, recipe: Recipe
) -> dict[str, Item]:
    """By the name in the source. They have drivers where the source has a row for each piece of work."""
    described: Sequence[Item] = ()
    if len(rows) and not read.rows.name.dropna().duplicated().any():
        with suppress(SeedeskError):  # it has none of the drivers
            described = lines_of(read_new_projects(source, history, recipe), history)
    first = rows.drop_duplicates("name")
    return {
        name: replace(
            described[i] if len(described) == len(read.rows) else Item(),
            name=_titled(project_name(name, name, history.items), title),
            chance=1.0,
        )
        for i, name, title in zip(first.index, first.name, first.title, strict=True)
    }


def _titled(name: str, title: str) -> str:
    return name if pd.isna(title) else say("plans.keyed", key=name, title=title)
