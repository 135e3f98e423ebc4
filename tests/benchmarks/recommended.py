"""The recommended model's accuracy on the public sets: against peers, both papers and own estimates."""

import argparse
import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from seedesk.history.drivers import Sample
from seedesk.history.size import named_like_size
from tests.benchmarks.paper_2009 import PUBLISHED
from tests.benchmarks.paper_2018 import SHARES, published
from tests.benchmarks.public_sets import PublicSets, data_option
from tests.benchmarks.recommended_peers import (
    PEERS,
    SIZES,
    geometric_mean,
    own_method,
    print_table,
    scores,
    splits,
    with_rows_to_spare,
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

    def __init__(self, samples, options):
        self.samples, self.options = samples, options
        self._known = (
            json.loads(options.cache.read_text()) if options.cache and options.cache.exists() else {}
        )

    def pairs(self, name, n):
        return splits(name, self.samples[name], n, self.options.splits, self.options.seed)

    def of(self, who, name, n):
        key = f"{who} {name} {n} {self.options.splits} {self.options.seed}"
        if key not in self._known:
            self._known[key] = scores(PEERS.get(who, OURS), self.pairs(name, n))
            if who in PEERS and self.options.cache:
                peers = {
                    key: value for key, value in self._known.items() if not key.startswith("recommended")
                }
                self.options.cache.write_text(json.dumps(peers))
        return self._known[key]

    def mean(self, who, n, measure, names=None):
        values = [
            self.of(who, name, n).get(measure, np.inf)
            for name in names or with_rows_to_spare(self.samples, n)
        ]
        return np.mean(values) if measure.startswith("held") else geometric_mean(values)

    def against_best(self, n, peer_n, measure):
        names = with_rows_to_spare(self.samples, peer_n)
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
    for name in with_rows_to_spare(found.samples, 10):
        best, peer = min((found.of(peer, name, 10)["error"], peer) for peer in PEERS)
        error = found.of("recommended", name, 10)["error"]
        rows.append([name, error, peer, best, error / best])
    print_table(["10 projects", "Log error", "Best peer for the set", "Its log error", "Ratio"], rows)


def finer_shares(found, n):
    """Thirds are by the set's size column. By actual effort, no range could hold equally in each."""
    by_set = []
    for name in with_rows_to_spare(found.samples, n):
        drivers = found.samples[name].drivers
        named = [named_like_size(column.name) for column in drivers.layout.numeric]
        size = int(np.argmax(named))
        low_cut, high_cut = np.quantile(drivers.numeric[:, size], [1 / 3, 2 / 3])
        small, large, under = [], [], []
        for past, new in found.pairs(name, n):
            _, ranges = own_method("recommended", (0.6, 0.8))(past, new.drivers)
            held = (ranges[0.8][0] <= new.log_effort) & (new.log_effort <= ranges[0.8][1])
            small.extend(held[new.drivers.numeric[:, size] <= low_cut])
            large.extend(held[new.drivers.numeric[:, size] >= high_cut])
            under.extend(new.log_effort <= ranges[0.6][1])
        by_set.append([np.mean(small), np.mean(large), np.mean(under)])
    return np.mean(by_set, axis=0)


def against_2018(found):
    """Table 4 has twelve cells for a set and size: six learners, with and without synthetic projects."""
    best = published().query("generator != 'smote'").groupby(["size", "set"]).paper.min()
    rows = []
    for i, size in enumerate(("small", "medium")):
        paper = [best[size, name] for name in SHARES]
        training = {name: math.ceil(shares[i] * len(found.samples[name])) for name, shares in SHARES.items()}
        ours = [found.of("recommended", name, n)["error"] for name, n in training.items()]
        rows.append([f"{size}, paper", *paper, ""])
        rows.append([f"{size}, recommended", *ours, geometric_mean(np.divide(ours, paper))])
    print_table(["Log error", *SHARES, "Ratio"], rows)


def against_2009(found):
    levels, rows = (0.8, 0.9, 0.95), []
    for name, paper in PAPER_2009.items():
        sample, widths, held = found.samples[name], [], []
        for repeat in range(100):
            fold_of = np.random.default_rng([found.options.seed, repeat]).permutation(len(sample)) % 10
            for fold in range(10):
                new = sample.take(fold_of == fold)
                _, ranges = own_method("recommended", levels)(sample.take(fold_of != fold), new.drivers)
                widths.append([np.exp(high) - np.exp(low) for low, high in ranges.values()])
                held.append(
                    [(low <= new.log_effort) & (new.log_effort <= high) for low, high in ranges.values()]
                )
        ours = zip(np.median(np.hstack(widths), axis=1), np.hstack(held).mean(axis=1), strict=True)
        rows.append([f"{name}, paper", *(f"{width:,.0f}" for width in paper)])
        rows.append([f"{name}, recommended", *(f"{width:,.0f} (held {share:.1%})" for width, share in ours)])
    print_table(["Median width", "80%", "90%", "95%"], rows)


def against_own_estimates(sets, options):
    rows = []
    for name, (column, n) in OWN_ESTIMATES.items():
        sample = Sample.of(sets.history(name, own_estimate=column))
        own = sample.drivers.layout.own_estimate
        for title, factor in (("as made", 1), ("a third too low", 2 / 3)):
            numeric = sample.drivers.numeric.copy()
            numeric[:, own] *= factor
            biased = replace(sample, drivers=replace(sample.drivers, numeric=numeric))
            pairs = list(splits(name, biased, n, 4 * options.splits, options.seed))
            ours, alone = (
                scores(OURS, pairs),
                scores(lambda past, new, own=own: (np.log(new.numeric[:, own]), {}), pairs),
            )
            rows.append(
                [
                    f"{name}, {title}",
                    alone["error"],
                    ours["error"],
                    ours["error"] / alone["error"],
                    ours["held 0.8"],
                ]
            )
    print_table(["Own estimate", "Log error alone", "Recommended", "Ratio", "Held at 80%"], rows)


def on_long_histories(sets, options):
    """The new tasks are cut into thirds by the width of their range."""
    sample, rows = Sample.of(sets.history("sip", own_estimate="HoursEstimate")), []
    for n in (1000, 8000):
        measures = []
        for past, new in splits("sip", sample, n, 20, options.seed, test_rows=2000):
            median, ranges = OURS(past, new.drivers)
            held = {
                level: (low <= new.log_effort) & (new.log_effort <= high)
                for level, (low, high) in ranges.items()
            }
            width = ranges[0.8][1] - ranges[0.8][0]
            thirds = np.array_split(np.argsort(width), 3)[::2]
            ends = [
                value
                for third in thirds
                for value in (np.exp(np.median(width[third])), held[0.8][third].mean())
            ]
            measures.append(
                [np.abs(new.log_effort - median).mean(), held[0.8].mean(), held[0.9].mean(), *ends]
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
    found = Scores({name: Sample.of(sets.history(name)) for name in sets.project_sets}, options)
    against_peers(found)
    against_2018(found)
    against_2009(found)
    against_own_estimates(sets, options)
    on_long_histories(sets, options)


if __name__ == "__main__":
    main()
