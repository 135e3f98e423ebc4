"""Tables 4 and 5 of Song, Minku and Yao (2018) on the seven public sets, beside honestly tuned figures."""

import argparse
import math
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from seedesk.augmentation.generating import augmented
from seedesk.augmentation.parameters import Augmentation
from seedesk.common.progress import unwatched
from seedesk.history.drivers import Sample
from seedesk.learners import neighbours, relevance_vectors, support_vectors, tree
from seedesk.learners.features import Features
from seedesk.learners.registry import method_named
from seedesk.learners.tuning import combinations
from seedesk.models.augmenting import Augmenting
from tests.benchmarks.public_sets import PublicSets, data_option

LEARNERS = {"linear": "LR", "atlm": "ATLM", "knn": "k-NN", "rvm": "RVM", "tree": "RT", "svr": "SVR"}
SIZES = ("small", "medium", "large")
# Table 1: the share that trains. None leaves one project out.
SHARES = dict.fromkeys(("maxwell", "cocomo81", "nasa93", "albrecht", "kemerer"), (0.3, 0.7, None))
SHARES |= {"desharnais": (0.1, 0.3, 0.7), "kitchenham": (0.04, 0.08, 0.7)}
# Table 3.
GRIDS = {
    "knn": (neighbours, {"k": (1, 2, 3, 5)}),
    "rvm": (relevance_vectors, {"width": np.arange(0.1, 10, 0.5)}),
    "tree": (tree, {"depth": (tree.UNLIMITED, 2, 6), "leaf": (1, 2, 4), "stopping_error": (1e-4, 0.01, 0.5)}),
    "svr": (support_vectors, {"C": (0.01, 0.1, 1, 10), "epsilon": (0.1, 0.3, 0.5, 1)}),
}
DISPLACEMENTS = {"rate": (0.25, 0.5, 0.75, 1), "tau": (0, 0.2, 0.4), "variance": (0.1, 0.2, 0.3)}
GENERATORS = {
    "plain": [None],
    "displace": [Augmentation(**settings) for settings in combinations(DISPLACEMENTS)],
    "smote": [Augmentation(generator="smote", neighbours=k) for k in (1, 2, 3, 5)],
}
WIDE_GAP = 0.15


def splits(sample, share, repeats):
    rng = np.random.default_rng(2018)
    order = rng.permutation(len(sample))
    for _ in range(repeats):
        # Leaving one out takes the projects in turn, so that none is tested twice before all have been.
        order = np.roll(order, 1) if share is None else rng.permutation(len(sample))
        cut = -1 if share is None else math.ceil(share * len(sample))
        yield sample.take(order[:cut]), sample.take(order[cut:])


def with_codes(sample):
    """Categories as the numbers 0, 1, 2 in one column, instead of one column for each."""
    drivers = sample.drivers
    coded = np.hstack([drivers.ordinal, drivers.categorical])
    return replace(sample, drivers=replace(drivers, ordinal=coded, categorical=drivers.categorical[:, :0]))


def grid_errors(train, test):
    """By learner, the test error of each of its settings."""
    features = Features(train.drivers, "standard")
    x, new = features(train.drivers), features(test.drivers)
    for name in LEARNERS:
        if name in GRIDS:
            module, options = GRIDS[name]
            predicted = module.fit_grid(x, train.log_effort, combinations(options))(new)
        else:
            predicted = method_named(name).fit(train, {}).predict(test.drivers)[:, None]
        yield name, np.abs(predicted - test.log_effort[:, None]).mean(axis=0)


def honest_error(name, generator, train, test, seed):
    """What `seedesk.train` gives with no settings: nothing is picked on the test rows."""
    method = method_named(name)
    if generator == "plain":
        fitted = method.fit(train, {})
    else:
        fitted = Augmenting(method, {}, Augmentation(generator=generator), seed).always(train, unwatched)
    return np.abs(fitted.predict(test.drivers) - test.log_effort).mean()


def best_of_grid(runs, codes):
    """The paper's protocol: the runs of the setting whose mean test error is least."""
    errors = {(name, generator): [[] for _ in runs] for name in LEARNERS for generator in GENERATORS}
    for repeat, (train, test) in enumerate(runs):
        for generator, choices in GENERATORS.items():
            for draw, choice in enumerate(choices):
                rows = augmented(train, choice, repeat, draw) if choice else train
                pair = map(with_codes, (rows, test)) if codes else (rows, test)
                for name, by_setting in grid_errors(*pair):
                    errors[name, generator][repeat].extend(by_setting)
    for (name, generator), by_run in errors.items():
        best = np.array(by_run)[:, np.mean(by_run, axis=0).argmin()]
        yield {"learner": name, "generator": generator, "ours": best.mean(), "ours_sd": best.std(ddof=1)}


