"""The lines of a job of which a reloaded history knows more than the job's own update."""

import numpy as np
import pandas as pd

from seedesk.estimates.issued import SavedEstimate
from seedesk.estimates.matching import LineFinder
from seedesk.history.columns import Role, Stage
from seedesk.history.history import History
from seedesk.history.times import finish_column


def lines_ahead(history: History, job: SavedEstimate) -> set[int]:
    """The open lines whose rows in the history have more hours, or were finished since the first issue."""
    records, update = history.records, job.update
    is_running = history.stages == Stage.UNDER_WAY
    # Without a date, or a status to have changed, a finished row may be old work of the same name.
    if ended := finish_column(history):
        is_recent = (records[ended.name] >= pd.Timestamp(job.revisions[0].issued)).to_numpy()
    else:
        is_recent = np.full(len(records), history.with_role(Role.STATUS) is not None)
    is_over = (history.stages == Stage.FINISHED) & is_recent & ~records.index.isin(list(history.added))
    finder, efforts = LineFinder(update.items, history.items), records[history.effort].to_numpy()
    places = {at: finder.place(history.name_of(at)) for at in np.flatnonzero(is_running | is_over).tolist()}
    return {
        i
        for at, i in places.items()
        if i is not None
        and not update.statuses[i].finished
        and (is_over[at] or efforts[at] > update.statuses[i].spent * (1 + 1e-4))
    }
