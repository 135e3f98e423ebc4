"""Does the recommended model travel? Simulations, sets left out, hidden names, synthetic projects."""

import argparse
from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

import numpy as np

from seedesk import Augmentation
from seedesk.evaluation.holdouts import Holdout
from seedesk.evaluation.outcomes import Outcomes
from seedesk.learners.recommended import priors
from tests.benchmarks.public_sets import PublicSets, data_option, random_splits, with_rows_to_spare
from tests.benchmarks.recommended_peers import (
    SIZES,
    geometric_mean,
    log_log,
    own_method,
    print_table,
    scores,
)
from tests.benchmarks.simulated import CASES, simulated_history

SCALES = ("_EXPONENT_SD", "_EACH_SIZE_SD", "_STEP_SD", "_LEVEL_SD", "_NAMED_STEP", "_MULTIPLIER_SD", "_NOISE")


def on_simulations(repeats, seed):
    rows = []
    for case in CASES:
        cells = []
        for n in SIZES:
            histories = [simulated_history(case, n, 30, seed * 10_000 + i) for i in range(repeats)]
            holdouts = [Holdout(np.arange(n), np.arange(n, n + 30))]
            ours, peer = (
                scores(Outcomes.joined(estimator(history, holdouts) for history in histories))
                for estimator in (own_method(), log_log)
            )
            error, interval = (ours[measure] / peer[measure] for measure in ("error", "interval"))
            cells.append(f"{error:.2f}, {interval:.2f}, {ours['held 0.8']:.0%}")
        rows.append([case, *cells])
    print_table(
        ["Log error ÷ log-log, interval score ÷ log-log, held at 80%", *(f"n = {n}" for n in SIZES)], rows
    )


MEDIAN_ONLY, WITH_SYNTHETIC = own_method(levels=()), own_method(levels=(), augmentation=Augmentation())


def without_names(history):
    letters = {column.name: f"x{i}" for i, column in enumerate(history.inputs)}
    columns = [replace(column, name=letters.get(column.name, column.name)) for column in history.columns]
    return replace(history, records=history.records.rename(columns=letters), columns=columns)


class Variants:
    def __init__(self, histories, options):
        self.histories, self.options = histories, options

    def errors(self, estimator=MEDIAN_ONLY, histories=None, factors=()):
        """By set and n, with some of the priors' scales multiplied."""
        histories = histories or self.histories
        with ExitStack() as stack:
            for scale, factor in factors:
                stack.enter_context(patch.object(priors, scale, getattr(priors, scale) * factor))
            return {
                (name, n): estimator(
                    histories[name],
                    random_splits(name, histories[name], n, self.options.splits, self.options.seed),
                ).log_error
                for n in SIZES
                for name in with_rows_to_spare(histories, n)
            }

    def report(self):
        shipped = self.errors()
        tried = {(scale, 1): shipped for scale in SCALES}
        tried |= {
            (scale, factor): self.errors(factors=[(scale, factor)]) for scale in SCALES for factor in (0.5, 2)
        }
        left_out = {}
        for name, history in self.histories.items():
            elsewhere = {
                choice: geometric_mean(error for (other, _), error in errors.items() if other != name)
                for choice, errors in tried.items()
            }
            picked = [min(((scale, factor) for factor in (1, 0.5, 2)), key=elsewhere.get) for scale in SCALES]
            left_out |= self.errors(histories={name: history}, factors=picked)
        rows = [
            ["As shipped", *_by_size(shipped)],
            ["Scales picked again without the set that is scored", *_by_size(left_out)],
            [
                "Worst of halving or doubling one scale",
                *np.max([_by_size(each) for each in tried.values()], axis=0),
            ],
            [
                "Column names hidden",
                *_by_size(self.errors(histories={k: without_names(v) for k, v in self.histories.items()})),
            ],
            ["With synthetic projects", *_by_size(self.errors(WITH_SYNTHETIC))],
        ]
        print_table(["Log error", *(f"n = {n}" for n in SIZES)], rows)


def _by_size(errors):
    return [geometric_mean(error for (_, size), error in errors.items() if size == n) for n in SIZES]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--splits", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1, help="the model was designed on seed 0")
    options = parser.parse_args()
    on_simulations(4 * options.splits, options.seed)
    sets = PublicSets(options.data)
    Variants({name: sets.history(name) for name in sets.project_sets}, options).report()


if __name__ == "__main__":
    main()
