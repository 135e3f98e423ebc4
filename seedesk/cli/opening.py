"""The HISTORY argument that several commands share: a spreadsheet or a project, and the choice of model."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from seedesk.augmentation.parameters import Augmentation
from seedesk.cli.reading import add_reading_options, imported_from, print_notices, reading_flags
from seedesk.common.errors import SeedeskError
from seedesk.common.files import PROJECT_ENDING, is_project, with_ending
from seedesk.common.messages import say
from seedesk.learners.registry import METHOD_NAMES
from seedesk.models.choice import ModelChoice
from seedesk.project.overwriting import check_target, spreadsheets_of
from seedesk.project.project import Project
from seedesk.project.project_file import load_project


def add_history_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("history", metavar="HISTORY", type=Path, help="a spreadsheet or a .seedesk project")
    parser.add_argument("--confidence", type=_level, metavar="PERCENT", help="the project's, or 80")
    add_reading_options(parser, listed=False)
    parser.epilog = "A spreadsheet also takes the options for reading that `seedesk inspect --help` lists."
    model = parser.add_argument_group("the model (by default the project's, or the recommended one)")
    model.add_argument("--method", choices=METHOD_NAMES)
    model.add_argument("--setting", action="append", default=[], metavar="NAME=VALUE", help="of that method")
    model.add_argument("--synthetic", choices=("off", "on", "automatic"), help="add synthetic projects")
    model.add_argument("--seed", type=int, help="of everything random; 0 by default")
    model.add_argument(
        "--changed-since",
        metavar="DATE",
        help="when you know that the work changed, such as 2026-03, or none",
    )
    model.add_argument("--change-note", metavar="TEXT", help="what changed then, such as 'a new team'")
    model.add_argument(
        "--reference",
        action=argparse.BooleanOptionalAction,
        help="let reference figures stand in where the history is too short",
    )


def open_history(arguments: argparse.Namespace, output: Path | None = None, *inputs: Path | None) -> Project:
    """`output` is refused, before any long work, if it would replace the history or the other `inputs`."""
    if is_project(arguments.history):
        if flags := reading_flags(arguments):
            raise SeedeskError(say("inspect.project-is-read", flag=flags[0], file=arguments.history.name))
        project = load_project(arguments.history)
    else:
        project = Project.of(imported_from(arguments.history, arguments), str(arguments.history.resolve()))
        print_notices(project.history.notices, arguments.history.name)
    if output:
        own = spreadsheets_of(project, arguments.history if is_project(arguments.history) else None)
        check_target(output, [arguments.history, *own, *filter(None, inputs)])
    level = arguments.confidence or project.confidence
    return replace(project, model=chosen_model(project.model, arguments), confidence=level)


def print_saved(path: Path) -> None:
    """Beside the notes, so that what a command prints as CSV stays whole."""
    print(say("window.saved", name=path), file=sys.stderr)


def project_target(given: Path) -> Path:
    """The project file to write. Its ending may be left off, but not be another."""
    target = given if is_project(given) else with_ending(given, PROJECT_ENDING)
    if given.name not in (target.name, target.stem):
        raise SeedeskError(say("files.project-ending", ending=PROJECT_ENDING, name=target.name))
    return target


def _level(text: str) -> float:
    """For argparse: 80 or 80% as 0.8."""
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = 0
    if not 1 <= number < 100:
        raise argparse.ArgumentTypeError(say("files.no-confidence", text=text))
    return round(number / 100, 10)


def chosen_model(choice: ModelChoice, arguments: argparse.Namespace) -> ModelChoice:
    if arguments.method not in (None, choice.method):
        choice = replace(choice, method=arguments.method, settings={})
    if arguments.changed_since is not None:
        since = None if arguments.changed_since == "none" else arguments.changed_since
        choice = replace(choice, changed_since=since, change_note="")
    settings = {name: value for name, _, value in (text.partition("=") for text in arguments.setting)}
    synthetic = {"off": None, "on": Augmentation(), "automatic": Augmentation(automatic=True)}
    plain = {name: getattr(arguments, name) for name in ("seed", "change_note", "reference")}
    return replace(
        choice,
        settings={**choice.settings, **settings},
        augmentation=synthetic.get(arguments.synthetic, choice.augmentation),
        **{name: value for name, value in plain.items() if value is not None},
    )
