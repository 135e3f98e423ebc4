"""The sum of a timesheet that has a column for each day, month or person, and no total."""

from functools import partial
from itertools import groupby

import numpy as np

from seedesk.common.messages import say
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, TEXT
from seedesk.importing.tables.subtotals import agree
from seedesk.importing.tables.table import Table
from seedesk.text.dates import MONTHS
from seedesk.text.headings import heading
from seedesk.text.senses import SPENT, Sense
from seedesk.text.spelling import bare

_FEWEST = 2
_LABELS = Sense.ID | Sense.PERIOD | Sense.YEAR | Sense.PROJECT
_LONGEST_WEEK, _BEGUN_LATER = 60, 0.3


def with_row_sums(table: Table) -> Table:
    """Days add up to the total hours. Unknown headings may be people, so their sum is only offered."""
    runs = [(kind, [*run]) for kind, run in groupby(table.columns, partial(_kind_of_part, table)) if kind]
    kind, parts = max(runs, key=lambda run: len(run[1]), default=("", []))
    others = {name: said for name, said in table.headings.items() if name not in parts}
    # Beside a size, unknown headings are drivers.
    whole = Sense.TOTAL | (Sense.SIZE if kind == "person" else 0)
    rivals = [name for name, said in others.items() if said.may_be_spent or said.has(whole)]
    if (rivals and not _may_be_plan(table, rivals, kind)) or min(len(parts), len(table.rows)) < _FEWEST:
        return table
    hours = np.nan_to_num([table.cells[name].numbers for name in parts])
    worked, sums = hours > 0, hours.sum(axis=0)
    # Work on a task begins on any day. What is left of it, or a rating, is there from the first column.
    begun_later = (worked[1:] & ~worked[:-1]).any(axis=0).mean() >= _BEGUN_LATER
    # A plan spreads its estimates over the days.
    is_stated = any(np.isclose(cells.numbers, sums).mean() > 0.8 for cells in table.cells.values())
    agreed = sum(agree(table.cells[name].numbers, sums)[sums > 0].sum() for name in rivals)
    is_total = 2 * agreed > np.count_nonzero(sums)
    are_hours = hours.max() <= _LONGEST_WEEK  # larger figures by month may be money
    if not begun_later or is_stated or is_total or not (are_hours or kind == "day"):
        return table
    if rivals:
        return table.with_work(say("time_logs.sum-of"), sums)
    alone = all(said.within(_LABELS) or not table.cells[name].tally[NUMBER] for name, said in others.items())
    if heading(group := table.group_above(parts)).may_be_spent and not table.named(group):
        return table.with_work(group, sums)
    key = "time_logs.sum-of-days" if kind == "day" and alone and are_hours else "time_logs.sum-of"
    return table.with_work(say(key), sums)


def _may_be_plan(table: Table, rivals: list[str], kind: str) -> bool:
    """Beside the days, plain hours that are not their sum may be the estimate, until the user names them."""
    is_said = any(said.has(SPENT | Sense.ESTIMATE) for said in table.headings.values())
    is_chosen = any(map(table.named, table.recipe.effort_choices))
    return kind == "day" and len(rivals) == 1 and not is_said and not is_chosen


def _kind_of_part(table: Table, name: str) -> str:
    """Whether a column may hold the hours of a day or of a person. Empty for any other."""
    said, tally = table.headings[name], table.cells[name].tally
    if tally[TEXT] + tally[DATE] > (tally[NUMBER] + tally[QUANTITY]) / 4:
        return ""
    if said.just(Sense.PERIOD):
        has_gaps = not (table.cells[name].numbers > 0).all()  # a week's number is in every row
        is_one = bare(name) in MONTHS or any(map(str.isdigit, name))
        return "day" if is_one or has_gaps or tally[QUANTITY] else ""
    named = len(said.other_words) in (1, 2) and said.other_words[0] != "column"
    return "person" if named and not said.senses else ""
