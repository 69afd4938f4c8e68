"""Kill a process while it writes a war, and see that every order that it showed is kept."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from nineTox.chronicle.loading import load
from nineTox.chronicle.verification import verify
from nineTox.play.ai_worker import AiCache
from nineTox.play.host import Host
from nineTox.rules.model.state import state_hash
from nineTox.rules.sections.views import view
from nineTox.scenarios import load_ruleset, load_scenario

KILLS = 200
_LONGEST_LIFE = 0.08  # seconds after its first order


class Kill(NamedTuple):
    shown: int  # orders whose result the process had printed
    ahead: int  # orders on the disk that it had not
    kept: bool


def write_wars(folder: Path, seed: int) -> None:
    """Print each result as soon as a screen could show it, and go on until killed."""
    ruleset = load_ruleset()
    scenario, ai_cache = load_scenario("skirmish", ruleset), AiCache()
    while True:
        with Host.start(scenario, ruleset, ["random", "random"], seed, folder) as host:
            while not host.ending:
                host.give(ai_cache.answer(host.ai_request()))
                print(host.now, host.view(None).scores, host.path.name, sep="\t", flush=True)


def kill_and_resume(folder: Path, seed: int) -> Kill:
    command = [sys.executable, "-m", "benchmarks.kills", str(folder), str(seed)]
    root = Path(__file__).parents[1]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root) as game:
        printed = game.stdout.readline()
        time.sleep(Random(seed).random() * _LONGEST_LIFE)
        game.kill()
        printed += game.stdout.read()
    point, scores, name = printed.split("\n")[-2].split("\t")
    path, shown = folder / name, int(point)
    log = load(path).log
    ahead = len(log) - shown
    kept = ahead >= 0 and str(view(log.state_at(shown), None).scores) == scores
    if not log.state.ending:
        with Host.resume(path) as host:
            kept &= host.state_hash == state_hash(log.state)
            host.give(host.fallback())
    return Kill(shown, ahead, kept and verify(path).problem is None)


def main() -> None:
    kills = []
    for seed in range(KILLS):
        with tempfile.TemporaryDirectory() as folder:
            kills.append(kill_and_resume(Path(folder), seed))
    kept = sum(kill.kept for kill in kills)
    print(f"kills after which the war resumed with all that it had shown: {kept} (target {KILLS})")
    print(f"kills that fell between a write and its showing: {sum(k.ahead > 0 for k in kills)}")
    if kept < KILLS:
        sys.exit(1)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        write_wars(Path(sys.argv[1]), int(sys.argv[2]))
    main()
