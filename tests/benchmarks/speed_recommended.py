"""The recommended model's speed: against MAPIE, on an edit in the window, and on long histories."""

import argparse
import tracemalloc
import warnings
from time import process_time

import numpy as np

import seedesk
from seedesk.history.drivers import Drivers, Sample
from seedesk.learners.features import Features
from tests.benchmarks.public_sets import PublicSets, data_option, subset
from tests.benchmarks.recommended_peers import mapie_ridge
from tests.benchmarks.timing import fastest

LEVELS = (0.8, 0.9, 0.95)
BANDS = (0.5, 0.8, 0.9, 0.95)


def drawn(history, count, seed=0):
    """So many of its projects, with repeats only where it has too few."""
    return subset(history, np.resize(np.random.default_rng(seed).permutation(len(history.table)), count))


def ours(history, new):
    result = seedesk.train(history).estimate(new)
    return [result.interval(level) for level in LEVELS]


def against_mapie(name, history, count):
    past, new = drawn(history, count), drawn(history, 1000, seed=1).table
    sample = Sample.of(past)
    features = Features(sample.drivers, "standard")
    known, unknown = features(sample.drivers), features(Drivers.of(new, past.inputs))

    def mapie():
        with warnings.catch_warnings(action="ignore"):
            mapie_ridge(LEVELS).fit_conformalize(known, sample.log_effort).predict_interval(unknown)

    mine, theirs = fastest(lambda: ours(past, new), clock=process_time), fastest(mapie, 3, clock=process_time)
    print(f"| {name} | {count} | {mine * 1000:.0f} ms | {theirs * 1000:.0f} ms | {theirs / mine:.1f} |")


def on_an_edit(name, history, count):
    past, grid = drawn(history, count), drawn(history, 61, seed=1).table
    model = seedesk.train(past)

    def edit():
        result = model.estimate(grid)
        return [result.interval(level) for level in BANDS]

    training = fastest(lambda: seedesk.train(past))
    print(f"| {name} | {count} | {training * 1000:.1f} ms | {fastest(edit, 20) * 1000:.1f} ms |")


def with_blanks(name, history, count):
    model, full = seedesk.train(drawn(history, count)), drawn(history, 200, seed=1).table
    gappy = full.mask(np.random.default_rng(0).random(full.shape) < 0.15)
    plain, blank = (fastest(lambda new=new: model.estimate(new).interval(0.8)) for new in (full, gappy))
    print(f"| {name} | {count} | {plain * 1000:.0f} ms | {blank * 1000:.0f} ms | {blank / plain:.1f} |")


def on_a_long_history(history, count):
    past = drawn(history, count)
    taken = fastest(lambda: seedesk.train(past), 2)
    tracemalloc.start()
    seedesk.train(past)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"| {count:,} | {taken:.2f} s | {peak / 1e6:.0f} MB |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    sets = PublicSets(parser.parse_args().data)
    histories = {name: sets.history(name) for name in ("china", "maxwell")}
    print("| Training and three ranges for 1,000 | Past projects | Seedesk | MAPIE | Times faster |")
    print("|---|---|---|---|---|")
    for name, history in histories.items():
        for count in (60, 500):
            against_mapie(name, history, count)
    print("\n| Set | Past projects | Training | Four bands at 61 points |\n|---|---|---|---|")
    for name, history in histories.items():
        for count in (20, 100, 500):
            on_an_edit(name, history, count)
    print("\n| 200 items | Past projects | Full | 15% of cells blank | Ratio |\n|---|---|---|---|---|")
    for name, history in histories.items():
        for count in (60, 500):
            with_blanks(name, history, count)
    print("\n| SiP tasks | Training | Memory allocated |\n|---|---|---|")
    for count in (10_000, 100_000, 1_000_000):
        on_a_long_history(sets.history("sip", own_estimate="HoursEstimate"), count)


if __name__ == "__main__":
    main()
