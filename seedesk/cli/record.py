import argparse
import sys
from pathlib import Path

import pandas as pd

from seedesk.common.messages import say
from seedesk.evaluation.job_outcomes import job_outcomes
from seedesk.evaluation.own_record import YEAR, OwnRecord
from seedesk.project.project_file import load_project
from seedesk.reports.spreadsheets import csv_text
from seedesk.wording.own_record import money_table, own_findings, own_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", type=Path)
    parser.add_argument(
        "--by", default=YEAR, help="year (the default), client, type or a column of categories"
    )
    parser.add_argument("--csv", choices=["own", "outcomes"], help="print that table as CSV instead")


def run(arguments: argparse.Namespace) -> None:
    project = load_project(arguments.project)
    record, outcomes = OwnRecord(project.history, project.saved), job_outcomes(project.saved)
    if arguments.csv:
        sys.stdout.write(
            csv_text(record.by(arguments.by).reset_index() if arguments.csv == "own" else outcomes)
        )
        return
    tables = own_table(record, arguments.by), money_table(outcomes)
    print("\n".join(own_findings(record)) if len(record.outcomes) else say("closing.record.none"))
    for table in tables:
        if table.rows:
            print(
                f"\n{table.title}\n{pd.DataFrame(table.texts, columns=table.headers).to_string(index=False)}"
            )
