"""Joint draws of the final effort of a plan's lines, given what each has spent and whether it is finished.

As in a plan, the lines' normal scores share one error. The work so far gives that error a posterior, which
moves each open line; then the line is truncated at what it has spent, and its owner's report is weighed in.
docs/evidence/under-way.md has the method, and says which constants are assumptions.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.forecast.forecast import Forecast, effort_from_log
from seedesk.forecast.lines import (
    USUAL_SHARED_ERROR,
    LineDraws,
    Mask,
    apply_chances,
    draw_lines,
    own_quantiles,
)
from seedesk.forecast.modelled import Modelled, modelled_of
from seedesk.forecast.part_errors import as_shares, part_logs
from seedesk.forecast.simulation import simulate
from seedesk.forecast.spent import at_scores, from_quantiles, truncated
from seedesk.forecast.tails import CENTRE, SCORES
from seedesk.forecast.totals import in_total
from seedesk.forecast.work_so_far import posterior_scores
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_table
from seedesk.plans.plan import Plan
from seedesk.plans.updates import LineStatus

OPTIMISM, REPORT_NOISE = 1.2, 0.5
"""What is left is typically this many times what is reported, give or take this much in logs."""
_LEAST_LEFT = 0.02
"""Of the effort spent: what an open line is taken to report when it reports nothing left."""
_LEAST_DONE = 1e-4
"""A smaller share done counts as this, since the forecast divides by it."""
_TRUSTED_LINES = 2
"""The user's own ranges count as this many lines that finished inside them."""
_NOTHING = -69.0
"""The log of no effort."""


def draw_final(
    model: Model, plan: Plan, statuses: Sequence[LineStatus], progress: Progress = unwatched
) -> LineDraws:
    """There is a status for each line. In the result's plan, a risk that happened or passed is certain."""
    if all(status == LineStatus() for status in statuses):
        return draw_lines(model, plan, progress)
    items = tuple(_settled(item, status) for item, status in zip(plan.items, statuses, strict=True))
    spent = np.array([status.spent for status in statuses], dtype=float)
    finished = np.array([status.finished for status in statuses])
    modelled = modelled_of(model, plan, part_of(progress, 0, 2))
    alone, shared = _before_work(plan, modelled, _own_logs(items, spent, finished))
    as_planned, shared = _in_total(model, plan, modelled, alone, np.ones_like(finished), shared)
    as_left = _in_total(model, plan, modelled, alone, ~finished, shared)[0] if finished.any() else as_planned

    # Work that came into a plan already begun is what outlasted the rest of its kind, so it is no evidence.
    came_begun = np.array([item.spent > 0 and not plan.one_project for item in items])
    news = np.where(came_begun | _in_history(items, statuses, model.history), 0, spent)
    scores, shared_left = posterior_scores(as_planned, news, finished, shared)
    past = np.full(len(items), np.inf)
    past[modelled.rows if modelled else []] = model.sample.distinct
    final = _final_logs(at_scores(as_left, scores), statuses, past)
    drawn = ~finished & (final[:, -1] > _NOTHING)
    # One person's reports tend to err alike, however little error the lines still share.
    reports = sum(_has_report(status) for status in statuses if not status.finished)
    shared_left = max(shared_left, USUAL_SHARED_ERROR * reports / max(int(drawn.sum()), 1))
    seed = model.choice.seed
    draws = simulate(effort_from_log(final[drawn]), shared_left, seed, len(items), part_of(progress, 1, 2))
    efforts = np.zeros((len(items), draws.shape[1]))
    efforts[drawn] = draws
    np.maximum(efforts, spent[:, None], out=efforts)
    if modelled:
        rows = modelled.rows
        logs = at_scores(alone, scores)
        if modelled.of_whole and not finished[rows].all():
            whole = np.log(modelled.of_whole.quantiles()[0])
            logs[rows] = as_shares(logs[rows], modelled.lines.median, whole, spent[rows], finished[rows])
        logs = _final_logs(logs, statuses, past)[rows]
        exact = Forecast(spent[rows], lambda _: (spent[rows], spent[rows]), modelled.lines.basis)
        modelled = Modelled(
            rows, from_quantiles(logs, modelled.lines, ~finished[rows], exact), modelled.whole
        )
    money = apply_chances(items, efforts, seed)
    return LineDraws(replace(plan, items=items), modelled, efforts, money, shared_left)


def _settled(item: Item, status: LineStatus) -> Item:
    if item.chance == 1 or not (status.spent or status.finished):
        return item
    return replace(item, chance=1.0, money=item.money if status.spent else None)


