"""Starting, resuming, recovering or taking over a war, each of which returns a `Seat`.

`folder` is where a new save goes, and None means the usual saves folder.
"""

from collections.abc import Sequence
from pathlib import Path

from nineTox.play.replay import Replay
from nineTox.play.seat import Seat
from nineTox.play.table import Table
from nineTox.rules.model.referee import Referee
from nineTox.rules.model.ruleset import Ruleset
from nineTox.rules.model.scenario import Scenario


def start_war(
    scenario: Scenario,
    ruleset: Ruleset,
    players: Sequence[str],
    seed: int | None = None,
    folder: Path | None = None,
    referee: Referee | None = None,
) -> Seat:
    return Seat(Table.start(scenario, ruleset, players, seed, folder, referee))


def resume_war(path: Path) -> Seat:
    return Seat(Table.resume(path))


def recover_war(path: Path, folder: Path | None = None) -> Seat:
    """Go on from the last good record of a save, in a new one."""
    return Seat(Table.recover(path, folder))


def take_over_war(replay: Replay, players: Sequence[str], folder: Path | None = None) -> Seat:
    """Go on from a replay's current position, in a new save."""
    return Seat(replay.take_command(players, folder))
