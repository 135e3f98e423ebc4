"""Bringing an update up to date from rows of a sheet, a tracker or a time log, matched to lines by name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.estimates.issued import SavedEstimate
from seedesk.estimates.known_work import among_known, known_work
from seedesk.estimates.updating import earlier
from seedesk.history.columns import Items, Role
from seedesk.history.history import History, project_name
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import projects_in
from seedesk.importing.progress_rows import ProgressRows, read_progress
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source
from seedesk.plans.items import Item, item_names
from seedesk.plans.plan import MOST_LINES
from seedesk.plans.reading import containers_in, lines_of, titled_name
from seedesk.plans.updates import LineStatus, Update
from seedesk.text.spelling import same

_CODE = re.compile(r"(?:[A-Z]+[- #]|[^\W\d]{1,3}-?)\d+(?:\.\d+)*(?=\W|$)")
"""As WP1 or APP-241, at the start of a name. Phase 1 is none."""


class LineFinder:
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


def with_source(
    job: SavedEstimate,
    update: Update,
    source: Source,
    history: History,
    recipe: Recipe,
    closing: bool = False,
) -> tuple[Update, list[Notice]]:
    """Rows of one line add up, as a time log's do. A line with no row keeps its figures.

    With `closing`, this update is the job's last.
    """
    finder, had = LineFinder(update.items, history.items, job.name), len(update.items)
    read = read_progress(source, history, recipe, finder.count_known)
    rows = _placed(read, finder, update.items, job.name)
    later = rows.ours & (rows.created.dt.normalize() > pd.Timestamp(update.day)) & read.is_log
    booked_later, rows = rows.name[later].tolist(), rows[~later]
    described, parents = _described(read, history)
    rows = rows[rows.place.notna() | ~rows.index.isin(parents)]
    new = _is_new(rows, job, update, history, read.is_log)
    update, rows = _with_added(update, rows, new, described, history)
    said = _by_line(rows)
    only_money = [i for i in said.index if update.items[i].is_only_money and said.spent[i] > 0]
    said.loc[only_money, "spent"] = None
    # A log that starts after the last update holds only what was booked since.
    added_on, before = [], earlier(job, update)
    last = before[-1].update.on_lines(update.items[:had]) if before and read.is_log else None
    if last and rows.created[rows.ours].min() >= pd.Timestamp(last.day + timedelta(1)):
        said["spent"] += pd.Series([each.spent for each in last.statuses]).reindex(said.index, fill_value=0)
        added_on = said.index.tolist()
    update, redescribed = _with_drivers(_with_figures(update, said, closing), rows, described, history)
    # An export of everything should have every open line. A few typed rows need not.
    is_export = not read.is_log and len(rows) > len(update.items)
    missing = [
        i for i, each in enumerate(update.statuses) if each.is_running or (is_export and not each.finished)
    ]
    names = item_names(update.items)
    about = {
        "booked-later": booked_later,
        "added-scope": names[had:],
        "redescribed": [names[i] for i in redescribed],
        "only-money": [names[i] for i in only_money],
        "added-on": [names[i] for i in added_on],
        "other-work": rows.name[rows.place.isna()].unique().tolist(),
        "no-row": [names[i] for i in missing if i not in said.index],
    }
    notices = (
        Notice(code, message(f"updates.{code}", names=its, count=len(its)))
        for code, its in about.items()
        if its
    )
    return update, [*notices, *read.notices]


def _placed(read: ProgressRows, finder: LineFinder, items: Sequence[Item], job: str) -> pd.DataFrame:
    """The rows with `ours`, whether each is of this job, and `place`, the position of its line or a gap."""
    rows = read.rows.assign(name=read.rows.name.fillna(say("updates.no-name")))
    rows = rows[read.rows.name.notna() | (rows.spent > 0)]
    rows["place"] = rows.name.map({name: finder.place(name) for name in rows.name.unique()}).astype(float)
    _tell_namesakes_apart(rows, read, items)
    ours = _of_this_job(rows, read.groups.loc[rows.index], job)
    return rows.assign(ours=ours, place=rows.place.where(ours))


def _described(read: ProgressRows, history: History) -> tuple[list[Item], list[int]]:
    """Each row as a line, and the epics among them. Empty unless each task has one row of drivers."""
    if not read.rows.name.dropna().duplicated().any():
        with suppress(SeedeskError):
            new = projects_in(read.table, history)
            return lines_of(new, history), np.flatnonzero(containers_in(new, history)).tolist()
    return [], []


def _with_added(
    update: Update, rows: pd.DataFrame, new: pd.Series, described: Sequence[Item], history: History
) -> tuple[Update, pd.DataFrame]:
    """The `new` rows become added lines, and get their places."""
    first, had = rows[new].drop_duplicates("name"), len(update.items)
    if had + len(first) > MOST_LINES:
        raise SeedeskError(say("plans.too-many", most=MOST_LINES))
    added = [
        replace(
            described[i] if described else Item(),
            name=titled_name(project_name(name, name, history.items), title),
            chance=1.0,
        )
        for i, name, title in zip(first.index, first.name, first.title, strict=True)
    ]
    places = {name: had + i for i, name in enumerate(first.name)}
    grown = replace(
        update,
        items=(*update.items, *added),
        statuses=(*update.statuses, *[LineStatus()] * len(added)),
        added=update.added | {*places.values()},
    )
    return grown, rows.assign(place=rows.place.mask(new, rows.name.map(places).astype(float)))


def _with_figures(update: Update, said: pd.DataFrame, closing: bool) -> Update:
    statuses = list(update.statuses)
    for i, figures in zip(said.index, said.to_dict("records"), strict=True):
        known = {str(kind): value for kind, value in figures.items() if pd.notna(value)}
        try:
            statuses[i] = _status(statuses[i], update.items[i], **known)
        except SeedeskError as error:
            raise SeedeskError(
                say("lists.about", subjects=[item_names(update.items)[i]], text=error)
            ) from error
    # A last source that marks nothing as finished has only hours, and then all of them are final.
    if closing and not (said.finished == 1).any():
        statuses = [replace(each, finished=each.finished or each.spent > 0) for each in statuses]
    return replace(update, statuses=tuple(statuses))


def _with_drivers(
    update: Update, rows: pd.DataFrame, described: Sequence[Item], history: History
) -> tuple[Update, list[int]]:
    """Each open line with the drivers that its one row now has, and the lines for which those are news."""
    statuses, changed = list(update.statuses), []
    inputs = {column.name for column in history.inputs if column.role != Role.GROUP}
    places = rows.place.dropna().drop_duplicates(keep=False).astype(int)
    for row, i in zip(places.index, places, strict=True) if described else ():
        item, status = update.items[i], statuses[i]
        given = {**status.drivers, **described[row].values}
        drivers = {
            name: value for name, value in given.items() if name in inputs and value != item.values.get(name)
        }
        if drivers != status.drivers and not (status.finished or item.effort or item.is_only_money):
            statuses[i] = replace(status, drivers=drivers)
            changed.append(i)
    return replace(update, statuses=tuple(statuses)), changed


def _by_line(rows: pd.DataFrame) -> pd.DataFrame:
    """Of the bookings under one name the latest says how far it is. Several names of one line add up."""
    by_name = rows.sort_values("created", kind="stable").groupby(["place", "name"])
    latest = by_name[["finished", "begun", "ended", "dropped", "done", "left"]].last()
    lines = latest.assign(spent=by_name.spent.sum(min_count=1)).groupby("place")
    said = lines[["spent", "left"]].sum(min_count=1)
    said = said.assign(finished=lines.finished.min(), dropped=lines.dropped.all(), done=lines.done.mean())
    said = said.assign(begun=lines.begun.max(), ended=lines.ended.max())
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
    begun: float | None = None,
    ended: pd.Timestamp | None = None,
) -> LineStatus:
    """What the user thought of a line lapses once more is spent on it."""
    if spent in (None, before.spent) and done is None and left is None:
        done, left = before.done, before.left
    is_over = before.finished if finished is None else bool(finished)
    spent, was_dropped = before.spent if spent is None else spent, before.finished and not before.unbooked
    unbooked = is_over and item.needs_hours and not (spent or dropped or was_dropped)
    is_begun = before.begun if begun is None else bool(begun)
    when = (ended.to_pydatetime(warn=False) if ended else before.ended) if is_over else None
    cancelled = is_over and spent > 0 and (before.cancelled if finished is None else bool(dropped))
    return LineStatus(spent, is_over, done, left, unbooked, before.drivers, is_begun, when, cancelled)


def _tell_namesakes_apart(rows: pd.DataFrame, read: ProgressRows, items: Sequence[Item]) -> None:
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


def _is_new(
    rows: pd.DataFrame, job: SavedEstimate, update: Update, history: History, is_log: bool
) -> pd.Series:
    """The rows of work that the job has gained. An export has all the old work too.

    Work that was known at the first issue was left out on purpose. Its name is new only on a row that was
    created since, or in a log on a booking since the job began.
    """
    names, issued = rows.name.unique(), pd.Timestamp(job.revisions[0].issued)
    began = min(issued, pd.Timestamp(job.began), pd.Timestamp(update.day))
    known = known_work(history) if job.known_work is None else job.known_work
    old = rows.name.isin(among_known(names, known, history.items))
    since = rows.created >= began if is_log and began < issued else rows.created > issued
    # A row that is named as a group is its subtotal.
    ignored = [*update.ignored, *{item.group for item in update.items if item.group}]
    unwanted = LineFinder([Item(name) for name in ignored], history.items)
    refused = rows.name.isin([name for name in names if unwanted.place(name) is not None])
    dropped = (rows.finished == 1) & ~(rows.spent > 0)
    return rows.ours & rows.place.isna() & (~old | since) & ~(rows.ended < began) & ~dropped & ~refused
