"""What the program remembers between runs: recent files, the last folder, the appearance."""

from pathlib import Path

from PySide6.QtCore import QSettings

from seedesk.common.home import home

_RECENT_FILES = 8


def text(key: str, default: str = "") -> str:
    return str(_settings().value(key, default))


def store(key: str, value: str) -> None:
    if value != text(key):  # a write waits for the disk
        _settings().setValue(key, value)


def recent_files() -> list[Path]:
    """Not checked against the disk, since a network drive that is away would stall the first window."""
    return [Path(line) for line in text("recent").splitlines()]


def remember_file(path: Path) -> None:
    paths = [path, *(other for other in recent_files() if other != path)]
    store("recent", "\n".join(map(str, paths[:_RECENT_FILES])))


def _settings() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
