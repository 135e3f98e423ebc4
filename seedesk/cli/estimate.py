import argparse
import sys
from pathlib import Path

from seedesk.api.result import Result
from seedesk.cli.opening import add_history_arguments, confidence_level, open_history
from seedesk.cli.reading import print_notices
from seedesk.common.messages import message
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import read_new_projects
from seedesk.models.model import Model
from seedesk.reports.spreadsheets import csv_text, write_table

_MOST_ROW_NOTICES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("new", metavar="NEW", type=Path, help="a spreadsheet of the projects to estimate")
    parser.add_argument("--confidence", type=confidence_level, help="in percent; the project's, or 80")
    parser.add_argument("--spent", metavar="COLUMN", help="the effort so far, of work that is not finished")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.xlsx|.csv", help="instead of printing CSV")


def run(arguments: argparse.Namespace) -> None:
    project = open_history(arguments, arguments.output, arguments.new)
    level = arguments.confidence or project.confidence
    new = read_new_projects(arguments.new, project.history, project.recipe, arguments.spent)
    model = Model(project.history, project.model)
    result = Result(model, new)
    named = result.named_notices(level)
    if (more := len(named) - _MOST_ROW_NOTICES) > 1:
        named[_MOST_ROW_NOTICES:] = [Notice("more", message("answers.more-notes", count=more))]
    print_notices([*result.common_notices(level), *named])
    table = result.table(level)
    if arguments.output:
        write_table(arguments.output, table)
    else:
        sys.stdout.write(csv_text(table))
