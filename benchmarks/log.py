"""How fast a save folds, opens and seeks, and how that grows at ten times the length."""

import gc
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from nineTox.chronicle.loading import load
from nineTox.chronicle.log_writer import LogWriter
from nineTox.chronicle.war_log import WarLog
from nineTox.play import library
from nineTox.play.replay import Replay
from nineTox.play.series import fixtures, play_series
from nineTox.rules.events import fold
from nineTox.rules.model.scenario import Scenario
from nineTox.scenarios import load_ruleset, load_scenario

LONG = 10_000  # orders
ROUNDS = 20
JUMPS = 100
LISTED = 100


class Figures(NamedTuple):
    size: int
    folded: float  # events a second
    opening: float
    jump: float  # the slowest
    memory: int


def seconds(work: Callable[[], object], tries: int = 1) -> float:
    spent = []
    for _ in range(tries):
        gc.collect()
        began = time.process_time()
        work()
        spent.append(time.process_time() - began)
    return min(spent)


def first_war(scenario: Scenario, player: str, enough: Callable[[WarLog], bool]) -> WarLog:
    wars = fixtures(scenario, load_ruleset(), [player] * len(scenario.sides), 100, 1)
    played = (result.observed for result in play_series(wars, 1, lambda log: log))
    return next(filter(enough, played))


def saved(log: WarLog, folder: Path) -> Path:
    writer = LogWriter.create(folder, "war", log.records())
    writer.close()
    return writer.path


def measure(path: Path) -> Figures:
    def show(replay: Replay, position: int) -> Replay:
        replay.seek(position)
        replay.view()
        replay.news_lines()
        return replay

    log = load(path).log
    events = [event for entry in log.entries for event in entry.events]
    folded = len(events) / seconds(lambda: fold(log.state_at(0), events), 3)
    opening = seconds(lambda: show(Replay(path), 0), 3)
    tracemalloc.start()
    replay = Replay(path)
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    jumps = []
    for position in Random(1).choices(range(len(replay.steps)), k=JUMPS):
        began = time.process_time()
        show(replay, position)
        jumps.append(time.process_time() - began)
    return Figures(path.stat().st_size, folded, opening, max(jumps), memory)


def main() -> None:
    republic = replace(load_scenario("republic", load_ruleset()), rounds=ROUNDS)
    war = first_war(republic, "captain", lambda log: log.state.round == ROUNDS)
    # Captains end a war, or run out of things to do, long before it has so many orders.
    endless = replace(republic, rounds=1_000)
    chaos = first_war(endless, "random", lambda log: len(log) >= LONG)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        path = saved(war, folder)
        usual = measure(path)
        short = measure(saved(chaos.until(LONG // 10), folder))
        long = measure(saved(chaos.until(LONG), folder))
        header = saved(chaos.until(0), folder).stat().st_size
        copies = [saved(war, folder) for _ in range(LISTED)]
        listing = seconds(lambda: [library.saved_war(copy) for copy in copies])
    print(f"folding: {usual.folded:,.0f} events a second (target 50,000)")
    print(f"opening a {ROUNDS}-round republic war: {usual.opening:.2f} s (target 0.3)")
    print(f"slowest of {JUMPS} jumps in it: {usual.jump * 1000:.1f} ms (target 50)")
    print(f"its save: {usual.size / 1e6:.2f} MB (target 1)")
    print(f"listing {LISTED} such saves for the first time: {listing:.2f} s")
    growth = f"(target {(long.size - header) / (short.size - header):.1f}, as their bytes)"
    print(f"ten times the orders, opening: {long.opening / short.opening:.1f} times {growth}")
    print(f"ten times the orders, memory: {long.memory / short.memory:.1f} times {growth}")
    print(f"ten times the orders, slowest jump: {long.jump * 1000:.1f} ms (target 50)")


if __name__ == "__main__":
    main()
