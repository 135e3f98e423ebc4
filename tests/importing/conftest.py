import pytest

from seedesk import read_history


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file. In text, ` / ` ends a row."""

    def save(content, name="history.csv"):
        path = tmp_path / name
        path.write_bytes(content.replace(" / ", "\n").encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda content, **options: read_history(saved(content), **options)
