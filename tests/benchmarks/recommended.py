"""The recommended model's accuracy on the public sets: against peers, both papers and own estimates."""

import argparse
import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from seedesk.evaluation.holdouts import in_folds
from seedesk.evaluation.replay import judged_rows, own_estimates
from seedesk.history.size import named_like_size
from tests.benchmarks.paper_2009 import PUBLISHED
from tests.benchmarks.paper_2018 import SHARES, published
from tests.benchmarks.public_sets import PublicSets, data_option, random_splits, with_rows_to_spare
from tests.benchmarks.recommended_peers import (
    PEERS,
    SIZES,
    geometric_mean,
    own_method,
    print_table,
    scores,
)

OURS = own_method("recommended")
PAPER_2009 = {"cocomo81": PUBLISHED["COCOMO"][1:4], "desharnais": PUBLISHED["Desharnais"][1:4]}
OWN_ESTIMATES = {
    "kitchenham": ("First.estimate", 20),
    "telecom": ("EstTotal", 10),
    "sip": ("HoursEstimate", 20),
}


class Scores:
    """Of any estimator on any set. The peers' are slow to get, and can be kept in a file."""

    def __init__(self, histories, options):
        self.histories, self.options = histories, options
        self._known = (
            json.loads(options.cache.read_text()) if options.cache and options.cache.exists() else {}
        )

    def holdouts(self, name, n):
        return random_splits(name, self.histories[name], n, self.options.splits, self.options.seed)

    def of(self, who, name, n):
        key = f"{who} {name} {n} {self.options.splits} {self.options.seed}"
        if key not in self._known:
            self._known[key] = scores(PEERS.get(who, OURS)(self.histories[name], self.holdouts(name, n)))
            if who in PEERS and self.options.cache:
                peers = {
                    key: value for key, value in self._known.items() if not key.startswith("recommended")
                }
                self.options.cache.write_text(json.dumps(peers))
        return self._known[key]

    def mean(self, who, n, measure, names=None):
        values = [
            self.of(who, name, n).get(measure, np.inf)
            for name in names or with_rows_to_spare(self.histories, n)
        ]
        return np.mean(values) if measure.startswith("held") else geometric_mean(values)

    def against_best(self, n, peer_n, measure):
        names = with_rows_to_spare(self.histories, peer_n)
        best = min(self.mean(peer, peer_n, measure, names) for peer in PEERS)
        return self.mean("recommended", n, measure, names) / best


def against_peers(found):
    headers = [f"n = {n}" for n in SIZES]
    for title, measure in (("Log error", "error"), ("Interval score at 80%", "interval")):
        rows = [[who, *(found.mean(who, n, measure) for n in SIZES)] for who in ("recommended", *PEERS)]
        print_table([title, *headers], rows)
    rows = [
        [
            "Log error ÷ best peer's with twice the projects",
            *(found.against_best(n, 2 * n, "error") for n in SIZES),
        ],
        ["Interval score ÷ best peer's", *(found.against_best(n, n, "interval") for n in SIZES)],
        *(
            [f"Held at {level:.0%}", *(found.mean("recommended", n, f"held {level}") for n in SIZES)]
            for level in (0.8, 0.9)
        ),
    ]
    shares = np.array([finer_shares(found, n) for n in SIZES]).T
    titles = ("Held at 80%, smallest third", "Held at 80%, largest third", "At or under P80")
    rows += [[title, *row] for title, row in zip(titles, shares, strict=True)]
    print_table(["Recommended", *headers], rows)
    rows = []
    for name in with_rows_to_spare(found.histories, 10):
        best, peer = min((found.of(peer, name, 10)["error"], peer) for peer in PEERS)
        error = found.of("recommended", name, 10)["error"]
        rows.append([name, error, peer, best, error / best])
    print_table(["10 projects", "Log error", "Best peer for the set", "Its log error", "Ratio"], rows)


