"""Start without a history: the three choices that a new project needs."""

from PySide6.QtWidgets import QWidget

from seedesk.common.messages import say
from seedesk.common.units import TIME_UNITS
from seedesk.project.document import Document
from seedesk.project.project import Project
from seedesk.ui.project_files import ProjectFiles
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog
from seedesk.ui.widgets.inputs import Segments

_SIZES = {"": "None", "function points": "Function points", "lines of code": "Lines of code"}


def ask_to_start(window: QWidget, files: ProjectFiles) -> None:
    page = Segments("Begin with", {"Estimate": "One estimate", "Plan": "A plan with several lines"})
    unit = Segments("Effort in", {each: each.capitalize() for each in TIME_UNITS})
    size = Segments("Size in", _SIZES)

    def start() -> None:
        project = Project.without_history(unit.value, size.value or None)
        files.open(lambda: Document(project, say("reference.start.name"), unsaved=False), page=page.value)

    fields: dict[str, QWidget] = {each.accessibleName(): each for each in (page, unit, size)}
    advice = say("reference.start.advice")
    open_dialog(FormDialog(window, "Start without a history", advice, fields, "Start", start))
