import argparse
from dataclasses import replace
from pathlib import Path

from seedesk.cli.opening import add_history_arguments, chosen_model, open_history, project_target
from seedesk.cli.reading import print_notices
from seedesk.common.files import PROJECT_ENDING, is_project
from seedesk.common.messages import say
from seedesk.models.model import Model
from seedesk.project.overwriting import check_target, is_same_file, spreadsheets_of
from seedesk.project.project_file import load_project, save_project


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar=f"NAME{PROJECT_ENDING}")


def run(arguments: argparse.Namespace) -> None:
    target = project_target(arguments.output)
    project, in_place = open_history(arguments), is_same_file(target, arguments.history)
    check_target(target, spreadsheets_of(project, None), may_replace_project=in_place)
    if not is_project(arguments.history):
        # Training again on a newer spreadsheet keeps the method, as far as the options leave it open.
        choice = chosen_model(load_project(target).model, arguments) if target.exists() else project.model
        project = replace(project, model=choice, from_command=True)
    model = Model(project.history, project.model)
    print_notices(model.notices)
    save_project(project, target)
    key = "reference.saved" if model.on_reference else f"files.trained.{project.history.items}"
    print(say(key, method=project.model.method, count=len(project.history.table), path=target))
