"""Generates the made-up example and the blank template: python build_scripts/make_example.py"""

import csv
from datetime import date, datetime, timedelta
from pathlib import Path

import numpy as np
import xlsxwriter

FOLDER = Path(__file__).resolve().parent.parent / "resources"
PROJECTS = 42
MADE_UP = "Made-up example data. No real company or project is described here."

AREAS = ["Billing", "Claims", "Fleet", "Warehouse", "Payroll", "Supplier", "Booking", "Loyalty", "Audit"]
THINGS = ["portal", "dashboard", "gateway", "planner", "archive", "tracker"]
# What each level multiplies the effort by.
COMPLEXITY = {"Low": 0.75, "Medium": 1.0, "High": 1.35, "Very high": 1.8}
EXPERIENCE = {"Low": 1.25, "Medium": 1.0, "High": 0.82}
PLATFORM = {"Web": 1.0, "Mobile": 1.2, "Back end": 0.85}
WORK = {"New build": 1.0, "Enhancement": 0.8}
DRIVERS = [
    "Size (function points)",
    "Interfaces",
    "Complexity",
    "Team experience",
    "Platform",
    "Type of work",
]
NEW_PROJECTS = [
    ["Customer self-service", 420, 3, "High", "Medium", "Web", "New build"],
    ["Field inspection app", 260, 2, "Medium", "Medium", "Mobile", "New build"],
    ["Pricing engine", 610, 5, "High", "High", "Back end", "New build"],
    ["Invoice redesign", 140, 1, "Low", "High", "Web", "Enhancement"],
    ["Partner data feed", 190, 4, "Medium", "Low", "Back end", "Enhancement"],
]


def finished_projects():
    rng = np.random.default_rng(2018)
    names = rng.permutation([f"{area} {thing}" for area in AREAS for thing in THINGS])[:PROJECTS]
    finished = date(2019, 2, 1)
    for name in names:
        size = round(np.exp(rng.normal(5.6, 0.75)))
        interfaces = rng.poisson(2.2)
        complexity = rng.choice(list(COMPLEXITY), p=[0.22, 0.4, 0.26, 0.12])
        experience = rng.choice(list(EXPERIENCE), p=[0.25, 0.45, 0.3])
        platform = rng.choice(list(PLATFORM), p=[0.5, 0.22, 0.28])
        work = rng.choice(list(WORK), p=[0.6, 0.4])
        factor = COMPLEXITY[complexity] * EXPERIENCE[experience] * PLATFORM[platform] * WORK[work]
        usual = 10 * size**0.95 * (1 + interfaces) ** 0.12 * factor
        effort = usual * np.exp(0.2 * rng.standard_t(6))
        first_estimate = round(usual * np.exp(rng.normal(-0.18, 0.28)), -1)  # hopeful, as they tend to be
        months = round(0.42 * effort**0.36 * np.exp(rng.normal(0, 0.15)), 1)
        finished += timedelta(days=int(rng.integers(20, 95)))
        drivers = [size, interfaces, complexity, experience, platform, work]
        yield [name, finished, *drivers, int(first_estimate), months, round(effort)]


def write_csv(name, header, rows):
    with (FOLDER / "example" / name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([[MADE_UP], [], header, *rows])


def write_template(header):
    advice = [
        "Fill the Projects sheet with one row for each finished project, then import it into Seedesk.",
        "Only Effort is required. Three projects give an estimate, 4 an 80% range, 9 a 90% range.",
        "Rename, add or delete columns freely. Useful ones are those you know before a project starts.",
        "Size can be any measure that you count the same way each time: story points, screens, requirements.",
        "First estimate is what you expected at the start. Leave a cell blank where you do not know.",
    ]
    choices = {"Complexity": COMPLEXITY, "Team experience": EXPERIENCE}
    with xlsxwriter.Workbook(FOLDER / "template.xlsx") as book:
        book.set_properties({"created": datetime(2027, 1, 1)})  # so that the same script gives the same file
        sheet = book.add_worksheet("Projects")
        sheet.freeze_panes(1, 1)
        for column, name in enumerate(header):
            dates = book.add_format({"num_format": "yyyy-mm-dd"}) if name == "Finished" else None
            sheet.set_column(column, column, max(14, len(name) + 4), dates)
            sheet.write_string(0, column, name, book.add_format({"bold": True, "bottom": 1}))
            if name in choices:
                sheet.data_validation(
                    1, column, 1000, column, {"validate": "list", "source": list(choices[name])}
                )
        notes = book.add_worksheet("How to fill it")
        notes.set_column(0, 0, 110)
        notes.write_column(0, 0, advice)


if __name__ == "__main__":
    outcomes = ["First estimate (hours)", "Duration (months)", "Effort (hours)"]
    write_csv("history.csv", ["Project", "Finished", *DRIVERS, *outcomes], finished_projects())
    write_csv("new-projects.csv", ["Project", *DRIVERS], NEW_PROJECTS)
    write_template(["Project", "Finished", "Size", *DRIVERS[1:], *outcomes])
