"""The speed of the real game in a pseudo-terminal of 140x45. Times are by the clock on the wall.

A key's time runs until the last byte of the last frame that it caused, so it covers every pane.
"""

import os
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Final

from benchmarks.galaxies import crowded
from benchmarks.terminal import Terminal
from nineTox.play.host import Host
from nineTox.play.library import saved_war
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario
from nineTox.scenarios import load_ruleset, load_scenario
from nineTox.ui.settings import Settings, save_settings

GAME: Final = "from nineTox.cli import main; main()"
EMPTY: Final = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("New war")

Empty().run()
"""
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
# Far enough to scroll the map, and back.
TOUR: Final = [RIGHT] * 8 + [DOWN] * 3 + [LEFT] * 8 + [UP] * 3
KEYS: Final = 44


def first_frame(code: str) -> float:
    with Terminal(code) as terminal:
        return terminal.wait_for("New war")


def saved(scenario: Scenario, ruleset: Ruleset, *players: str) -> Path:
    others = ["captain"] * (len(scenario.sides) - len(players))
    with Host.start(scenario, ruleset, [*players, *others], seed=1) as host:
        return host.path


def key_times(terminal: Terminal, save: Path) -> list[float]:
    """Milliseconds. A key is left out if it changed nothing, or an AI's order was drawn with it."""
    terminal.wait_for("Galaxy")
    terminal.drain(quiet=0.3)
    times = []
    for key in islice(cycle(TOUR), KEYS):
        terminal.drain()
        size = save.stat().st_size
        if (seconds := terminal.press(key)) and save.stat().st_size == size:
            times.append(1000 * seconds)
    return times


def report(what: str, times: list[float], target: str) -> None:
    print(
        f"key to frame {what}: {median(times):.1f} ms at the median, "
        f"{quantiles(times, n=20)[-1]:.1f} at the 95th percentile, "
        f"over {len(times)} keys (target: {target})"
    )


def measure() -> None:
    save_settings(Settings(playback="instant"))
    ruleset = load_ruleset()
    republic = load_scenario("republic", ruleset)
    solo = saved(republic, ruleset, "human")

    runs = [(first_frame(GAME), first_frame(EMPTY)) for _ in range(5)]
    ours, empty = map(median, zip(*runs, strict=True))
    print(
        f"first frame: {1000 * ours:.0f} ms, {ours / empty:.2f} times an empty Textual app's "
        f"{1000 * empty:.0f} ms (target: 2)"
    )

    with Terminal(GAME, "resume", str(solo)) as terminal:
        report("on republic", key_times(terminal, solo), "16 and 33")

    # Between two admirals with the largest budget, one or the other is nearly always thinking.
    pondering = saved(republic, load_ruleset("campaign"), "admiral:100", "admiral:100")
    with Terminal(GAME, "resume", str(pondering)) as terminal:
        report("while an admiral thinks", key_times(terminal, pondering), "16 and 33")
    assert saved_war(pondering).unfinished, "the war ended, so some keys were timed with no AI"

    great = saved(crowded(ruleset), ruleset, "human")
    with Terminal(GAME, "resume", str(great)) as terminal:
        report("on 300 planets with 2,000 units", key_times(terminal, great), "33 at the median")
        terminal.press("e")
        terminal.press("\r")
        terminal.drain(quiet=2, longest=4)  # the captains take their turns
        print(f"memory there, of the game and its AI: {terminal.megabytes():.0f} MB (target: 300)")


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ["NINETOX_HOME"] = home
        measure()


if __name__ == "__main__":
    main()
