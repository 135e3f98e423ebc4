"""Prints as JSON what Windows knows of an installed Seedesk. Runs on the Python for Windows."""

import json
import os
import winreg
from pathlib import Path


def value(key: str, name: str = "") -> str:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return ""


kind = value(r"Software\Classes\.seedesk")
traces = {
    "version": value(r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Seedesk", "DisplayVersion"),
    "opens_projects": value(rf"Software\Classes\{kind}\shell\open\command"),
    "path": [folder for folder in value("Environment", "Path").split(";") if folder],
    "in_start_menu": Path(
        os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Seedesk.lnk"
    ).exists(),
}
print(json.dumps(traces))
