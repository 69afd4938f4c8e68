"""Install the lowest versions that `pyproject.toml` allows, and play a war and a replay on them."""

import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
# Whole wars and replays on the real screens, every screen once, and the saves' locks.
TESTS = (
    "tests/ui/war/test_wars.py",
    "tests/ui/replay",
    "tests/ui/test_every_screen.py",
    "tests/ui/test_input.py",
    "tests/chronicle/test_log.py",
    "tests/cli",
    "tests/hosting/test_sessions.py",
    "tests/hosting/test_ssh.py",
    "tests/old_saves",
)


def main() -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    floors = [each.split(",")[0].replace(">=", "==") for each in project["dependencies"]]
    print("Trying", *floors, flush=True)
    with TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        install = [
            python,
            "-m",
            "pip",
            "install",
            "--quiet",
            *floors,
            "pyte",
            "pytest",
            "pytest-asyncio",
            "pytest-xdist",
            "--editable",
            ROOT,
        ]
        subprocess.run(install, check=True)
        return subprocess.run([python, "-m", "pytest", "-q", *TESTS], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
