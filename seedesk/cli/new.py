import argparse
from pathlib import Path

from seedesk.cli.opening import project_target
from seedesk.common.files import PROJECT_ENDING
from seedesk.common.messages import say
from seedesk.common.units import TIME_UNITS
from seedesk.history.empty import SIZES
from seedesk.project.overwriting import check_target
from seedesk.project.project import Project
from seedesk.project.project_file import save_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar=f"NAME{PROJECT_ENDING}")
    parser.add_argument("--unit", choices=TIME_UNITS, default="hours", help="of effort; hours by default")
    parser.add_argument(
        "--size",
        choices=[size.replace(" ", "-") for size in SIZES],
        help="to estimate from, beside your own figure",
    )


def run(arguments: argparse.Namespace) -> None:
    target, size = project_target(arguments.project), arguments.size and arguments.size.replace("-", " ")
    check_target(target, [])
    save_project(Project.without_history(arguments.unit, size), target)
    print(say("reference.saved", path=target))
