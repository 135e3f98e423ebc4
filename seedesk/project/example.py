"""The example: made-up projects, read like any user's spreadsheet."""

from dataclasses import replace

from seedesk.common.messages import say
from seedesk.common.resources import shipped
from seedesk.importing.new_projects import read_new_projects
from seedesk.importing.reading import import_history
from seedesk.plans.items import items_of
from seedesk.project.project import Project

EXAMPLE_NAME = say("files.example")


def example_project() -> Project:
    project = Project.of(import_history(shipped("resources/example/history.csv")))
    new = read_new_projects(shipped("resources/example/new-projects.csv"), project.history)
    return replace(project, item=items_of(new.names, new.table, project.history)[0])
