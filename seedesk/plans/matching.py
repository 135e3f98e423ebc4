"""Bringing an update up to date from rows of a sheet, a tracker or a time log, matched to lines by name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np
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

_CODE = re.compile(r"(?:[A-Z]+[- #]|[^\W\d]{1,3}-?)\d+(?:\.\d+)*(?=\W|$)")
"""As WP1 or APP-241, at the start of a name. Phase 1 is none."""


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


@dataclass(frozen=True)
class Job:
    name: str
    began: date
    last: Update | None
    """The last recorded update before this one, on the same lines."""


def with_rows(
    update: Update, source: Source, history: History, recipe: Recipe, job: Job
) -> tuple[Update, list[Notice]]:
    """Rows of one line add up, as a time log's do. A line with no row keeps its figures."""
    lines = Lines(update.items, history.items, job.name)
    read = read_progress(source, history, recipe, lines.count_known)
    rows = read.rows.assign(name=read.rows.name.fillna(say("updates.no-name")))
    rows = rows[read.rows.name.notna() | (rows.spent > 0)]
    rows["place"] = rows.name.map({name: lines.place(name) for name in rows.name.unique()}).astype(float)
    _tell_twins_apart(rows, read, update.items)
    ours = _of_this_job(rows, read.groups.loc[rows.index], job.name)
    rows.loc[~ours, "place"] = None
    later = ours & (rows.created.dt.normalize() > pd.Timestamp(update.day)) & read.is_log
    about = {"booked-later": rows.name[later].tolist()}
    rows, ours = rows[~later], ours[~later]
    # A row that is named as a group is its subtotal.
    unwanted = [*update.ignored, *{item.group for item in update.items if item.group}]
    new = ours & rows.place.isna() & _is_new(rows, history, unwanted, job.began)
    added = _added_items(rows[new], read, source, history, recipe)
    if len(update.items) + len(added) > MOST_LINES:
        raise SeedeskError(say("plans.too-many", most=MOST_LINES))
    places = {name: len(update.items) + i for i, name in enumerate(added)}
    rows.loc[new, "place"] = rows.name[new].map(places).astype(float)
    items, said = (*update.items, *added.values()), _by_line(rows)
    statuses, names = [*update.statuses, *[LineStatus()] * len(added)], item_names(items)
    money = [i for i in said.index if items[i].is_only_money and said.spent[i] > 0]
    said.loc[money, "spent"] = None
    # A log that starts after the last update holds only what was booked since.
    since = read.is_log and job.last and rows.created[ours].min() >= pd.Timestamp(job.last.day + timedelta(1))
    if since and job.last:
        said["spent"] += pd.Series([each.spent for each in job.last.statuses]).reindex(
            said.index, fill_value=0
        )
    for i, figures in zip(said.index, said.to_dict("records"), strict=True):
        try:
            statuses[i] = _status(
                statuses[i], items[i], **{str(k): v for k, v in figures.items() if pd.notna(v)}
            )
        except SeedeskError as error:
            raise SeedeskError(say("lists.about", subjects=[names[i]], text=error)) from error
    # An export of everything should have every open line. A few typed rows need not.
    is_export = not read.is_log and len(rows) > len(items)
    missing = [i for i, each in enumerate(statuses) if each.is_running or (is_export and not each.finished)]
    about |= {
        "added-scope": names[len(update.items) :],
        "only-money": [names[i] for i in money],
        "added-on": [names[i] for i in said.index if since],
        "other-work": rows.name[rows.place.isna()].unique().tolist(),
        "no-row": [names[i] for i in missing if i not in said.index],
    }
    notices = [
        Notice(code, message(f"updates.{code}", names=its, count=len(its)))
        for code, its in about.items()
        if its
    ]
    changed = replace(update, items=items, statuses=tuple(statuses), added=update.added | {*places.values()})
    return changed, [*notices, *read.notices]


def _by_line(rows: pd.DataFrame) -> pd.DataFrame:
    """Of the bookings under one name the latest says how far it is. Several names of one line add up."""
    by_name = rows.sort_values("created", kind="stable").groupby(["place", "name"])
    lines = (
        by_name[["finished", "dropped", "done", "left"]]
        .last()
        .assign(spent=by_name.spent.sum(min_count=1))
        .groupby("place")
    )
    said = (
        lines[["spent", "left"]]
        .sum(min_count=1)
        .assign(finished=lines.finished.min(), dropped=lines.dropped.all(), done=lines.done.mean())
    )
    return said.set_axis(said.index.astype(int))


def _code(name: str) -> list[str]:
    return [same(found[0])] if (found := _CODE.match(name)) else []


def _status(
    before: LineStatus,
    item: Item,
    dropped: bool,
    spent: float | None = None,
    finished: float | None = None,
    done: float | None = None,
    left: float | None = None,
) -> LineStatus:
    """What the user thought of a line lapses once more is spent on it."""
    if spent in (None, before.spent) and done is None and left is None:
        done, left = before.done, before.left
    ended = before.finished if finished is None else bool(finished)
    spent, was_dropped = before.spent if spent is None else spent, before.finished and not before.unbooked
    unbooked = ended and item.needs_hours and not (spent or dropped or was_dropped)
    return LineStatus(spent, ended, done, left, unbooked)


def _tell_twins_apart(rows: pd.DataFrame, read: ProgressRows, items: Sequence[Item]) -> None:
    """Rows whose name several lines have go by their group, or else by their order."""
    places = defaultdict(list)
    for i, name in enumerate(item_names(items)):
        places[same(name)].append(i)
    for twins in (its for its in places.values() if len(its) > 1):
        at, by_group = rows.index[rows.place == twins[0]], {same(items[i].group): i for i in twins}
        found = (cells[at].map(same, na_action="ignore").map(by_group) for _, cells in read.groups.items())
        grouped = next((each for each in found if len(by_group) == len(twins) and each.notna().all()), None)
        if grouped is None and len(at) and (read.is_log or len(at) != len(twins)):
            raise SeedeskError(say("updates.twins", name=items[twins[0]].name))
        rows.loc[at, "place"] = np.array(twins[: len(at)] if grouped is None else grouped, dtype=float)


def _of_this_job(rows: pd.DataFrame, groups: pd.DataFrame, job: str) -> pd.Series:
    """A log holds other projects too, whose tasks can have the same names."""
    matched = rows.place.notna()
    for _, cells in groups.items():
        like = [
            name for name in cells.dropna().unique() if same(name) in same(job) or same(job) in same(name)
        ]
        named = cells.isin([name for name in like if len(like) == 1 or same(name) == same(job)])
        if (named & matched).any():
            return named | (matched & cells.isna())
    ours = pd.Series(True, rows.index)
    for column, cells in groups.items():
        spread = cells[matched].groupby([rows.name[matched], rows.place[matched]]).unique().droplevel(1)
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
