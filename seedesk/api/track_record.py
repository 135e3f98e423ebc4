"""A model's track record, as Python and the command line see it."""

import math
from functools import cached_property

import pandas as pd

from seedesk.common.progress import Progress, unwatched
from seedesk.common.readable import Parts, Readable
from seedesk.evaluation.findings import drift, findings, headline, method, totals_finding
from seedesk.evaluation.track_record import Titled, totals_record, track_record
from seedesk.models.model import Model
from seedesk.wording.record_tables import rivals_table, totals_table


class ModelRecord(Readable):
    """How the estimates would have held on the history, each past row estimated as if it were new."""

    def __init__(self, model: Model, level: float, by_date: bool, progress: Progress = unwatched) -> None:
        self._model, self._record = model, track_record(model, level, by_date, progress)
        self.level, self.by_date = self._record.level, self._record.by_date
        self.held = self._record.coverage.share
        """The share of the bounded ranges that held. NaN where the history is too short for any."""
        self.typical_miss = math.nan if self._record.of_copies else self._record.outcomes.typical_miss
        """The median of |estimate − actual| ÷ actual. NaN where nearly all efforts copy the own estimate."""

    @property
    def table(self) -> pd.DataFrame:
        """`name`, `actual`, `estimate`, `low`, `high` and `outcome`, on the index of `history.table`."""
        table = self._record.projects.set_index("row").rename_axis(None)
        table.insert(0, "name", [self._model.history.names[row] for row in table.index])
        return table

    @property
    def summary(self) -> str:
        """What to make of it, in a few sentences."""
        record, changed = self._record, drift(self._record)
        return " ".join(map(str, [headline(record), *findings(record), *([changed.text] if changed else [])]))

    @property
    def totals(self) -> pd.DataFrame:
        """A row for each kind of total that the history can test. `took` is the typical actual ÷ estimate."""
        rows = [
            (str(title), len(each), each.coverage(self.level).share, each.typical_miss, each.bias)
            for title, each in self._totals.items()
        ]
        return pd.DataFrame(rows, columns=["total_of", "tested", "held", "typical_miss", "took"])

    @cached_property
    def _totals(self) -> Titled:
        """Only on first use, since they take as long again."""
        return totals_record(self._model, self.level, self.by_date)

    def of_estimates(self) -> Parts:
        return [self.summary, rivals_table(self._record).frame, " ".join(map(str, method(self._record)))]

    def of_totals(self) -> Parts:
        return [str(totals_finding(self._totals, self.level)), totals_table(self._totals, self.level).frame]

    def _parts(self) -> Parts:
        return [*self.of_estimates(), *self.of_totals()]
