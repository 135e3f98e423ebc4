from PySide6.QtGui import QFileOpenEvent

from seedesk.project.project import Project
from seedesk.project.project_file import save_project
from tests.histories import history


def test_a_project_that_the_finder_sends_is_opened(qapp, window, settle, tmp_path, monkeypatch):
    path = tmp_path / "Offre d’été.seedesk"
    save_project(Project(history(10)), path)
    monkeypatch.setattr(qapp, "open_file", window.open)
    qapp.sendEvent(qapp, QFileOpenEvent(str(path)))
    settle()
    assert window.session.document.path == path.resolve()
