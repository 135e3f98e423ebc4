"""The README's command, and what the project asks of the machines that run it."""

import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import metadata

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from build_scripts import run

PROJECT = tomllib.loads((run.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_the_project_and_its_script_allow_only_pythons_that_qt_allows():
    allowed = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(30)))
    assert allowed == sorted(run.VERSIONS)
    assert all(each in SpecifierSet(metadata("PySide6-Essentials")["Requires-Python"]) for each in allowed)


def test_no_chardet_is_allowed_that_lacks_the_arguments_in_use():
    (chardet,) = (each for each in map(Requirement, PROJECT["dependencies"]) if each.name == "chardet")
    assert list(chardet.specifier.filter(["7.0.1", "7.1.0", "7.2.0"])) == ["7.2.0"]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for another Python is a shell script")
@pytest.mark.parametrize("installed", [False, True])
def test_a_python_that_is_too_new_hands_over_or_says_what_to_install(tmp_path, installed):
    script = tmp_path / "build_scripts/run.py"
    script.parent.mkdir()
    script.write_bytes((run.ROOT / "build_scripts/run.py").read_bytes())
    if installed:
        other = tmp_path / "python3.13"
        other.write_text('#!/bin/sh\nif [ "$1" = -c ]; then echo 3.13; else echo "ran $2"; fi\n')
        other.chmod(0o755)
    code = (
        f"import runpy, sys; sys.version_info = (3, 15, 0); runpy.run_path({str(script)!r}, None, '__main__')"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, "test"], env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == ((0, "ran test\n") if installed else (1, ""))
    assert installed or "Install Python 3.14" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_the_workflows_use_no_withdrawn_runner_or_action():
    text = "".join(path.read_text(encoding="utf-8") for path in (run.ROOT / ".github/workflows").iterdir())
    assert min(map(int, re.findall(r"ubuntu-(\d+)", text))) >= 24
    # The first versions that run on Node.js 24.
    assert min(map(int, re.findall(r"upload-artifact@v(\d+)", text))) >= 6
    assert min(map(int, re.findall(r"download-artifact@v(\d+)", text))) >= 7
