"""Every method, with and without synthetic projects, tried on one history."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from seedesk.augmentation.settings import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.common.words import count
from seedesk.conformal.ranks import checked_level
from seedesk.evaluation.standings import Comparison, Row
from seedesk.evaluation.trials import Trial, trial
from seedesk.evaluation.workers import results, started
from seedesk.history.drivers import Sample
from seedesk.history.history import History
from seedesk.learners.registry import BASELINE_NAMES, DEFAULT_METHOD, METHOD_NAMES
from seedesk.models.calibrating import checked_choice
from seedesk.models.choice import ModelChoice

FEWEST_TO_COMPARE = 5
"""One to leave out, and the four that an 80% range needs."""
_DEFAULT_SYNTHETIC = Augmentation()


def backtest(
    history: History,
    methods: Sequence[str] = METHOD_NAMES,
    *,
    level: float = 0.8,
    augmentation: Augmentation | None = _DEFAULT_SYNTHETIC,
    seed: int = 0,
    workers: int = 0,
    progress: Progress = unwatched,
) -> Comparison:
    """Compare the methods and the plain baselines on projects that each was not trained on.

    Each method runs without synthetic projects and, unless `augmentation` is None, with them. With `workers`,
    that many processes share the work, and the calling script needs an `if __name__ == "__main__":` guard.
    """
    return compare(history, candidates(methods, augmentation, seed), level, workers, progress)


def candidates(methods: Sequence[str], augmentation: Augmentation | None, seed: int) -> list[ModelChoice]:
    """The baselines first, and the rows with synthetic projects, which are the slow ones, last."""
    names = [methods] if isinstance(methods, str) else methods
    learners = [name for name in dict.fromkeys(names) if name not in BASELINE_NAMES]
    plain = [ModelChoice(name, seed=seed) for name in (*BASELINE_NAMES, *learners)]
    return plain + [ModelChoice(name, {}, augmentation, seed) for name in learners if augmentation]


def candidates_beside(current: ModelChoice, methods: Sequence[str] = METHOD_NAMES) -> list[ModelChoice]:
    """With the synthetic settings and the seed of the model in use, and that model itself."""
    synthetic = replace(current.augmentation or _DEFAULT_SYNTHETIC, automatic=False)
    choices = candidates(methods, synthetic, current.seed)
    return choices if current in choices else [*choices, current]


def compare(
    history: History,
    choices: Sequence[ModelChoice],
    level: float,
    workers: int = 0,
    progress: Progress = unwatched,
    so_far: Callable[[Comparison], None] = lambda comparison: None,
) -> Comparison:
    """`so_far` gets the table, not yet judged, each time it gains a row."""
    sample, level = _checked_sample(history), checked_level(level)
    for choice in choices:
        # On no rows, so that only a wrong choice is refused here. One too large for the history gets its row.
        checked_choice(sample.take(slice(0)), choice)
    rows: list[Row] = []

    def add(done: Trial) -> None:
        rows.append(Row.of(done))
        so_far(Comparison.of(rows, level))

    # The quickest are done here while the workers start, which gives the first rows at once.
    quick = (*BASELINE_NAMES, DEFAULT_METHOD)
    away = [
        choice for choice in choices if workers > 0 and (choice.augmentation or choice.method not in quick)
    ]
    with started(trial, min(workers, len(away))) as processes:
        for choice in choices:
            if choice not in away:
                add(trial(sample, choice, level, part_of(progress, len(rows), len(choices))))
        tasks = [(sample, choice, level) for choice in away]
        for done in results(processes, tasks, lambda: progress(len(rows) / len(choices))):
            add(done)
    progress(1.0)
    return Comparison.of(rows, level).judged()


def _checked_sample(history: History) -> Sample:
    if not isinstance(history, History):
        raise SeedeskError("Methods are compared on a history. Make one with seedesk.read_history().")
    sample = Sample.of(history)
    projects = sample.distinct
    if projects < FEWEST_TO_COMPARE:
        named = " with different names" if projects < len(sample) else ""
        raise SeedeskError(
            f"The history has {count(projects, 'finished project')}{named}, and comparing methods needs "
            f"{FEWEST_TO_COMPARE}. Add more projects; until then, keep the recommended method."
        )
    return sample
