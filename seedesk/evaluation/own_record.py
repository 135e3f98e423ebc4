"""How the firm's own estimates turned out, over time and by kind of work."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import YEARS
from seedesk.common.messages import say
from seedesk.estimates.issued import Saved, rows_in_history
from seedesk.evaluation.outcomes import Outcomes
from seedesk.evaluation.paired_tests import holm
from seedesk.history.columns import Column, Items, Kind, Role
from seedesk.history.history import History
from seedesk.models.copies import are_copies
from seedesk.text.spelling import bare, same
from seedesk.text.vocabulary import vocabulary

YEAR, CLIENT = "year", "client"
LEAST_FOR_VERDICT = 8
_SIGNIFICANCE = 0.05
_LEAST_GAP = 0.03
"""Between two typical misses, for the difference to matter."""
_COLUMNS = {"estimates": "int64", "typical_miss": "float64", "took": "float64", "verdict": "str"}


@dataclass(frozen=True)
class Trend:
    verdict: str = "unclear"
    """Or `better` or `worse`."""
    earlier: float = math.nan
    later: float = math.nan
    """The typical misses of the two halves. NaN where too few estimates are dated."""


class OwnRecord:
    """Each finished row with an own estimate. A firm that gives none has the record of its issued jobs."""

    def __init__(self, history: History, saved: Saved) -> None:
        self._history, table = history, history.records[history.used]
        own, when, client = (
            history.with_role(Role.OWN_ESTIMATE),
            history.with_role(Role.DATE),
            client_column(history),
        )
        rows = pd.DataFrame({"actual": table[history.effort], "own": table[own.name] if own else np.nan})
        rows[CLIENT] = table[client.name] if client else pd.Series(index=table.index, dtype="str")
        rows["time"] = _years(table[when.name]) if when and when.kind in (Kind.DATE, Kind.NUMERIC) else np.nan
        jobs = _of_closed_jobs(history, saved, dated=rows.time.dropna().between(*YEARS).all())
        rows = rows.fillna(jobs)
        self.of_issued = not (rows.own > 0).any()
        """Whether the figures are the issued ones, which are never mixed with the user's own."""
        if self.of_issued:
            rows["own"] = jobs.issued
        rows = rows[rows.own > 0]
        copies = are_copies(rows.actual.to_numpy(), rows.own.to_numpy())
        self.copied = int(copies.sum())
        """How many rows are left out because their effort is a copy of the estimate."""
        self._rows = rows = rows[~copies]
        self._table = table.loc[rows.index]
        self.outcomes = Outcomes(rows.actual.to_numpy(), rows.own.to_numpy())

    @property
    def ways(self) -> list[str]:
        """What the record can usefully be split by."""
        kinds = [
            column.name
            for column in self._history.inputs
            if column.kind != Kind.NUMERIC and column != client_column(self._history)
            if 1 < self._table[column.name].nunique() < len(self._table)
        ]
        return [*(way for way in (YEAR, CLIENT) if self._levels(way).notna().any()), *kinds]

    def by(self, way: str) -> pd.DataFrame:
        """A row for each level. Its verdict sets its misses against those of all the other levels."""
        levels = self._levels(way)
        known, rows, tests = levels.notna().to_numpy(), {}, []
        codes, names = pd.factorize(levels, sort=True)
        units = self._units(codes)[lambda units: units.value >= 0]
        for code, name in enumerate(names):
            inside = codes == code
            its, rest = self.outcomes.take(inside), self.outcomes.take(known & ~inside)
            rows[name] = len(its), its.typical_miss, its.bias
            gap = its.typical_miss - rest.typical_miss if len(rest) else 0.0
            tests.append((_rank_score(units.value == code, units.miss), gap))
        chances = holm(np.array([_chance(score) for score, _ in tests])) if tests else ()
        verdicts = [_verdict(*test, chance) for test, chance in zip(tests, chances, strict=True)]
        cells = [(*row, verdict) for row, verdict in zip(rows.values(), verdicts, strict=True)]
        frame = pd.DataFrame(cells, pd.Index(list(rows), name=way), list(_COLUMNS)).astype(_COLUMNS)
        return frame if same(way) == YEAR else frame.sort_values("estimates", ascending=False, kind="stable")

    def trend(self) -> Trend:
        """By Spearman's rank correlation of the size of the miss with time."""
        times = self._rows.time.to_numpy()
        units = self._units(times, split=False).dropna()
        if len(units) < LEAST_FOR_VERDICT or units.value.nunique() < 2:
            return Trend()
        middle = np.nanmedian(times)
        late = times > middle if (times > middle).any() else times >= middle
        earlier, later = (self.outcomes.take(half).typical_miss for half in (~late & ~np.isnan(times), late))
        score = _rank_score(units.value, units.miss)
        return Trend(_verdict(score, later - earlier, _chance(score)), earlier, later)

    def _units(self, values: np.ndarray, split: bool = True) -> pd.DataFrame:
        """What is tested. Tasks of one group, or else of one month, miss together and so count as one."""
        units = pd.DataFrame(
            {"value": values, "miss": np.abs(self.outcomes.errors).round(9)}, self._rows.index
        )
        if self._history.items != Items.TASKS:
            return units
        time, group = self._rows.time, self._history.with_role(Role.GROUP)
        together = np.floor(time * 12).astype("str").where(time.notna(), units.index.astype("str"))
        if group and self._table[group.name].nunique() >= LEAST_FOR_VERDICT:
            together = self._table[group.name].astype("str").fillna(together)
        return units.groupby([together, values] if split else together).median()

    def _levels(self, way: str) -> pd.Series:
        if same(way) == YEAR:
            return np.floor(self._rows.time.where(self._rows.time.between(*YEARS))).astype("Int64")
        if same(way) == CLIENT:
            clients = self._rows[CLIENT]
            return clients.groupby(clients.map(same, na_action="ignore")).transform("first")
        kinds = [each for each in self._history.columns if each.kind in (Kind.CATEGORICAL, Kind.ORDINAL)]
        found = [each for each in kinds if same(each.name) == same(way)]
        if same(way) == "type":
            found += [each for each in kinds if _is_named(each, "type")]
        if not found:
            raise SeedeskError(
                say("closing.no-way", given=way, ways=[YEAR, CLIENT, *(each.name for each in kinds)])
            )
        return self._table[found[0].name]


