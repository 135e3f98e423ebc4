"""Random tables, written in random dialects, come back as they were."""

import csv

import numpy as np
import pandas as pd
import pytest

from seedesk import read_history
from tests.importing.helpers import as_csv, workbook

NAMES = ["R&D <b>pilot</b>", 'The "big" one', "a, b; c", "=1+1", "Größe", "Total Recall", "O'Neil", "计划"]


def random_table(rng):
    count = rng.integers(3, 25)
    size = np.exp(rng.normal(6, 1.5, count)).round(2)
    size[0] = 12.5  # one figure that shows the decimal mark
    starts = pd.Timestamp("2019-01-25") + pd.to_timedelta([0, *rng.integers(0, 900, count - 1)], unit="D")
    table = pd.DataFrame(
        {
            "Project": [f"{NAMES[rng.integers(len(NAMES))]} {i}" for i in range(count)],
            "Start": starts.astype("datetime64[us]"),
            "Size": size,
            "Complexity": ["Low", "High", *rng.choice(["Low", "Medium", "High"], count - 2)],
            "Platform": ["Web", "Web", *rng.choice(["Web", "Mobile", "NA"], count - 2)],
            "Effort": np.ceil(size * np.exp(rng.normal(2, 0.4, count))),
        }
    )
    table.loc[rng.integers(1, count), "Size"] = np.nan
    return table[rng.permutation(table.columns).tolist()]


def written(table, rng):
    def pick(*options):
        return options[rng.integers(len(options))]

    decimal, group = pick((".", ""), (".", ","), (",", ""), (",", "."), (",", "\xa0"), (".", "'"))
    day, gap, padding = (
        pick("%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%b/%y"),
        pick("", "n/a", "NA"),
        pick("", " "),
    )

    def cell(value):
        if isinstance(value, float):
            marks = str.maketrans({".": decimal, ",": group})
            return gap if np.isnan(value) else f"{value:,.2f}".rstrip("0").rstrip(".").translate(marks)
        return value.strftime(day) if isinstance(value, pd.Timestamp) else value + padding

    rows = [[cell(value) for value in row] for row in table.to_numpy().tolist()]
    if pick(True, False):
        totals = {"Project": "Total", "Size": table["Size"].sum(), "Effort": table["Effort"].sum()}
        rows.append([cell(totals[name]) if name in totals else "" for name in table])
    if pick(True, False):
        rows.insert(rng.integers(1, len(rows)), pick([], [""] * 6))
    rows = [*pick([], [["Projects, 2019 to 2021"], []], [["Exported by", "Ann"]]), list(table), *rows]
    left, right = pick([], [""]), pick([], [""])
    return [[*left, *row, *right] for row in rows]


@pytest.mark.parametrize("seed", range(150))
def test_a_table_comes_back_from_any_dialect(seed, tmp_path):
    rng = np.random.default_rng(seed)
    table = random_table(rng)
    rows, path = written(table, rng), tmp_path / "history.csv"
    if seed % 10 == 0:
        workbook(path, [[f" {cell}" if cell else None for cell in row] for row in rows])
    else:
        quoting, ending = (
            rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
            str(rng.choice(["\n", "\r\n", "\r"])),
        )
        text = as_csv(rows, str(rng.choice([",", ";", "\t"])), quoting=int(quoting), lineterminator=ending)
        path.write_bytes(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
    history = read_history(path)
    pd.testing.assert_frame_equal(history.table, table)
    assert {column.name for column in history.inputs} >= {"Size", "Complexity"}


@pytest.mark.parametrize("seed", range(12))
def test_a_long_file_reads_like_a_short_one(seed, tmp_path, monkeypatch):
    """Long files take a quicker route, which must not show."""
    rng = np.random.default_rng(seed)
    separator, decimal = [(",", "."), (";", ","), ("\t", ".")][seed % 3]
    rows = [
        [
            f"T-{i % 2050}",
            f"{rng.lognormal(3):.{[0, 2, 3, 12][seed % 4]}f}".replace(".", decimal),
            str(rng.integers(1, 6)),
            f"{i:05}",
            rng.choice(["NA", "a\nb", "True", ""]),
            str(i % 2050 + 5),
        ]
        for i in range(2100)
    ]
    for odd in rng.permutation(["", "NA", "12O", "1.250", "#REF!", " 7 ", "inf", "1e3"])[: seed // 2]:
        rows[rng.integers(2100)][rng.choice([1, 2, 5])] = str(odd)
    rows[1500:1500] = [[], ["A note"], [*rows[7], "too long"]][: seed % 4]
    header = ["Task", "Size", "Risk", "Zip code", "Region", "Effort"]
    (path := tmp_path / "long.csv").write_bytes(as_csv([["A title"], header, *rows], separator).encode())
    quick = read_history(path, decimal=decimal)
    monkeypatch.setattr("seedesk.importing.files.delimited._FEWEST_FOR_PANDAS", 10**9)
    slow = read_history(path, decimal=decimal)
    pd.testing.assert_frame_equal(quick.records, slow.records, check_exact=True)
    assert (quick.columns, quick.notices) == (slow.columns, slow.notices)
