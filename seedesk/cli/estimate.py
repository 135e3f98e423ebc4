import argparse
import sys
from pathlib import Path

from seedesk.cli.opening import add_history_arguments, confidence_level, open_history
from seedesk.cli.reading import print_notices
from seedesk.common.files import check_target
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import read_new_projects
from seedesk.models.model import Model
from seedesk.reports.estimates import batch_notices, estimates_table, row_notices
from seedesk.reports.tables import csv_text, write_table

_MOST_ROW_NOTICES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("new", metavar="NEW", type=Path, help="a spreadsheet of the projects to estimate")
    parser.add_argument("--confidence", type=confidence_level, help="in percent; the project's, or 80")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.xlsx|.csv", help="instead of printing CSV")


def run(arguments: argparse.Namespace) -> None:
    check_target(arguments.output, arguments.history, arguments.new)
    project = open_history(arguments)
    level = arguments.confidence or project.confidence
    new = read_new_projects(arguments.new, project.history, project.recipe)
    result = Model(project.history, project.model).estimate(new)
    named = [
        Notice(notice.code, f"{name}: {notice.message}")
        for name, notices in zip(new.names, row_notices(result, level), strict=True)
        for notice in notices
    ]
    if (more := len(named) - _MOST_ROW_NOTICES) > 1:
        named[_MOST_ROW_NOTICES:] = [Notice("more", f"There are {more:,} more notes like these.")]
    print_notices([*batch_notices(result, level), *named])
    table = estimates_table(result, level)
    if arguments.output:
        write_table(arguments.output, table)
    else:
        sys.stdout.write(csv_text(table))
