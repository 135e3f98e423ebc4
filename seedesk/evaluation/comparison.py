"""The comparison of methods: each one, with and without synthetic projects, back-tested on one history."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from seedesk.augmentation.parameters import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.interrupting import interruptible
from seedesk.common.messages import say
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.conformal.ranks import checked_level
from seedesk.evaluation.holdouts import Holdout, in_folds, in_time_order, without_copies
from seedesk.evaluation.replay import judged_rows, own_estimates, replay
from seedesk.evaluation.standings import Comparison, Standing
from seedesk.evaluation.workers import results, started
from seedesk.history.drivers import Sample, SharedFolds
from seedesk.history.history import History
from seedesk.learners.registry import BASELINE_NAMES, DEFAULT_METHOD, METHOD_NAMES
from seedesk.models.calibrating import checked_choice
from seedesk.models.choice import ModelChoice
from seedesk.models.copies import copied_rows

_FEWEST_TO_COMPARE = 5
"""One to leave out, and the four that an 80% range needs."""
_FOLDS = 10
_ENOUGH_TESTED = 300
_DEFAULT_SYNTHETIC = Augmentation()


def backtest(
    history: History,
    methods: Any = METHOD_NAMES,
    *,
    level: float = 0.8,
    augmentation: Augmentation | None = _DEFAULT_SYNTHETIC,
    by_date: bool = False,
    seed: int = 0,
    workers: int = 0,
    progress: Progress = unwatched,
) -> Comparison:
    """Compare the methods, the plain baselines and any own estimates, on rows that no method was trained on.

    `methods` are names or scikit-learn regressors.
    Each method runs without synthetic projects and, unless `augmentation` is None, with them. With `by_date`,
    the latest rows are estimated from earlier ones only. With `workers`, that many processes share the work,
    and the calling script needs an `if __name__ == "__main__":` guard.
    """
    _checked_sample(history)
    listed = methods if isinstance(methods, list | tuple | set) else [methods]
    choices = [ModelChoice(seed=seed).with_method(method, history.inputs) for method in listed]
    return compare(
        history, _candidates(choices, ModelChoice(seed=seed), augmentation), level, by_date, workers, progress
    )


def candidates_beside(current: ModelChoice, methods: Sequence[str] = METHOD_NAMES) -> list[ModelChoice]:
    """With the synthetic settings, seed and known change of the model in use, and that model itself."""
    synthetic = replace(current.augmentation or _DEFAULT_SYNTHETIC, automatic=False)
    plain = replace(current, settings={}, augmentation=None)
    choices = _candidates([replace(plain, method=name) for name in methods], plain, synthetic)
    return choices if current in choices else [*choices, current]


def _candidates(
    choices: list[ModelChoice], plain: ModelChoice, augmentation: Augmentation | None
) -> list[ModelChoice]:
    """The baselines first, and the rows with synthetic projects, which are the slow ones, last."""
    learners = [
        each
        for i, each in enumerate(choices)
        if each.method not in BASELINE_NAMES and each not in choices[:i]
    ]
    synthetic = [replace(each, augmentation=augmentation) for each in learners if augmentation]
    return [*(replace(plain, method=name) for name in BASELINE_NAMES), *learners, *synthetic]


def compare(
    history: History,
    choices: Sequence[ModelChoice],
    level: float,
    by_date: bool = False,
    workers: int = 0,
    progress: Progress = unwatched,
    so_far: Callable[[Comparison], None] = lambda comparison: None,
) -> Comparison:
    """`so_far` gets the table, with no verdicts yet, each time it gains a row."""
    sample, level = _checked_sample(history), checked_level(level)
    for choice in choices:
        # On no rows, so that only a wrong choice is refused here. One too large for the history gets its row.
        checked_choice(sample.take(slice(0)), choice)
    holdouts = _holdouts(history, by_date, choices[0].seed)  # the same for all, so that their errors pair up
    common = history, holdouts, level, _shared_folds(history, holdouts)
    rows: list[Standing] = []

    def add(row: Standing) -> None:
        rows.append(row)
        so_far(Comparison.of(rows, level, by_date))

    # The quickest are done here while the workers start, which gives the first rows at once.
    # A user's regressor stays here too, since another process may not be able to load it.
    quick = (*BASELINE_NAMES, DEFAULT_METHOD)
    slow = (each for each in choices if each.augmentation or each.method not in quick)
    away = [each for each in slow if workers > 0 and not each.is_users_regressor]
    with started(_standing, min(workers, len(away))) as processes:
        for choice in choices:
            if choice not in away:
                add(_standing(*common, choice, part_of(progress, len(rows), len(choices))))
        for row in results(processes, common, away, lambda: progress(len(rows) / len(choices))):
            add(row)
    progress(1.0)
    given, own = own_estimates(history, judged_rows(holdouts))
    if len(own):
        rows.append(Standing(None, own, among=given))
    return Comparison.of(rows, level, by_date).judged()


def _holdouts(history: History, by_date: bool, seed: int) -> list[Holdout]:
    """On a long history, only as many as estimate `_ENOUGH_TESTED` rows."""
    n = len(history.table)
    if not by_date:
        folds = without_copies(history, in_folds(history, _FOLDS, seed))
        return folds[: np.searchsorted(np.cumsum([len(fold.judged) for fold in folds]), _ENOUGH_TESTED) + 1]
    # The earlier half would rank the methods on far less history than there is now.
    blocks = min(_FOLDS, -(-_FOLDS * _ENOUGH_TESTED // n))
    in_order = in_time_order(history, blocks, latest=min(max(n // 2, _FOLDS), _ENOUGH_TESTED))
    if holdouts := without_copies(history, in_order):
        return holdouts
    raise SeedeskError(say("comparison.copied" if in_order else "comparison.no-dates"))


def _standing(
    history: History,
    holdouts: list[Holdout],
    level: float,
    folds: SharedFolds | None,
    choice: ModelChoice,
    progress: Progress = unwatched,
) -> Standing:
    try:
        checked_choice(interruptible(lambda _: Sample.of(history), progress, len(history.table)), choice)
        own_folds = folds and replace(folds, fits={})
        return Standing(choice, replay(history, choice, holdouts, [level], progress, own_folds))
    except SeedeskError as error:
        return Standing(choice, None, str(error))


def _shared_folds(history: History, holdouts: list[Holdout]) -> SharedFolds | None:
    """Where the holdouts are folds that cover the whole history."""
    rows = judged_rows(holdouts)
    if len(rows) < len(history.table):
        return None
    fold_of = np.repeat(np.arange(len(holdouts)), [len(each.judged) for each in holdouts])
    return SharedFolds(fold_of[np.argsort(rows)], {}, {})


def _checked_sample(history: History) -> Sample:
    if not isinstance(history, History):
        raise SeedeskError(say("comparison.no-history"))
    sample = Sample.of(history, [])
    if sample.distinct < _FEWEST_TO_COMPARE:
        key = "comparison.too-few-names" if sample.distinct < len(sample) else "comparison.too-few"
        raise SeedeskError(say(key, count=sample.distinct, needed=_FEWEST_TO_COMPARE))
    if (~copied_rows(history)).sum() < _FEWEST_TO_COMPARE:
        raise SeedeskError(say("comparison.copied"))
    return sample
