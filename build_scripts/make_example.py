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
PHASES = {"Analysis": 0.12, "Design": 0.15, "Build": 0.48, "Test": 0.2, "Deployment": 0.05}
ROLES = {"Lead": 0.12, "Analyst": 0.15, "Developer": 0.55, "Tester": 0.18}
HOURS = [
    ["Accounts and sign-in", 1240, "yes", None],
    ["Orders and returns", 690, "no", 40],
]
RATES = [["Lead", 105, 160], ["Analyst", 85, 135], ["Developer", 80, 125], ["Tester", 65, 100]]
_ = None
PACKAGES = [
    ["Accounts and sign-in", "Portal", 110, 1, "High", "Medium", "Web", "New build", _, _, _],
    ["Orders and returns", "Portal", 190, 1, "High", "Medium", "Web", "New build", _, _, _],
    ["Invoices", "Back office", 70, 1, "Medium", "Medium", "Web", "New build", _, _, _],
    ["Reports", "Back office", 50, 0, "Medium", "Medium", "Web", "New build", _, _, _],
    ["Training", "Launch", _, _, _, _, _, _, _, 60, _],
    ["Hosting for a year", "Launch", _, _, _, _, _, _, _, _, 9000],
    ["Old data needs cleaning", _, 80, 1, "High", "Medium", "Web", "New build", "30%", _, _],
]
FINISHED_TASKS, OPEN_TASKS = 240, 45


def finished_projects():
    rng, splitting = np.random.default_rng(2018), np.random.default_rng(2009)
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
        parts = [hours for shares in (PHASES, ROLES) for hours in split(round(effort), shares, splitting)]
        yield [name, finished, *drivers, int(first_estimate), months, round(effort), *parts]


def split(hours, shares, rng):
    """Whole hours that add up."""
    ends = np.cumsum(rng.dirichlet(150 * np.array(list(shares.values())))) * hours
    return np.diff(ends.round().astype(int), prepend=0).tolist()


def tasks():
    """A tracker's export: about a year of a small team's work, and its backlog."""
    rng, day = np.random.default_rng(2021), 0.0
    for number in range(1, FINISHED_TASKS + OPEN_TASKS + 1):
        points, kind = int(rng.choice([1, 2, 3, 5, 8, 13])), rng.choice(["Story", "Bug"], p=[0.75, 0.25])
        hours = max(round(2 * 3.2 * points**0.95 * np.exp(rng.normal(0, 0.45))) / 2, 0.5)
        day += hours / 95 * 7 * np.exp(rng.normal(0, 0.4))
        done = ["Done", hours, date(2025, 10, 6) + timedelta(int(day))]
        title = f"{rng.choice(AREAS)} {rng.choice(THINGS)}: {'fault' if kind == 'Bug' else 'change'} {number}"
        about = [f"APP-{number}", title, f"Release {number // 30 + 1}", kind, points]
        yield [*about, *(done if number <= FINISHED_TASKS else ["To do", None, None])]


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
    write_csv(
        "history.csv", ["Project", "Finished", *DRIVERS, *outcomes, *PHASES, *ROLES], finished_projects()
    )
    write_csv("packages.csv", ["Name", "Group", *DRIVERS, "Probability", "Own hours", "Money"], PACKAGES)
    write_csv("hours.csv", ["Name", "Spent", "Finished", "% done"], HOURS)
    write_csv("rates.csv", ["Role", "Cost per hour", "Sell per hour"], RATES)
    write_csv(
        "tasks.csv",
        ["Key", "Summary", "Epic", "Type", "Story points", "Status", "Hours spent", "Resolved"],
        tasks(),
    )
    write_csv("new-projects.csv", ["Project", *DRIVERS], NEW_PROJECTS)
    write_template(["Project", "Finished", "Size", *DRIVERS[1:], *outcomes])
