"""Every timing benchmark, each in a process of its own: python -m tests.benchmarks.speed"""

import argparse
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.public_sets import data_option

ON_PUBLIC_SETS = ("speed_comparison", "speed_learners", "speed_recommended")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    data, failed = parser.parse_args().data, False
    for module in sorted(Path(__file__).parent.glob("speed_*.py")):
        print(f"\n## {module.stem}\n", flush=True)
        options = ["--data", data] * (module.stem in ON_PUBLIC_SETS)
        if options and not data.is_dir():
            print("Skipped: it needs the public sets. Give their folder with --data.")
        else:
            failed |= (
                subprocess.run([sys.executable, "-m", f"tests.benchmarks.{module.stem}", *options]).returncode
                != 0
            )
    sys.exit(failed)
