"""The public sets, with the drivers that their catalogue lists, for the benchmarks."""

import argparse
import json
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from seedesk.evaluation.holdouts import Holdout
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.history import History


def data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the folder of public sets")


@dataclass(frozen=True)
class PublicSets:
    folder: Path

    @property
    def catalogue(self):
        return json.loads((self.folder / "catalogue.json").read_text())

    @property
    def project_sets(self):
        """All but the one set of tasks."""
        return [name for name in self.catalogue if name != "sip"]

    def history(self, name, *, numeric=None, categorical=None, ordinal=None, own_estimate=None):
        """The options replace the catalogue's lists."""
        entry = self.catalogue[name]
        numeric = entry["numeric"] if numeric is None else numeric
        categorical = entry["categorical"] if categorical is None else categorical
        ordinal = entry["ordinal"] if ordinal is None else ordinal
        table = _read(self.folder / entry["file"])
        if "drop_rows_with" in entry:
            table = table[~(table == str(entry["drop_rows_with"])).any(axis=1)]
        if "one_row_per" in entry:
            table = table.drop_duplicates(entry["one_row_per"])
        columns = [Column(entry["effort"], Kind.NUMERIC, Role.EFFORT)]
        columns += [Column(c, Kind.NUMERIC, Role.DRIVER) for c in numeric if c != own_estimate]
        columns += [Column(own_estimate, Kind.NUMERIC, Role.OWN_ESTIMATE)] if own_estimate else []
        columns += [Column(c, Kind.ORDINAL, Role.DRIVER, list(map(str, v))) for c, v in ordinal.items()]
        columns += [
            Column(c, Kind.CATEGORICAL, Role.DRIVER, sorted(table[c].dropna().unique())) for c in categorical
        ]
        records = table[[column.name for column in columns]].reset_index(drop=True)
        for column in columns:
            if column.kind == Kind.NUMERIC:
                records[column.name] = records[column.name].str.replace(",", ".").astype(float)
        return History(records, columns, entry["unit"])


def subset(history, rows):
    """The history of these rows of `history.table`."""
    return replace(history, records=history.table.iloc[np.asarray(rows)], left_out={})


def random_splits(name, history, n, count, seed, test_rows=30):
    """Holdouts of n past projects and some new ones, the same for every method."""
    orders = (
        np.random.default_rng([seed, zlib.crc32(name.encode()), n, i]).permutation(len(history.table))
        for i in range(count)
    )
    return [Holdout(order[:n], order[n : n + test_rows]) for order in orders]


def with_rows_to_spare(histories, n):
    return [name for name, history in histories.items() if len(history.table) >= n + 4]


def interval_score(outcomes, level):
    """Winkler's score in log effort: the mean of the width plus 2 ÷ (1 − level) times any miss."""
    with np.errstate(divide="ignore"):
        (low, high), actual = np.log(outcomes.ranges[level]), np.log(outcomes.actual)
    return float(np.mean(high - low + 2 / (1 - level) * np.maximum(low - actual, actual - high).clip(0)))


def _read(path):
    """As text, and without the importer, so that the accuracy figures do not depend on its guesses."""
    if path.suffix == ".csv":
        separator = ";" if b";" in path.read_bytes().split(b"\n")[0] else ","
        table = pd.read_csv(path, sep=separator, dtype=str, encoding="latin-1", skipinitialspace=True)
        return table.rename(columns=str.strip).apply(lambda column: column.str.strip())
    lines = [
        line.split("%")[0].strip()
        for line in path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    ]
    declared = [line.split(None, 1)[1] for line in lines if line.lower().startswith("@attribute")]
    names = [(text.split("'")[1] if text[0] == "'" else text.split()[0]).strip() for text in declared]
    start = [line.lower() for line in lines].index("@data") + 1
    rows = [[cell.strip(" '") for cell in line.split(",")] for line in lines[start:] if line]
    return pd.DataFrame(rows, columns=names, dtype="str").replace("?", np.nan)
