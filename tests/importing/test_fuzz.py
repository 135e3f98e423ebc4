"""Damaged input to the parsers that Seedesk has itself is read or refused, and never crashes or hangs.

SEEDESK_FUZZ_ROUNDS=200 makes a long run.
"""

import io
import os
import random
import re
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from seedesk import SeedeskError, read_history
from seedesk.importing.sources import Pasted
from seedesk.importing.typed import read_date, read_number
from tests.importing.helpers import as_csv

CASES = Path(__file__).parent / "cases"
ROUNDS = range(int(os.environ.get("SEEDESK_FUZZ_ROUNDS", "2")))
SAMPLES = {
    "arff": '% a note\n@relation r\n@attribute "a b" {x,\'y z\'}\n@attribute start date "dd-MM-yy HH:mm"\n'
    "@attribute effort real\n@data\nx,\"03-04-21 09:30\",5,{2}\n{0 'y z', 2 7}\n?,?,9\nx,?,12\n",
    "html": "<html><!-- c --><table><tr><th rowspan=2>Task</th><th colspan='2'>Hours</th></tr><tr><td>Plan"
    "<td>Actual</tr><tr><td>a &amp; b<br>c<td>2<td>3</tr><tr><td><table><tr><td>d</table><td>4<td>5</table>",
    "xml": '<?xml version="1.0"?><Workbook><Worksheet ss:Name="A"><Table><Row><Cell><Data>Task</Data></Cell>'
    '<Cell ss:Index="3" ss:MergeDown="0"><Data>Hours</Data></Cell></Row><Row ss:Index="4"><Cell '
    'ss:MergeAcross="1"><Data ss:Type="DateTime">1900-02-29T01:30:00.000</Data></Cell><Cell><Data '
    'ss:Type="Number">1.5E+1</Data></Cell></Row></Table></Worksheet></Workbook>',
}
CELLS = [
    *["1 250,5", "$4,000.50", "(120)", "42%", "1.5e3", "~12k", "-1", "0", "1'200", "12 KLOC", "½", "٣"],
    *["3d 4h", "1h30", "255:30:10", "PT30H5M", "1 day, 2:00", "90 min", "9:15 A.M.", "4.30 pm", "24:00"],
    *["31/Dec/04 9:24 AM", "03.04.2021", "2021-04-03T10:00:00+02:00", "3 März 2021", "20240331", "45000"],
]
PIECES = [*"0123456789.,:;-/ %{}<>\"'\\=\n\t\0é²", "9" * 20, "9" * 400, "e999", " " * 300, "1 " * 200]


def damaged(text, rng):
    for _ in range(rng.randint(1, 4)):
        start, other = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
        piece = rng.choice([rng.choice(PIECES), text[other : other + rng.randint(1, 30)], ""])
        text = text[:start] + piece + text[start + rng.choice([0, 0, 1, 5]) :]
    return text


@pytest.mark.parametrize("seed", ROUNDS)
@pytest.mark.parametrize("form", SAMPLES)
def test_damaged_tables(form, seed):
    rng = random.Random(seed)
    assert read_history(Pasted(SAMPLES[form])).effort
    for _ in range(25):
        with suppress(SeedeskError):
            assert (read_history(Pasted(damaged(SAMPLES[form], rng))).records.index > 0).all()


@pytest.mark.parametrize("seed", ROUNDS)
def test_damaged_numbers_dates_durations_and_clock_times(seed):
    rng = random.Random(seed)
    for _ in range(15):
        names = ["Hours", *rng.sample(["Date", "Start", "End", "Break", "Size", "Estimate", "Task"], 4)]
        usual = rng.choices(CELLS, k=len(names))
        rows = [[damaged(cell, rng) if rng.random() < 0.4 else cell for cell in usual] for _ in range(8)]
        first = rng.randrange(2)  # without hours, they come from the start and the end
        with suppress(SeedeskError):
            history = read_history(Pasted(as_csv([row[first:] for row in [names, *rows]], "\t")))
            assert (history.table[history.effort] > 0).all()
        for cell in (cell for row in rows for cell in row):
            with suppress(SeedeskError):
                read_date(cell, day_first=True)
            with suppress(SeedeskError):
                read_number(cell)


@pytest.mark.parametrize("seed", ROUNDS)
@pytest.mark.parametrize("name", ["clock-cell-with-hidden-day.xlsx", "long-durations.ods"])
def test_damaged_extents_of_a_workbook(saved, name, seed):
    rng, archive = random.Random(seed), zipfile.ZipFile(CASES / name)

    def moved(address):
        far = rng.choice(['r="XFD1048576"', 'r="A0"', 'r="ZZZZZZ9"', f'r="B{"9" * 30}"', 'r=""'])
        return far if rng.random() < 0.02 else address[0]

    for _ in range(10):
        with zipfile.ZipFile(content := io.BytesIO(), "w") as copy:
            for part in archive.namelist():
                text = archive.read(part).decode("latin-1")
                if "worksheets/" in part or part == "content.xml":
                    repeated = f'table:table-row table:number-rows-repeated="{10 ** rng.randrange(12)}" '
                    text = re.sub(r'r="[A-Z]+\d+"', moved, text).replace("table:table-row ", repeated, 1)
                    text = damaged(text, rng) if rng.random() < 0.5 else text
                copy.writestr(part, text.encode("latin-1"))
        with suppress(SeedeskError):
            assert read_history(saved(content.getvalue(), name)).effort
