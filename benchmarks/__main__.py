"""Every speed figure, each part in a process of its own so that none warms another's caches."""

import subprocess
import sys

for part in ("core", "odds", "log", "interface", "screens", "record", "admiral_turn"):
    print(f"\n{part}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], check=True)