def _own_logs(items: Sequence[Item], spent: Floats, finished: Mask) -> Floats:
    """Log quantiles of the lines of own hours, widened as far as such lines have missed their ranges."""
    logs = np.full((len(items), len(SCORES)), _NOTHING)
    own = np.array([bool(item.effort and item.effort[2]) for item in items])
    if not own.any():
        return logs
    logs[own] = np.log(own_quantiles([items[i] for i in np.flatnonzero(own).tolist()]))
    reached = np.log(np.maximum(spent, 1e-30))
    seen = own & (spent > 0) & (finished | (reached > logs[:, -1]))
    misses = (reached - reached.clip(logs[:, 0], logs[:, -1]))[seen].clip(-1, 1)
    spread = np.sqrt(misses @ misses / (len(misses) + _TRUSTED_LINES))
    medians = logs[own][:, [CENTRE]]
    logs[own] = medians + np.sign(SCORES) * np.hypot(logs[own] - medians, spread * SCORES)
    return logs


def _before_work(plan: Plan, modelled: Modelled | None, logs: Floats) -> tuple[Floats, float]:
    """`logs` with the modelled lines filled in, and the shared error where the history gives no measure."""
    shared = USUAL_SHARED_ERROR if plan.shared_error is None else plan.shared_error
    if modelled and modelled.of_whole:
        logs[modelled.rows], shared = part_logs(
            modelled.lines.median, np.log(modelled.of_whole.quantiles()[0])
        )
    elif modelled:
        logs[modelled.rows] = np.log(modelled.lines.quantiles())
    return logs, shared


def _in_total(
    model: Model, plan: Plan, modelled: Modelled | None, logs: Floats, among: Mask, shared: float
) -> tuple[Floats, float]:
    """`logs` with these lines as they count in their own total, and their shared error."""
    if modelled is None or modelled.of_whole or not (chosen := among[modelled.rows]).any():
        return logs, shared
    rows, logs = modelled.rows[chosen], logs.copy()
    table = item_table([plan.items[i] for i in rows], model.history)
    quantiles, shared = in_total(model, table, modelled.lines.take(chosen), plan.shared_error)
    logs[rows] = np.log(quantiles)
    return logs, shared


def _in_history(items: Sequence[Item], statuses: Sequence[LineStatus], history: History) -> Mask:
    """The finished lines that the model has learnt from: a row has their name and about their effort."""
    efforts = dict(zip(history.names, history.table[history.effort].tolist(), strict=True))
    return np.array(
        [
            status.finished
            and any(
                abs(efforts.get(name, np.inf) - status.spent) <= 0.1 * status.spent
                for name in (item.name, item.name.partition(" · ")[0])
            )
            for item, status in zip(items, statuses, strict=True)
        ]
    )


def _final_logs(logs: Floats, statuses: Sequence[LineStatus], past: Floats) -> Floats:
    final = truncated(logs, np.array([status.spent for status in statuses]), past)
    for i, status in enumerate(statuses):
        if status.finished:
            final[i] = np.log(status.spent) if status.spent else _NOTHING
        elif _has_report(status):
            final[i] = _with_report(final[i], status, estimated=logs[i, -1] > _NOTHING)
    return final


def _has_report(status: LineStatus) -> bool:
    return status.left is not None or bool(status.done)


def _with_report(logs: Floats, status: LineStatus, estimated: bool) -> Floats:
    """The forecast of what is left and the user's report, as two log-normals weighted by their precision."""
    low, median, high = np.log(np.maximum(np.exp(np.interp([-1, 0, 1], SCORES, logs)) - status.spent, 1e-30))
    reported, noise = status.left or 0.0, REPORT_NOISE
    if status.left is None and status.done:
        # A small share says little of the pace, and with no hours booked only the forecast gives one.
        done = max(status.done, _LEAST_DONE)
        whole = status.spent / done if status.spent else np.exp(median)
        reported, noise = whole * (1 - done), REPORT_NOISE / done**0.25
    reported = max(reported, _LEAST_LEFT * (status.spent or np.exp(median)))
    if reported < 1e-20:
        return logs
    variance = max((high - low) / 2, REPORT_NOISE) ** 2
    weight = variance / (variance + noise**2) if estimated else 1.0
    left = median + weight * (np.log(OPTIMISM * reported) - median) + np.sqrt(weight) * noise * SCORES
    return np.log(status.spent + effort_from_log(left))
