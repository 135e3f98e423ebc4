"""A made-up history that is the same on every machine, and the answers that it must give."""

import csv
import math
from pathlib import Path

import xlsxwriter

HEADER = ["Project", "Size", "Complexity", "Platform", "Effort (hours)"]
NEW_PROJECT = {"Size": 300, "Complexity": "High", "Platform": "Web"}
_COMPLEXITY = {"Low": 0.8, "Medium": 1.0, "High": 1.4}
_PLATFORM = {"Web": 1.0, "Mobile": 1.2}

# For NEW_PROJECT. tests/ui/test_self_test.py works them out again, from the formulas alone.
KERNEL_RIDGE_SETTINGS = {"gamma": "2", "ridge": "0.01"}
KNOWN_MEDIANS = {"linear": 3480.0966, "kernel-ridge": 3483.7389}
KNOWN_KERNEL_RIDGE_RANGE = (2496.3510, 4933.2084)
TOLERANCE = 1e-5


def projects() -> list[tuple[str, float, str, str, float]]:
    rows = []
    for i in range(24):
        size = round(50 * 1.13 ** (i * 7 % 24), 1)
        complexity, platform = list(_COMPLEXITY)[i % 3], list(_PLATFORM)[i // 2 % 2]
        usual = 11 * size**0.95 * _COMPLEXITY[complexity] * _PLATFORM[platform]
        effort = round(usual * math.exp(0.3 * math.sin(i * i)), 1)
        rows.append((f"Système de réservation {chr(ord('A') + i)}", size, complexity, platform, effort))
    return rows


def write_workbook(path: Path) -> Path:
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for index, cells in enumerate([["Finished projects"], [], HEADER, *projects()]):
            sheet.write_row(index, 0, cells)
    return path


def write_csv(path: Path) -> Path:
    """As Excel saves it in much of Europe."""
    with path.open("w", newline="", encoding="cp1252") as file:
        rows = [[str(cell).replace(".", ",") for cell in project] for project in projects()]
        csv.writer(file, delimiter=";").writerows([HEADER, *rows])
    return path
