import argparse
from pathlib import Path

from seedesk.cli.opening import add_history_arguments, open_history
from seedesk.cli.reading import print_notices
from seedesk.common.errors import SeedeskError
from seedesk.common.files import PROJECT_ENDING, is_project, with_ending
from seedesk.common.words import count
from seedesk.models.model import Model
from seedesk.project.file import load_project, save_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar=f"NAME{PROJECT_ENDING}")


def run(arguments: argparse.Namespace) -> None:
    given = arguments.output
    target = given if is_project(given) else with_ending(given, PROJECT_ENDING)
    if given.name not in (target.name, target.stem):
        raise SeedeskError(f"A project's name ends in {PROJECT_ENDING}: use -o {target.name}.")
    project = open_history(arguments)
    if target.exists() and not target.samefile(arguments.history):
        _refuse_to_lose_work(target)
    model = Model(project.history, project.model)
    print_notices(model.notices)
    save_project(project, target)
    past = count(len(project.history.table), "project")
    print(f"Trained the {project.model.method} method on {past} and saved {target}.")


def _refuse_to_lose_work(target: Path) -> None:
    """Training again over an earlier result is routine, but not over work done in the window."""
    there = load_project(target)
    history = there.history
    if (
        there.saved
        or there.scenarios
        or there.plan.items
        or there.item.values
        or history.added
        or history.left_out
    ):
        raise SeedeskError(
            f"{target.name} holds work done in the window, which would be lost. "
            "Choose another name, or open it and reload the spreadsheet on the History page."
        )