def measure(options):
    """A row for each set, size, learner and generator."""
    sets, repeats, cells = PublicSets(options.data), options.repeats, []
    for size in options.sizes:
        for name in options.sets:
            print(f"{name}, {size}", file=sys.stderr)
            runs = list(splits(Sample.of(sets.history(name)), SHARES[name][SIZES.index(size)], repeats))
            kept = options.cache and options.cache / f"{name}-{size}-{repeats}{'-codes' * options.codes}.csv"
            done = kept and kept.exists()
            cell = pd.read_csv(kept) if done else pd.DataFrame(best_of_grid(runs, options.codes))
            if kept:
                cell.to_csv(kept, index=False)
            cell["honest"] = [
                np.mean([honest_error(learner, generator, *run, seed) for seed, run in enumerate(runs)])
                for learner, generator in zip(cell["learner"], cell["generator"], strict=True)
            ]
            mean_only = np.mean(
                [np.abs(new.log_effort - past.log_effort.mean()).mean() for past, new in runs]
            )
            cells.append(cell.assign(set=name, size=size, n=len(runs[0][0]), mean_only=mean_only))
    return pd.concat(cells).merge(published())


def published():
    wide = pd.read_csv(Path(__file__).with_name("paper_2018_published.csv"), comment="#")
    return pd.concat(
        wide[["set", "size", "learner"]].assign(generator=name, paper=wide[name], paper_sd=wide[f"{name}_sd"])
        for name in GENERATORS
    )


def print_table(head, rows):
    print(*(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows]), "", sep="\n")


def three(cells):
    ours, paper, honest = np.exp(np.log(cells[["ours", "paper", "honest"]]).mean())
    return f"{ours:.2f} ({paper:.2f}) *{honest:.2f}*"


def report(results, repeats):
    print("### Geometric means over the sets\n")
    groups = results.groupby(["size", "generator"], sort=False)
    rows = [[*key, *(three(part[part.learner == name]) for name in LEARNERS)] for key, part in groups]
    print_table(["Training set", "Generator", *LEARNERS.values()], rows)
    for size, of_size in results.groupby("size", sort=False):
        print(f"### {size.capitalize()} training sets\n")
        rows = [
            [f"{name} ({n})", generator, *(three(part[part.learner == learner]) for learner in LEARNERS)]
            for (name, n, generator), part in of_size.groupby(["set", "n", "generator"], sort=False)
        ]
        print_table(["Set (projects)", "Generator", *LEARNERS.values()], rows)
        means = of_size.drop_duplicates("set").itertuples()
        print(
            "Always the mean log effort:", ", ".join(f"{m.set} {m.mean_only:.2f}" for m in means), end=".\n\n"
        )
    stable = results[~(results.learner.isin(["linear", "atlm"]) & (results.generator == "plain"))]
    gaps = stable[(stable.ours / stable.paper - 1).abs() > WIDE_GAP]
    print(f"### The {len(gaps)} of {len(stable)} cells more than 15% from the paper\n")
    rows = []
    for (size, name), part in gaps.groupby(["size", "set"], sort=False):
        luck = np.sqrt(part.ours_sd**2 / repeats + part.paper_sd**2 / 30)
        cells = [
            f"{LEARNERS[cell.learner]} {cell.generator} {cell.ours / cell.paper - 1:+.0%} ({errors:.1f})"
            for cell, errors in zip(part.itertuples(), (part.ours - part.paper).abs() / luck, strict=True)
        ]
        rows.append([size, name, ", ".join(cells)])
    print_table(["Training set", "Set", "Gap (in standard errors)"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--repeats", type=int, default=30)
    parser.add_argument("--sets", nargs="+", choices=SHARES, default=list(SHARES))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--codes", action="store_true", help="give categories to the grids as numbers")
    parser.add_argument("--cache", type=Path, help="a folder for finished parts, so that a run can resume")
    options = parser.parse_args()
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    report(measure(options), options.repeats)


if __name__ == "__main__":
    main()
