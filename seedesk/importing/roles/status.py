"""Which column holds the status, and what stage of the work each of its values stands for."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.history.columns import Items, Stage
from seedesk.history.drivers import Floats
from seedesk.importing.columns.levels import Labels
from seedesk.importing.tables.table import Table
from seedesk.importing.text.headings import Heading
from seedesk.importing.text.numerals import numeral
from seedesk.importing.text.ratings import answer
from seedesk.importing.text.spelling import bare
from seedesk.importing.text.vocabulary import Sense, vocabulary

_MOST_STATUSES = 100
NEARLY_ALL, _SIZEABLE = 0.8, 0.2
_ASKS_IF_DONE = Sense.END | Sense.RATIO | Sense.STATUS | Sense.PROJECT | Sense.OUTCOME


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", bare(text)))


_PHRASES = {
    Stage(stage): {_words(phrase) for phrase in phrases.split(",")}
    for stage, phrases in vocabulary("statuses").items()
}


def stage_named(text: str, *, whole: bool = False) -> Stage | None:
    """By all of its words, or else by a phrase among them."""
    words = _words(text[:200])
    found = [stage for stage, phrases in _PHRASES.items() if words in phrases]
    if not found and not whole:
        found = [stage for stage, its in _PHRASES.items() if any(f" {one} " in f" {words} " for one in its)]
    return found[0] if found else None


def guess_status(table: Table, free: Iterable[str], items: Items) -> str | None:
    """By its heading and its values; among tasks, by its values alone."""
    ranked = {}
    for name in free:
        said, cells = table.headings[name], table.cells[name]
        named, worded = said.has(Sense.STATUS), cells.distinct.values.dtype == object
        headed = named or _asks_if_done(name, said)
        if not (headed or (items == Items.TASKS and worded and not said.has(Sense.RATING | Sense.CATEGORY))):
            continue
        counts = (
            Labels.of(cells).counts
            if not worded or np.count_nonzero(cells.counts) <= _MOST_STATUSES
            else Counter()
        )
        stages = _known_stages(name, said, list(counts), whole=not headed) if counts else {}
        known = sum(counts[value] for value in stages) >= NEARLY_ALL * counts.total() > 0
        finishes = Stage.FINISHED in stages.values()
        if named + known + finishes >= 2:
            ranked[name] = (
                finishes,
                named,
                not said.has(Sense.OUTCOME),
                counts.total(),
                not said.other_words,
            )
    return max(ranked, key=ranked.__getitem__, default=None)


def status_stages(
    name: str, said: Heading, labels: Labels, effort: Floats, ended: NDArray[np.bool_] | None
) -> tuple[dict[str, Stage], list[str]]:
    """The stage of each value, and the values whose stage had to be assumed.

    A value with no plain meaning is judged by its rows: by whether they have `ended`, or else by whether
    they are many, and took as much work as finished rows did.
    """
    stages = _known_stages(name, said, labels.levels, whole=ended is not None)
    if not (unknown := [value for value in labels.levels if value not in stages]):
        return stages, []
    cells = pd.Series(labels.array)
    finished = effort[
        cells.isin([value for value in stages if stages[value] == Stage.FINISHED]) & (effort > 0)
    ]
    assumed = []
    for value in unknown[:_MOST_STATUSES]:
        rows, named = (cells == value).to_numpy(), stage_named(value)
        worked = effort[rows & (effort > 0)]
        if ended is not None and named != Stage.CANCELLED and ended[rows].mean() >= NEARLY_ALL:
            stages[value] = Stage.FINISHED
        elif named:
            stages[value] = named
        else:
            in_full = len(worked) >= NEARLY_ALL * rows.sum() and (
                not len(finished)
                or (len(worked) >= _SIZEABLE * len(finished) and np.median(worked) >= np.median(finished))
            )
            stages[value] = Stage.FINISHED if in_full and ended is None else Stage.OPEN
            assumed.append(value)
    return stages, assumed


def cancelling(values: Iterable[Any], *, notes: bool) -> dict[str, Stage]:
    """The values of a resolution that cancel a row. A note does so only by its first or its last word."""
    texts = [value for value in values if isinstance(value, str) and _words(value)]
    parts = {
        text: (_words(text).split()[0], _words(text).split()[-1]) if notes else (text,) for text in texts
    }
    return {text: Stage.CANCELLED for text in texts if Stage.CANCELLED in map(stage_named, parts[text])}


def _asks_if_done(name: str, said: Heading) -> bool:
    """As Done?, % complete, Progress and Cancelled do."""
    return (
        (said.has(Sense.END) and said.only(_ASKS_IF_DONE))
        or _words(name) == "progress"
        or stage_named(name, whole=True) == Stage.CANCELLED
    )


def _known_stages(name: str, said: Heading, values: list[str], whole: bool) -> dict[str, Stage]:
    if _asks_if_done(name, said) and (shares := _shares_done(values)):
        if stage_named(name, whole=True) == Stage.CANCELLED:
            return {value: Stage.CANCELLED if share else Stage.FINISHED for value, share in shares.items()}
        blank = {} if min(shares.values()) < 1 else {"": Stage.OPEN}
        return blank | {
            value: Stage.FINISHED if share >= 1 else Stage.UNDER_WAY if share else Stage.OPEN
            for value, share in shares.items()
        }
    return {value: stage for value in values if (stage := stage_named(value, whole=whole))}


def _shares_done(values: list[str]) -> Mapping[str, float]:
    """From yes and no, or from figures that reach 1, 100% or 100. Empty for any other values."""
    if all(answer(value) is not None for value in values):
        return {value: float(bool(answer(value))) for value in values}
    numbers = {value: np.fmin(*number[:2]) for value in values if (number := numeral(value))}
    if len(numbers) < len(values) or (top := max(numbers.values())) not in (1, 100):
        return {}
    return {value: number / top for value, number in numbers.items()}
