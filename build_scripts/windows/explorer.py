"""What Windows Explorer knows of an installed Seedesk, and does with it. Runs on the Python for Windows.

explorer.py traces          prints as JSON what the installer has registered
explorer.py settings        prints the user's preferences
explorer.py open PROJECT    opens it by its file type, waits for its window, and closes that
explorer.py start WORDS     runs a program with no console and no standard streams
"""

import ctypes
import json
import os
import subprocess
import sys
import time
import winreg
from pathlib import Path

WM_CLOSE = 0x10
PATIENCE_SECONDS = 300


def registered(key: str, name: str = "") -> str:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return ""


def opening_command() -> str:
    kind = registered(r"Software\Classes\.seedesk")
    return registered(rf"Software\Classes\{kind}\shell\open\command")


def print_traces() -> None:
    listing = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Seedesk"
    shortcut = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Seedesk.lnk")
    traces = {
        "version": registered(listing, "DisplayVersion"),
        "opens_projects": opening_command(),
        "path": [folder for folder in registered("Environment", "Path").split(";") if folder],
        "in_start_menu": shortcut.exists(),
    }
    print(json.dumps(traces))


def print_settings() -> None:
    print(ascii(Path(os.environ["LOCALAPPDATA"], "Seedesk/preferences.ini").read_bytes()))


def open_project(project: str) -> int | str:
    # Not os.startfile: wine looks only at the machine's file types, and the installer sets the user's.
    command = opening_command().replace("%1", project)
    title, deadline = f"{Path(project).stem} – Seedesk", time.monotonic() + PATIENCE_SECONDS
    with subprocess.Popen(command, creationflags=subprocess.DETACHED_PROCESS) as app:
        while not (window := ctypes.windll.user32.FindWindowW(None, title)):
            if app.poll() is not None or time.monotonic() > deadline:
                app.kill()
                return "No window opened on the project."
            time.sleep(0.5)
        ctypes.windll.user32.PostMessageW(window, WM_CLOSE, 0, 0)
    return app.returncode


def start(*words: str) -> int:
    return subprocess.call(words, creationflags=subprocess.DETACHED_PROCESS)


ACTIONS = {"traces": print_traces, "settings": print_settings, "open": open_project, "start": start}
sys.exit(ACTIONS[sys.argv[1]](*sys.argv[2:]))
