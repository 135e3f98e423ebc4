"""How often 80% ranges hold where a stream's efforts are replaced by copies of the own estimate."""

import argparse
import json
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import seedesk

OWN = "Own estimate"
# Which rows are copied, from a uniform draw and the log of effort ÷ own estimate.
WAYS = {
    "60% at random": lambda draw, overrun: draw < 0.6,
    "90% at random": lambda draw, overrun: draw < 0.9,
    "All": lambda draw, overrun: draw < 1,
    "The 70% nearest their estimate": lambda draw, overrun: overrun.abs() <= overrun.abs().quantile(0.7),
    "All but the overruns": lambda draw, overrun: overrun <= 0,
}


def held(table, entry, way):
    """At ten moments: the shares of real and of booked efforts that held, and then of their totals."""
    copied = way(np.random.default_rng(0).random(len(table)), np.log(table.Effort / table[OWN]))
    booked = table.assign(Effort=table.Effort.mask(copied & (table[OWN] > 0), table[OWN]))
    first, ahead = (200, 20) if entry["items"] == "tasks" else (25, 8)
    drivers = {kind: entry[kind] for kind in ("numeric", "categorical")}
    for i, cut in enumerate(np.linspace(first, len(table) - ahead, 10).astype(int)):
        past = booked[max(0, cut - (60, 400)[i % 2]) : cut]
        history = seedesk.read_history(past, effort="Effort", date="Done", own_estimate=OWN, **drivers)
        result = seedesk.train(history).estimate(table[cut : cut + ahead].drop(columns="Effort"))
        efforts = [each.Effort[cut : cut + ahead] for each in (table, booked)]
        low, high = result.total().interval(0.8)
        singles = [each.between(*result.interval(0.8)).mean() for each in efforts]
        yield [*singles, *(low <= each.sum() <= high for each in efforts)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=Path, default=Path("../shared/data/streams"))
    folder = parser.parse_args().streams
    entries = json.loads((folder / "catalogue.json").read_text())
    tables = {name: pd.read_csv(folder / f"{name}.csv", parse_dates=["Done"]) for name in entries}
    warnings.simplefilter("ignore")
    print(
        "| Copied | Real effort | Worst stream | Booked effort | Real total | Booked total |\n|" + "---|" * 6
    )
    for title, way in WAYS.items():
        shares = np.array([[*held(t, entries[name], way)] for name, t in tables.items() if OWN in t]).mean(1)
        real, *others = shares.mean(axis=0)
        print(f"| {title} | {' | '.join(f'{each:.0%}' for each in (real, shares[:, 0].min(), *others))} |")


if __name__ == "__main__":
    main()
