import argparse
import sys
from pathlib import Path

from seedesk.api.result import Result
from seedesk.cli.opening import add_history_arguments, open_history, print_saved
from seedesk.cli.reading import print_notices
from seedesk.common.readable import as_text
from seedesk.importing.new_projects import read_new_projects
from seedesk.models.model import Model
from seedesk.reports.spreadsheets import csv_text, write_table
from seedesk.wording.answers import first_notices

_MOST_ROW_NOTICES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("new", metavar="NEW", type=Path, help="a spreadsheet of the projects to estimate")
    parser.add_argument("--spent", metavar="COLUMN", help="the effort so far, of work that is not finished")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.xlsx|.csv", help="instead of printing them")


def run(arguments: argparse.Namespace) -> None:
    project = open_history(arguments, arguments.output, arguments.new)
    level = project.confidence
    new = read_new_projects(arguments.new, project.history, project.recipe, arguments.spent)
    model = Model(project.history, project.model)
    result = Result(model, new)
    print_notices(
        [*result.common_notices(level), *first_notices(result.named_notices(level), _MOST_ROW_NOTICES)]
    )
    table = result.table(level)
    if arguments.output:
        write_table(arguments.output, table)
        print_saved(arguments.output)
    elif sys.stdout.isatty():
        print(as_text(result.described(level)))
    else:
        sys.stdout.write(csv_text(table))
