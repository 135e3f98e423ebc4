import csv

import numpy as np
import openpyxl
import pandas as pd
import pytest

from seedesk import SeedeskError
from seedesk.reports.spreadsheets import write_table

TEXTS = ["=1+1", "@SUM(A1)", "+cmd", "R&D <b>pilot</b>", "https://example.org", 'Größe, "x"\nmore', "-3"]
TABLE = pd.DataFrame({"=name": TEXTS, "value": [-1.5, np.inf, np.nan, 0, 1e-7, 12345678.9, 3]})


def test_text_stays_text_in_a_workbook(tmp_path):
    write_table(tmp_path / "out.xlsx", TABLE)
    names, values = openpyxl.load_workbook(tmp_path / "out.xlsx").active.columns
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in names] == [
        (text, "s", None) for text in ["=name", *TEXTS]
    ]
    assert [cell.value for cell in values] == ["value", -1.5, "no limit", None, 0, 1e-7, 12345678.9, 3]


def test_no_csv_cell_starts_a_formula(tmp_path):
    write_table(tmp_path / "out.csv", TABLE)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        names, values = zip(*csv.reader(file), strict=True)
    assert names == ("'=name", "'=1+1", "'@SUM(A1)", "'+cmd", *TEXTS[3:])
    assert values[1:4] == ("-1.5", "inf", "")


def test_another_ending_is_refused(tmp_path):
    with pytest.raises(SeedeskError, match="xlsx or"):
        write_table(tmp_path / "out.doc", TABLE)
    assert not list(tmp_path.iterdir())
