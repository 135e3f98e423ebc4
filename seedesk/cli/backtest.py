"""`seedesk backtest`: the comparison of methods."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from seedesk.cli.opening import add_history_arguments, open_history, print_saved
from seedesk.common.files import checked_ending
from seedesk.evaluation.comparison import candidates_beside, compare
from seedesk.evaluation.workers import useful_workers
from seedesk.learners.registry import METHOD_NAMES
from seedesk.reports.spreadsheets import TABLE_ENDINGS, csv_text, write_table

_BAR = "Comparing {percentage:3.0f}% |{bar}| {elapsed}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.description = "Compare the methods on a history, or only --method with the baselines."
    parser.add_argument("--by-date", action="store_true", help="estimate the latest rows from earlier ones")
    parser.add_argument("--csv", action="store_true", help="print the figures as CSV")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.xlsx|.csv", help="also save the figures")


def run(arguments: argparse.Namespace) -> None:
    if target := arguments.output:
        checked_ending(target, TABLE_ENDINGS)  # now, and not after the wait
    project = open_history(arguments, target)
    choices = candidates_beside(project.model, [arguments.method] if arguments.method else METHOD_NAMES)
    if arguments.synthetic == "off":
        choices = [choice for choice in choices if not choice.augmentation]
    # The bar shows only on a terminal.
    with tqdm(total=1.0, bar_format=_BAR, leave=False, disable=None) as bar:

        def report(share: float) -> None:
            bar.update(share - bar.n)

        comparison = compare(
            project.history, choices, project.confidence, arguments.by_date, useful_workers(), report
        )
    sys.stdout.write(csv_text(comparison.table) if arguments.csv else f"{comparison}\n")
    if target:
        write_table(target, comparison.table, "Methods compared")
        print_saved(target)
