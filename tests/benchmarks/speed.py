"""Every timing benchmark, each in a process of its own: python -m tests.benchmarks.speed"""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    failed = False
    for module in sorted(Path(__file__).parent.glob("speed_*.py")):
        print(f"\n## {module.stem}\n", flush=True)
        failed |= subprocess.run([sys.executable, "-m", f"tests.benchmarks.{module.stem}"]).returncode != 0
    sys.exit(failed)
