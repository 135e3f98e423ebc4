"""`seedesk track-record`: how estimates, totals, the firm's own figures and its bids held."""

import argparse
import sys
from collections.abc import Callable
from functools import cache

import pandas as pd

from seedesk.api.track_record import ModelRecord
from seedesk.cli.opening import add_history_arguments, open_history
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.readable import Parts, as_text
from seedesk.evaluation.job_outcomes import job_outcomes
from seedesk.evaluation.own_record import YEAR, OwnRecord
from seedesk.models.model import FEWEST_PROJECTS, Model
from seedesk.reports.spreadsheets import csv_text
from seedesk.wording.own_record import money_table, own_findings, own_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("--show", choices=("estimates", "totals", "own", "bids"), help="only this part")
    parser.add_argument("--csv", action="store_true", help="print that part as CSV; by default the estimates")
    parser.add_argument("--by", default=YEAR, help="split own estimates by year, client, type or a column")
    parser.add_argument(
        "--random-order", action="store_true", help="estimate from all other rows, not earlier"
    )


def run(arguments: argparse.Namespace) -> None:
    project, by = open_history(arguments), arguments.by
    own, bids = OwnRecord(project.history, project.saved), job_outcomes(project.saved)
    split = own.by(by)  # refuses a wrong --by before the wait

    @cache
    def record() -> ModelRecord:
        return ModelRecord(
            Model(project.history, project.model), project.confidence, not arguments.random_order
        )

    def of_own() -> Parts:
        if not len(own.outcomes):
            return [own_findings(own)[0]]
        return [" ".join(own_findings(own)), own_table(own, by).frame]

    parts: dict[str, tuple[Callable[[], Parts], Callable[[], pd.DataFrame]]] = {
        "estimates": (lambda: record().of_estimates(), lambda: record().table),
        "totals": (lambda: record().of_totals(), lambda: record().totals),
        "own": (of_own, split.reset_index),
        "bids": (lambda: [money_table(bids).frame if len(bids) else say("python.no-bids")], lambda: bids),
    }
    if arguments.csv:
        sys.stdout.write(csv_text(parts[arguments.show or "estimates"][1]()))
        return
    testable = len(project.history.table) > FEWEST_PROJECTS
    has = {"estimates": testable, "totals": testable, "own": len(own.outcomes), "bids": len(bids)}
    shown = [arguments.show] if arguments.show else [name for name in parts if has[name]]
    if not shown:
        raise SeedeskError(say("record.too-short", needed=FEWEST_PROJECTS + 1, known=FEWEST_PROJECTS))
    for name in shown:
        print(as_text(parts[name][0]()), end="\n\n", flush=True)
