"""How often every method's ranges hold on the public sets, and how wide they are."""

import argparse
import zlib

import numpy as np

from seedesk.augmentation.settings import Augmentation
from seedesk.history.drivers import Sample
from seedesk.learners.registry import METHOD_NAMES
from seedesk.models.calibrating import calibrate
from seedesk.models.choice import ModelChoice
from tests.benchmarks.public_sets import PublicSets, data_option

SIZES = (10, 20, 40)
LEVELS = (0.8, 0.9)
SPARE_ROWS, TEST_ROWS = 4, 50
SYNTHETIC = {
    "off": None,
    "on": Augmentation(),
    "smote": Augmentation(generator="smote"),
    "automatic": Augmentation(automatic=True),
}


def on_set(name, sample, n, method, augmentation, repeats):
    """The log error, then for each level the share held and the median log width, as means over splits."""
    figures = []
    for repeat in range(repeats):
        order = np.random.default_rng([zlib.crc32(name.encode()), n, repeat]).permutation(len(sample))
        new = sample.take(order[n : n + TEST_ROWS])
        ranges = calibrate(sample.take(order[:n]), ModelChoice(method, {}, augmentation, repeat)).ranges(
            new.drivers
        )
        figures.append([np.abs(new.log_effort - ranges.median).mean()])
        for low, high in map(ranges.bounds, LEVELS):
            figures[-1] += [
                ((low <= new.log_effort) & (new.log_effort <= high)).mean(),
                np.median(high - low),
            ]
    # The median of the widths, because one unbounded or exploded split would take over their mean.
    return np.where(
        [False, *[False, True] * len(LEVELS)], np.median(figures, axis=0), np.mean(figures, axis=0)
    )


def cells(samples, n, method, augmentation, repeats):
    by_set = np.array(
        [
            on_set(name, sample, n, method, augmentation, repeats)
            for name, sample in samples.items()
            if len(sample) >= n + SPARE_ROWS
        ]
    )
    _, held80, width80, held90, width90 = by_set.mean(axis=0)
    error = np.exp(np.log(by_set[:, 0]).mean())
    return [f"{error:.2f}", f"{held80:.1%} ×{np.exp(width80):,.1f}", f"{held90:.1%} ×{np.exp(width90):,.1f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--repeats", type=int, default=30)
    parser.add_argument("--methods", nargs="+", default=METHOD_NAMES)
    parser.add_argument("--synthetic", nargs="+", default=["off", "on"], choices=SYNTHETIC)
    options = parser.parse_args()
    sets = PublicSets(options.data)
    samples = {name: Sample.of(sets.history(name)) for name in sets.project_sets}
    head = ["Method", "Synthetic", *(text for n in SIZES for text in (f"n = {n}: error", "80%", "90%"))]
    print(f"| {' | '.join(head)} |\n|{' --- |' * len(head)}")
    for method in options.methods:
        for mode in options.synthetic:
            row = [
                cell for n in SIZES for cell in cells(samples, n, method, SYNTHETIC[mode], options.repeats)
            ]
            print(f"| {' | '.join([method, mode, *row])} |", flush=True)


if __name__ == "__main__":
    main()
