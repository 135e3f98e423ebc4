"""What a track record shows, as messages, with what matters most first."""

import numpy as np

from seedesk.common.messages import Message, message
from seedesk.evaluation.holdouts import dated_by
from seedesk.evaluation.outcomes import Outcomes
from seedesk.evaluation.paired_tests import paired_tests
from seedesk.evaluation.track_record import Titled, TrackRecord
from seedesk.history.columns import Role
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.learners.spread_change import evidence_of_growth
from seedesk.models.copies import copied_rows

_ROUGH = 0.5
"""A typical miss from which one estimate is no figure to quote."""
_NO_MISS = 0.005
"""A typical miss that shows as 0%."""
_FEW = 30


def headline(record: TrackRecord) -> Message:
    """A broken promise if there is one, and otherwise the size of the misses: wide ranges hold easily."""
    coverage, miss = record.coverage, record.outcomes.typical_miss
    if record.of_copies or (miss < _NO_MISS and _mostly_as_estimated(record.history)):
        return message("record.headline.copied")
    if coverage.falls_short:
        return message(
            "record.headline.short", level=record.level, held=coverage.held, judged=coverage.judged
        )
    return message("record.headline.rough" if miss >= _ROUGH else "record.headline.miss", miss=miss)


def findings(record: TrackRecord) -> list[Message]:
    """What follows the headline: how the ranges held, how wide they were, and who did better."""
    outcomes, coverage, level = record.outcomes, record.coverage, record.level
    low, high = coverage.plausible
    count = {"level": level, "held": coverage.held, "judged": coverage.judged, "share": coverage.share}
    if record.of_copies:
        return [message("record.ranges.copied", **count)]
    if not coverage.judged:
        found = [message("record.ranges.untested", level=level)]
    elif coverage.falls_short:
        found = [message("record.ranges.short", **count), message("record.miss", miss=outcomes.typical_miss)]
    else:
        found = [message("record.ranges.wide" if coverage.exceeds else "record.ranges.in-line", **count)]
        if coverage.judged < _FEW:
            found.append(message("record.few", low=low, high=high))
    if outcomes.typical_miss >= _ROUGH:
        if coverage.judged:
            width = outcomes.take(outcomes.bounded(level)).width(level)
            found.append(message("record.width", width=width))
        found.append(message(f"record.to-narrow.{record.history.items}"))
    title, best = min(record.baselines.items(), key=lambda each: each[1].log_error)
    (against_best,) = paired_tests([(outcomes, best)])
    if against_best.outcome == "worse":
        found.append(message("record.baseline-better", title=title, miss=best.typical_miss))
    if record.against_own:
        (own, model), (test,) = record.against_own, paired_tests([record.against_own])
        gaps = (np.abs(own.errors) - np.abs(model.errors)).round(9)
        closer = {"own": int((gaps < 0).sum()), "model": int((gaps > 0).sum())}
        if gaps.any():
            found.append(message(f"record.own-was.{test.outcome}", **closer))
    return found


def totals_finding(totals: Titled, level: float) -> Message:
    if not totals:
        return message("record.totals.untested")
    worst = min((each.coverage(level) for each in totals.values()), key=lambda each: each.plausible[1])
    if worst.falls_short:
        return message("record.totals.short", level=level, held=worst.held, judged=worst.judged)
    return message("record.totals.miss", miss=Outcomes.joined(totals.values()).typical_miss)


def method(record: TrackRecord) -> list[Message]:
    """How the record was made, and what it leaves out."""
    history = record.history
    names = {role.value: column.name for role in Role if (column := history.with_role(role))}
    said = [message(f"record.method.{dated_by(history) if record.by_date else 'others'}", **names)]
    if not record.one_at_a_time:
        said.append(message("record.method.blocks"))
    if copied := 0 if record.of_copies else int(copied_rows(history).sum()):
        said.append(message("record.method.copied", count=copied))
    if unjudged := len(history.table) - len(record.rows) - copied:
        said.append(message("record.method.unjudged", count=unjudged))
    if unbounded := len(record.rows) - record.coverage.judged:
        said.append(message("record.method.unbounded", count=unbounded, level=record.level))
    return said


def drift(record: TrackRecord) -> Notice | None:
    """Whether the latest third missed by more. The model widens its ranges for that."""
    misses = np.abs(record.outcomes.errors)
    grown = record.by_date and evidence_of_growth(misses) == 1
    return Notice("drift", message("record.drift", count=len(misses) // 3)) if grown else None


def took(ratio: float) -> Message:
    """Actual ÷ estimate for a table's cell: 35% more, 20% less, or 6.1 times as much."""
    change = max(round(ratio - 1, 2), -0.99)
    key = "times" if ratio >= 3 else "more" if change > 0 else "less" if change < 0 else "same"
    return message(f"record.took.{key}", ratio=ratio, change=abs(change))


def _mostly_as_estimated(history: History) -> bool:
    """Whether most efforts equal the own estimate, even if they are too few to count as copies."""
    own, table = history.with_role(Role.OWN_ESTIMATE), history.table
    return own is not None and bool((table[own.name] == table[history.effort]).mean() >= 0.5)
