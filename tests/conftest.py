import os
from pathlib import Path

import pytest
from hypothesis import settings

from seedesk.common.region import Region, set_region

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data, which is no part of the project."""
    folder = Path(os.environ.get("SEEDESK_SHARED", Path(__file__).resolve().parents[2] / "shared"))
    if not (folder / "data" / "catalogue.json").exists():
        pytest.skip("the public data is not here: set SEEDESK_SHARED to its folder")
    return folder


@pytest.fixture(autouse=True)
def private_state(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's settings, recent files or recovery copies."""
    monkeypatch.setenv("SEEDESK_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def qapp():
    """The real application, with its theme, in place of pytest-qt's plain one."""
    from seedesk.ui.application import application

    return application()


@pytest.fixture(autouse=True)
def default_region():
    set_region(Region())  # the application starts with the machine's
    yield
    set_region(Region())
