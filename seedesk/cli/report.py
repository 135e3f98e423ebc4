import argparse
from pathlib import Path

from seedesk.cli.opening import add_history_arguments, confidence_level, open_history
from seedesk.cli.reading import print_notices
from seedesk.common.errors import SeedeskError
from seedesk.common.files import check_target, is_project
from seedesk.importing.new_projects import read_new_projects
from seedesk.models.levels import too_short
from seedesk.models.model import Model
from seedesk.plans.costing import TIME_UNITS, Costing
from seedesk.plans.items import as_items
from seedesk.plans.plan import Plan
from seedesk.reports.basis.compose import basis_of_estimate
from seedesk.reports.basis.context import PAPERS, ReportOptions
from seedesk.reports.content import Report
from seedesk.reports.saving import report_ending, save_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("new", metavar="NEW", type=Path, help="one row for a project, or several for a plan")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf|.html|.xlsx")
    report = parser.add_argument_group("the report")
    report.add_argument("--confidence", type=confidence_level, help="in percent; the project's, or 80")
    report.add_argument("--title", default="")
    report.add_argument("--author", default="")
    report.add_argument("--scope", default="", help="the scope and assumptions, in your words")
    report.add_argument("--paper", type=str.capitalize, choices=PAPERS, default=PAPERS[0])
    report.add_argument("--withhold-names", action="store_true", help="name no past project")
    report.add_argument(
        "--shared-error", type=_share, metavar="PERCENT", help="of a plan; measured by default"
    )
    cost = parser.add_argument_group("cost (by default the project's)")
    cost.add_argument("--rate", type=float, help="the cost of one unit of effort, such as 95.50")
    cost.add_argument("--per", choices=TIME_UNITS, help="that unit, if it is not the history's")
    cost.add_argument("--currency")
    cost.add_argument("--show", choices=TIME_UNITS, help="the unit to show efforts in")
    cost.add_argument(
        "--days-per-month", type=float, metavar="DAYS", help="20 by default; see --hours-per-day"
    )


def run(arguments: argparse.Namespace) -> None:
    report_ending(arguments.output)
    check_target(arguments.output, arguments.history, arguments.new)
    # A project refuses the options for reading a spreadsheet, but this one also converts units.
    reading = argparse.Namespace(**vars(arguments) | {"hours_per_day": None})
    project = open_history(reading if is_project(arguments.history) else arguments)
    costing = _costing(project.costing, arguments, project.history.unit)
    new = read_new_projects(arguments.new, project.history, project.recipe)
    shared = project.plan.shared_error if arguments.shared_error is None else arguments.shared_error
    plan = Plan("", tuple(as_items(new, project.history)), shared)
    model, level = Model(project.history, project.model), arguments.confidence or project.confidence
    print_notices([*new.notices, *([] if model.supports(level) else [too_short(model, level)])])
    options = ReportOptions(
        arguments.title, arguments.author, arguments.scope, arguments.paper, arguments.withhold_names
    )
    save_report(arguments.output, basis_of_estimate(model, plan, costing, level, options), _as_pdf)


def _costing(costing: Costing, arguments: argparse.Namespace, unit: str) -> Costing:
    given = {name: value for name in costing.to_data() if (value := getattr(arguments, name)) is not None}
    if unit not in TIME_UNITS and ("per" in given or "show" in given):
        raise SeedeskError("The history's unit of effort cannot be converted. Say what it is with --unit.")
    return Costing.from_data(costing.to_data() | given)


def _share(text: str) -> float:
    """For argparse: 20 or 20% as 0.2."""
    try:
        share = float(text.removesuffix("%")) / 100
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise argparse.ArgumentTypeError(f"give a percentage from 0 to 100, such as 20, not {text}")
    return share


def _as_pdf(report: Report) -> bytes:
    try:
        from seedesk.ui.pdf import as_pdf, start_without_window
    except ImportError as error:
        raise SeedeskError(
            f"A PDF needs a system library that is not installed ({error}). Write .html or .xlsx instead."
        ) from error
    start_without_window()
    return as_pdf(report)
