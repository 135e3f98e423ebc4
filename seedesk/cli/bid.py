import argparse
import sys
from pathlib import Path

from seedesk.api.bid_options import as_day
from seedesk.api.bids import Bid
from seedesk.cli.opening import print_saved
from seedesk.cli.planning import add_plan_arguments, chosen_plan, open_with_rates
from seedesk.cli.reading import print_notices
from seedesk.common.errors import SeedeskError
from seedesk.common.files import is_project
from seedesk.common.messages import say
from seedesk.common.readable import Parts, as_text
from seedesk.estimates.changes import Change
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import change_since, job_named
from seedesk.estimates.repricing import estimate_work
from seedesk.models.model import Model
from seedesk.project.issuing import with_plan_issued
from seedesk.project.project_file import save_project
from seedesk.reports.spreadsheets import csv_text, write_table
from seedesk.wording.bids import bridge_table, parts_table
from seedesk.wording.changes import causes_table, lines_table
from seedesk.wording.display import Display


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_plan_arguments(parser)
    parser.add_argument("--csv", action="store_true", help="print the lines as CSV instead")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.xlsx|.csv", help="also save the lines")
    parser.add_argument(
        "--issue", action="store_true", help="keep the plan, its rates and a revision in the project"
    )
    parser.add_argument("--author", default="", help="of that revision")
    parser.add_argument("--client", help="of that revision; by default the plan's, as are the next two")
    parser.add_argument("--scope", help="its scope and assumptions, in your words")
    parser.add_argument("--exclusions", help="what it does not include")
    parser.add_argument("--day", metavar="DATE", help="of that revision; today by default")


def run(arguments: argparse.Namespace) -> None:
    if arguments.issue and not (is_project(arguments.history) and arguments.plan):
        raise SeedeskError(say("plans.issue-needs"))
    project = open_with_rates(arguments)
    model = Model(project.history, project.model)
    plan = chosen_plan(project, model, arguments)
    estimate = estimate_work(model, project.saved, plan, project.confidence, project.costing)
    change, bid = change_since(model, project.saved, plan.name, estimate), Bid(estimate, model)
    print_notices(estimate.notices)
    if arguments.output:
        write_table(arguments.output, bid.lines, "Lines")
        print_saved(arguments.output)
    if arguments.issue:
        words = arguments.author, arguments.client, arguments.scope, arguments.exclusions
        issued = with_plan_issued(project, model, estimate, as_day(arguments.day), *words)
        save_project(issued, arguments.history)
        number = job_named(issued.saved, plan.name).latest.number
        print(say("files.issued", number=number, name=plan.name, path=arguments.history), file=sys.stderr)
    sys.stdout.write(
        csv_text(bid.lines) if arguments.csv else f"{bid!r}\n\n{as_text(_tables(estimate, change))}\n"
    )


def _tables(estimate: Estimate, change: Change | None) -> Parts:
    tables = [
        bridge_table(estimate),
        parts_table(estimate, estimate.phases, "phases"),
        parts_table(estimate, estimate.roles, "roles"),
    ]
    parts: Parts = [table.frame for table in tables if table and table.rows]
    if change:
        parts.append(say("client.changes", number=change.since))
        parts += [table(change, Display.of(estimate)).frame for table in (causes_table, lines_table)]
    return parts