def finer_shares(found, n):
    """Thirds are by the set's size column. By actual effort, no range could hold equally in each."""
    by_set = []
    for name in with_rows_to_spare(found.histories, n):
        history, holdouts = found.histories[name], found.holdouts(name, n)
        sizes = history.table[max((each.name for each in history.numeric_inputs), key=named_like_size)]
        low_cut, high_cut = sizes.quantile([1 / 3, 2 / 3])
        outcomes, size = (
            own_method(levels=(0.6, 0.8))(history, holdouts),
            sizes.to_numpy()[judged_rows(holdouts)],
        )
        thirds = [outcomes.take(among).coverage(0.8).share for among in (size <= low_cut, size >= high_cut)]
        by_set.append([*thirds, np.mean(outcomes.actual <= outcomes.ranges[0.6][1])])
    return np.mean(by_set, axis=0)


def against_2018(found):
    """Table 4 has twelve cells for a set and size: six learners, with and without synthetic projects."""
    best = published().query("generator != 'smote'").groupby(["size", "set"]).paper.min()
    rows = []
    for i, size in enumerate(("small", "medium")):
        paper = [best[size, name] for name in SHARES]
        training = {
            name: math.ceil(shares[i] * len(found.histories[name].table)) for name, shares in SHARES.items()
        }
        ours = [found.of("recommended", name, n)["error"] for name, n in training.items()]
        rows.append([f"{size}, paper", *paper, ""])
        rows.append([f"{size}, recommended", *ours, geometric_mean(np.divide(ours, paper))])
    print_table(["Log error", *SHARES, "Ratio"], rows)


def against_2009(found):
    levels, rows = (0.8, 0.9, 0.95), []
    for name, paper in PAPER_2009.items():
        history = found.histories[name]
        folds = [
            fold for repeat in range(100) for fold in in_folds(history, 10, 100 * found.options.seed + repeat)
        ]
        outcomes = own_method(levels=levels)(history, folds)
        ours = [
            (np.median(high - low), outcomes.coverage(level).share)
            for level, (low, high) in outcomes.ranges.items()
        ]
        rows.append([f"{name}, paper", *(f"{width:,.0f}" for width in paper)])
        rows.append([f"{name}, recommended", *(f"{width:,.0f} (held {share:.1%})" for width, share in ours)])
    print_table(["Median width", "80%", "90%", "95%"], rows)


def against_own_estimates(sets, options):
    rows = []
    for name, (column, n) in OWN_ESTIMATES.items():
        history = sets.history(name, own_estimate=column)
        holdouts = random_splits(name, history, n, 4 * options.splits, options.seed)
        for title, factor in (("as made", 1), ("a third too low", 2 / 3)):
            biased = replace(
                history, records=history.records.assign(**{column: history.records[column] * factor})
            )
            given, own = own_estimates(biased, judged_rows(holdouts))
            ours = OURS(biased, holdouts).take(given)
            errors = own.log_error, ours.log_error, ours.log_error / own.log_error
            rows.append([f"{name}, {title}", *errors, ours.coverage(0.8).share])
    print_table(["Own estimate", "Log error alone", "Recommended", "Ratio", "Held at 80%"], rows)


def on_long_histories(sets, options):
    """The new tasks are cut into thirds by the width of their range."""
    history, rows = sets.history("sip", own_estimate="HoursEstimate"), []
    for n in (1000, 8000):
        measures = []
        for holdout in random_splits("sip", history, n, 20, options.seed, test_rows=2000):
            outcomes = OURS(history, [holdout])
            low, high = outcomes.ranges[0.8]
            thirds = map(outcomes.take, np.array_split(np.argsort(high / low), 3)[::2])
            ends = [value for third in thirds for value in (third.width(0.8), third.coverage(0.8).share)]
            measures.append(
                [outcomes.log_error, *(outcomes.coverage(each).share for each in (0.8, 0.9)), *ends]
            )
        rows.append([f"{n:,}", *np.mean(measures, axis=0)])
    headers = ["Narrowest third: high ÷ low", "Held", "Widest third: high ÷ low", "Held"]
    print_table(["SiP tasks", "Log error", "Held at 80%", "Held at 90%", *headers], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--splits", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1, help="the model was designed on seed 0")
    parser.add_argument("--cache", type=Path, help="a file that keeps the peers' results between runs")
    options = parser.parse_args()
    sets = PublicSets(options.data)
    found = Scores({name: sets.history(name) for name in sets.project_sets}, options)
    against_peers(found)
    against_2018(found)
    against_2009(found)
    against_own_estimates(sets, options)
    on_long_histories(sets, options)


if __name__ == "__main__":
    main()
