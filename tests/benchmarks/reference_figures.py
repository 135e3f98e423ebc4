"""Derives resources/reference.toml from the public sets.

python -m tests.benchmarks.reference_figures [--data FOLDER] [--write]
"""

import argparse
import json
from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd

from seedesk.common.figures import rounded
from seedesk.common.resources import shipped
from seedesk.history.reference_figures import OwnFigures, Rate, ReferenceFigures, SizeFigures
from tests.benchmarks.public_sets import PublicSets, data_option

MARGIN = 1.2
"""Every spread is widened by this much, since firms differ more than these few sets do."""
COUNTS_AS = 4
HOURS_IN = {"person-hours": 1, "thousand person-hours": 1000, "person-months": 152}
FUNCTION_POINTS = {
    "maxwell": "Size",
    "albrecht": "AdjFP",
    "kemerer": "AdjFP",
    "desharnais": "PointsAjust",
    "kitchenham": "Adjusted.function.points",
    "china": "AFP",
    "finnish": "FP",
}
THOUSAND_LINES = {"cocomo81": "loc", "nasa93": "equivphyskloc", "kemerer": "KSLOC", "miyazaki": "KLOC"}
COLUMNS = [
    *(("Function points", name, column, 1) for name, column in FUNCTION_POINTS.items()),
    *(("Lines of code", name, column, 1000) for name, column in THOUSAND_LINES.items()),
    ("Lines of code", "sdr", "LOC", 1),
    ("Size", "ucp", "UUCW", 1),
    ("Size", "telecom", "size", 1),
    ("Size", "heiat", "size", 1),
    ("Own estimate", "kitchenham", "First.estimate", 1),
    ("Own estimate", "telecom", "EstTotal", 1),
]
TASK_STREAMS = {
    "sip": "Jones and Cullum 2019",
    "jboss": "Alhamed and Storer (JOSSE)",
    "cesaw-a": "Jones and Nichols 2021",
    "cesaw-b": "Jones and Nichols 2021",
}


@dataclass(frozen=True)
class Pairs:
    """One set's efforts, beside one figure that was known beforehand."""

    name: str
    figure: str
    values: np.ndarray
    efforts: np.ndarray
    unit: str
    credit: str
    are_tasks: bool = False

    def errors(self, exponent=1.0):
        return np.log(self.efforts) - exponent * np.log(self.values)


def read_pairs(folder):
    sets, found = PublicSets(folder), []
    for figure, name, column, times in COLUMNS:
        history, entry = sets.history(name, numeric=[column]), sets.catalogue[name]
        table, hours = history.table[history.table[column] > 0], HOURS_IN.get(entry["unit"])
        values, efforts = table[column].to_numpy() * times, table[history.effort].to_numpy() * (hours or 1)
        found.append(Pairs(name, figure, values, efforts, "hours" if hours else "", entry["credit"]))
    for name, credit in TASK_STREAMS.items():
        table = pd.read_csv(folder / "streams" / f"{name}.csv").query("`Own estimate` > 0 and Effort > 0")
        values, efforts = table["Own estimate"].to_numpy(), table["Effort"].to_numpy()
        found.append(Pairs(name, "Own estimate", values, efforts, "hours", credit, are_tasks=True))
    return found


def derive(pairs):
    """Each set counts once, however many rows it has."""
    own = [each for each in pairs if each.figure == "Own estimate"]
    sized = [each for each in pairs if each.figure != "Own estimate"]
    tasks = [each for each in own if each.are_tasks]
    slopes = [np.polyfit(np.log(each.values), np.log(each.efforts), 1)[0] for each in sized]
    exponent = round(float(np.median(slopes)), 1)
    factor = round(float(np.exp(np.median([np.median(each.errors()) for each in own]))), 1)

    def rate(figure):
        sets = [each for each in sized if each.figure == figure]
        size = rounded(float(np.exp(np.mean([np.log(each.values).mean() for each in sets]))), 1)
        levels = [each.errors(exponent).mean() + exponent * np.log(size) for each in sets]
        return Rate(size, rounded(float(np.exp(np.mean(levels))), 2), _widened(np.std(levels, ddof=1)))

    return ReferenceFigures(
        COUNTS_AS,
        _noise(each.errors(0) for each in sized),
        OwnFigures(
            factor,
            _widened(np.sqrt(np.mean([(each.errors().mean() - np.log(factor)) ** 2 for each in own]))),
            _noise(each.errors() for each in own if not each.are_tasks),
            _noise(each.errors() for each in tasks),
            round(float(np.median([each.efforts.sum() / each.values.sum() for each in tasks])) / factor, 1),
        ),
        SizeFigures(
            exponent,
            _noise([slopes]),
            _noise(each.errors(exponent) for each in sized),
        ),
        rate("Function points"),
        rate("Lines of code"),
    )


def _noise(errors_of_sets):
    """The mean of the sets' spreads, each read from its central 80% as if it were normal."""
    return _widened(np.mean([np.ptp(np.quantile(each, [0.1, 0.9])) / 2.563 for each in errors_of_sets]))


def _widened(spread):
    return round(MARGIN * float(spread) * 20) / 20


def as_toml(figures, pairs):
    lines = ["# Written by tests/benchmarks/reference_figures.py, from public data sets by:"]
    lines += [f"#   {credit}" for credit in sorted({each.credit for each in pairs})] + [""]
    for name, value in asdict(figures).items():
        if isinstance(value, dict):
            lines += ["", f"[{name}]", *(f"{key} = {json.dumps(each)}" for key, each in value.items())]
        else:
            lines.append(f"{name} = {json.dumps(value)}")
    return "\n".join(lines) + "\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--write", action="store_true", help="replace resources/reference.toml")
    arguments = parser.parse_args()
    pairs = read_pairs(arguments.data)
    text = as_toml(derive(pairs), pairs)
    print(text, end="")
    if arguments.write:
        shipped("resources/reference.toml").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
