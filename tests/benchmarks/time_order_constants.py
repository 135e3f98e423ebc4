"""Were the recommended model's constants fitted to the streams? Each stream is left out of their choice.

Every constant is halved and doubled. The factors that do best on the other streams of a kind are then tried
together on the stream that was left out, against the constants as shipped.
"""

import argparse
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import numpy as np

from seedesk.conformal import mixture
from seedesk.evaluation.replay import replay
from seedesk.learners import level_change
from seedesk.learners.recommended import effects, priors, regression
from seedesk.models.choice import ModelChoice
from tests.benchmarks.public_sets import interval_score
from tests.benchmarks.time_order import LEVEL, by_kind, read_streams

CONSTANTS = {
    "projects": [
        *((priors, name) for name in ("_EXPONENT_SD", "_LEVEL_SD", "_NOISE_TREND", "_UNUSUAL_SHARE")),
        (mixture, "_FULL_EVIDENCE_AT"),
        (mixture, "_BLUNDER_CHANCE"),
        (level_change, "_EXPECTED_CHANGES"),
        (level_change, "_JUMP_SD"),
    ],
    "tasks": [
        (effects, "_MAIN_SD"),
        (effects, "_OTHER_SD"),
        (regression, "_RECENT_ROWS"),
        (regression, "_SPREAD_SD"),
        (level_change, "_EXPECTED_CHANGES"),
    ],
}
ORIGINS = {"projects": 30, "tasks": 10}
FACTORS = (1, 0.5, 2)


def measured(stream, holdouts, factors):
    """The logs of the error and of the score, with some constants multiplied."""
    with ExitStack() as stack:
        for (module, name), factor in factors.items():
            stack.enter_context(patch.object(module, name, getattr(module, name) * factor))
        outcomes = replay(stream.history, ModelChoice(), holdouts)
    return np.log([outcomes.log_error, interval_score(outcomes, LEVEL)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=Path, default=Path("../shared/data/streams"), help="their folder")
    print("| Left out | Error ÷ as shipped | Score ÷ as shipped |\n|---|---|---|")
    for kind, protocol, streams in by_kind(read_streams(parser.parse_args().streams)):
        cases = [
            (each, each.runs(protocol.next_rows, protocol.fewest_known, ORIGINS[kind])) for each in streams
        ]
        shipped = np.array([measured(*case, {}) for case in cases])
        tried = {
            constant: np.array(
                [shipped, *([measured(*case, {constant: f}) for case in cases] for f in FACTORS[1:])]
            )
            for constant in CONSTANTS[kind]
        }
        changes = []
        for i, case in enumerate(cases):
            elsewhere = {each: np.delete(logs, i, axis=1).sum(axis=(1, 2)) for each, logs in tried.items()}
            picked = {each: FACTORS[sums.argmin()] for each, sums in elsewhere.items()}
            changes.append(measured(*case, picked) - shipped[i])
            print("| {} | {:.3f} | {:.3f} |".format(case[0].name, *np.exp(changes[-1])))
        print("| **All {}** | {:.3f} | {:.3f} |".format(kind, *np.exp(np.mean(changes, axis=0))))
        worst = np.max([(logs - shipped).mean(axis=1) for logs in tried.values()], axis=(0, 1))
        print("| Worst single change | {:.3f} | {:.3f} |".format(*np.exp(worst)), flush=True)


if __name__ == "__main__":
    main()
