import subprocess
import sys

import pytest

from seedesk.common.resources import shipped

AS_ON_WINDOWS = """
import errno, io
class Pipe(io.FileIO):
    def write(self, content):
        try:
            return super().write(content)
        except BrokenPipeError:
            raise OSError(errno.EINVAL, "Invalid argument") from None
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Pipe(1, "w", closefd=False)))
"""


@pytest.mark.parametrize("system", ["", AS_ON_WINDOWS], ids=["here", "as on Windows"])
def test_a_reader_that_has_had_enough_is_no_error(system, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    code = f"import sys\n{system}\nfrom seedesk.cli.main import main\nsys.exit(main())"
    command = [sys.executable, "-c", code, "inspect", shipped("resources/example/history.csv")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.close()
        errors = process.stderr.read()
    assert process.returncode == 0 and "Error" not in errors and "seedesk:" not in errors
