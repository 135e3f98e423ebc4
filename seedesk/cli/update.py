import argparse
import sys
from pathlib import Path

from seedesk.api.projects import open_project
from seedesk.cli.reading import print_notices
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.estimates.updating import SpentWentDown
from seedesk.reports.spreadsheets import csv_text


def add_job_arguments(parser: argparse.ArgumentParser, rows_help: str) -> None:
    parser.add_argument("project", metavar="PROJECT", type=Path, help="a .seedesk file")
    parser.add_argument("name", metavar="NAME", help="of an issued plan or estimate")
    parser.add_argument("rows", metavar="ROWS", type=Path, nargs="?", help=rows_help)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_job_arguments(parser, "a sheet of names and what is spent, a tracker's export or a time log")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--spent", type=float, metavar="EFFORT", help="instead of ROWS, for a job of one line")
    what.add_argument("--undo", action="store_true", help="remove the last update")
    parser.add_argument("--day", metavar="DATE", help="today by default")
    parser.add_argument("--correct", action="store_true", help="allow less spent than in the last update")
    parser.add_argument("--csv", action="store_true", help="print the lines as CSV instead")


def run(arguments: argparse.Namespace) -> None:
    project, name = open_project(arguments.project), arguments.name
    rows = arguments.rows or arguments.spent
    if arguments.rows and (arguments.undo or arguments.spent is not None):
        raise SeedeskError(say("updates.rows-or-option"))
    if arguments.undo:
        project.undo_update(name)
        project.save()
        print(say("files.undone", name=name))
        return
    if rows is None:
        progress = project.progress(name)
    else:
        try:
            progress = project.update(name, rows, day=arguments.day, correct=arguments.correct)
        except SpentWentDown as error:
            raise SeedeskError(
                say("updates.how-to-correct", refusal=str(error), option="--correct")
            ) from error
        project.save()
    print_notices(progress.notices)
    sys.stdout.write(csv_text(progress.lines) if arguments.csv else f"{progress!r}\n")