def has_own_record(history: History, saved: Saved) -> bool:
    own = history.with_role(Role.OWN_ESTIMATE)
    return any(job.actual for job in saved) or bool(own and (history.table[own.name] > 0).any())


def client_column(history: History) -> Column | None:
    """Not “Client type”, nor a rating of the client."""
    names = vocabulary("plans")["record"]["client"].split(", ")
    texts = (each for each in history.columns if each.kind in (Kind.TEXT, Kind.CATEGORICAL))
    return next((each for each in texts if bare(each.name) in names and each.role != Role.NAME), None)


def _is_named(column: Column, kind: str) -> bool:
    return not set(bare(column.name).split()).isdisjoint(vocabulary("plans")["record"][kind].split(", "))


def _of_closed_jobs(history: History, saved: Saved, dated: bool) -> pd.DataFrame:
    """By row id. A history that is ordered by such as sprints takes no dates."""
    found = {
        at: (
            row.estimate,
            job.latest.figure if row.effort == job.actual and not job.part_done else None,
            job.latest.estimate.plan.client or None,
            job.closing and job.closing.day,
        )
        for job, row, at in rows_in_history(history, saved)
    }
    rows = pd.DataFrame(found.values(), pd.Index(found, dtype="int64"), ["own", "issued", CLIENT, "time"])
    rows["time"] = _years(pd.to_datetime(rows.time)) if dated else np.nan
    return rows.astype({"own": float, "issued": float, CLIENT: "str"})


def _years(cells: pd.Series) -> pd.Series:
    """Dates as years with their fraction. Numbers stay as they are."""
    return cells.dt.year + (cells.dt.day_of_year - 1) / 366 if cells.dtype.kind == "M" else cells


def _rank_score(values: pd.Series, misses: pd.Series) -> float:
    """Spearman's ρ × √(n − 1): about standard normal by luck alone. For two groups, the rank-sum test."""
    if len(values) < LEAST_FOR_VERDICT or values.nunique() < 2 or misses.nunique() < 2:
        return 0.0
    return float(np.corrcoef(values.rank(), misses.rank())[0, 1] * math.sqrt(len(values) - 1))


def _chance(score: float) -> float:
    return math.erfc(abs(score) / math.sqrt(2))


def _verdict(score: float, gap: float, chance: float) -> str:
    """The test and the typical misses on show have to agree."""
    if chance >= _SIGNIFICANCE or abs(gap) < _LEAST_GAP or score * gap < 0:
        return "unclear"
    return "worse" if gap > 0 else "better"
