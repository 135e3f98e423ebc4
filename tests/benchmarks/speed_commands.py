"""Each job through the command line and through Python, on a small and a large history."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import seedesk
from tests.benchmarks.timing import fastest, write_company_files

SIZES = (100, 10_000)
COMMANDS = [
    "--help",
    "inspect history.xlsx",
    "train history.xlsx -o a.seedesk",
    "estimate a.seedesk new.csv",
    "estimate history.csv new.csv -o out.xlsx",
    "report a.seedesk plan.csv -o out.pdf",
    "bid a.seedesk plan.csv",
    "report a.seedesk plan.csv --for internal -o out.html",
    "track-record a.seedesk",
    "backtest a.seedesk --method recommended --synthetic off",
]
# Runs the command, then says how much memory it took.
MEASURED = (
    "import atexit, sys; from seedesk.cli.main import main; "
    "from tests.benchmarks.timing import peak_megabytes; "
    "atexit.register(lambda: print('\\n', peak_megabytes())); sys.exit(main())"
)


def command(folder, words):
    peaks, environment = [], os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}

    def run():
        arguments = [sys.executable, "-c", MEASURED, *words.split()]
        done = subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, check=True)
        peaks.append(float(done.stdout.split()[-1]))

    return f"{fastest(run, repeats=3):.2f} s, {max(peaks):.0f} MB"


def python_jobs(folder):
    history = seedesk.read_history(folder / "history.csv")
    model = seedesk.train(history)
    plan = model.estimate(folder / "plan.csv")
    return {
        "read_history, xlsx": partial(seedesk.read_history, folder / "history.xlsx"),
        "read_history, csv": partial(seedesk.read_history, folder / "history.csv"),
        "train": partial(seedesk.train, history),
        "estimate 1,000 projects, with a range": lambda: model.estimate(folder / "new.csv").interval(0.8),
        "total of 5 items, with a range": lambda: plan.total().interval(0.8),
    }


def main():
    rows = {}
    for size in SIZES:
        with tempfile.TemporaryDirectory() as name:
            write_company_files(Path(name), size)
            for words in COMMANDS:
                rows.setdefault(f"`seedesk {words}`", []).append(command(name, words))
            for job, work in python_jobs(Path(name)).items():
                rows.setdefault(f"Python: {job}", []).append(f"{1000 * fastest(work):,.0f} ms")
    print(f"| | {' | '.join(f'{size:,} projects' for size in SIZES)} |\n{'|---' * (1 + len(SIZES))}|")
    for job, cells in rows.items():
        print(f"| {job} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
