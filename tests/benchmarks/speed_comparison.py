"""Comparing all methods on 60 projects, and the track record of 10,000, beside an earlier commit."""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.benchmarks.public_sets import PublicSets, data_option
from tests.benchmarks.timing import numeric_projects, write_company_files

ROOT = Path(__file__).parents[2]
RELEASE = "f8fb476"
# Prints the CPU seconds of one job, with the libraries already loaded.
TIMED = """
import json, sys, time, scipy.sparse, sklearn.tree, seedesk
from seedesk.evaluation import track_record as records
history = seedesk.read_history(sys.argv[1], **json.loads(sys.argv[2]))
model, start = seedesk.train(history), time.process_time()
exec(sys.argv[3])
print(time.process_time() - start)
"""
COMPARE = "seedesk.backtest(history)"
WITH_TOTALS = "records.track_record(model); getattr(records, 'totals_record', id)(model)"


def seconds(code, path, options, job):
    words = [sys.executable, "-c", TIMED, str(path), json.dumps(options), job]
    environment = os.environ | {"PYTHONPATH": str(code), "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    return float(subprocess.run(words, cwd=code, env=environment, capture_output=True, check=True).stdout)


def jobs(folder, data):
    numeric_projects(60).to_csv(folder / "numbers.csv", index=False)
    yield "Comparison, 60 projects of 16 numbers", folder / "numbers.csv", {"effort": "Effort"}, COMPARE
    if data.is_dir():
        maxwell = PublicSets(data).history("maxwell")
        maxwell.table.head(60).to_csv(folder / "maxwell.csv", index=False)
        kinds = ("numeric", "categorical", "ordinal")
        options = {kind: [each.name for each in maxwell.inputs if each.kind == kind] for kind in kinds}
        yield (
            "Comparison, 60 of Maxwell",
            folder / "maxwell.csv",
            options | {"effort": maxwell.effort},
            COMPARE,
        )
    write_company_files(folder, 10_000)
    yield "Track record of 10,000", folder / "history.csv", {}, "records.track_record(model)"
    yield "The same with totals, which the earlier lacks", folder / "history.csv", {}, WITH_TOTALS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT")
    options = parser.parse_args()
    archive = subprocess.run(["git", "archive", options.against], cwd=ROOT, capture_output=True)
    if archive.returncode:
        print(f"Skipped: it needs a clone that has commit {options.against}.")
        return
    with tempfile.TemporaryDirectory() as name, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        folder = Path(name)
        files.extractall(folder / "earlier", filter="data")
        print(f"| CPU seconds | {options.against} | Now | Ratio |\n|---|---|---|---|")
        for title, *job in jobs(folder, options.data):
            earlier, now = (seconds(code, *job) for code in (folder / "earlier", ROOT))
            print(f"| {title} | {earlier:.1f} | {now:.1f} | {now / earlier:.2f} |", flush=True)


if __name__ == "__main__":
    main()
