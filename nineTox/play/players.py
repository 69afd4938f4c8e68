"""Checking a war's list of players, and choosing its seed and the seeds derived from that."""

import re
import secrets
from collections.abc import Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Final

from nineTox.chronicle.records import HUMAN, MAX_PERSON_NAME, SEEDS, is_human, person
from nineTox.errors import GameError
from nineTox.play.automaton import AUTOMATON, Automaton
from nineTox.play.regent import REGENT, Regent
from nineTox.rules.model.scenario import Scenario
from nineTox.rules.model.terms import MAX_NAME_LENGTH, PRINTABLE, Side

if TYPE_CHECKING:
    from nineTox.ai import Player

_SEED_BITS: Final = 53  # JavaScript rounds a longer number in JSON


def tidy_player(typed: str) -> str:
    """A player as it was typed, in small letters but for a person's name."""
    kind, _, name = (part.strip() for part in typed.partition(":"))
    return person(name) if kind.lower() == HUMAN else typed.strip().lower()


def check_count(title: str, sides: int, players: int) -> None:
    """Raise `GameError` unless there is one player for each side."""
    if players != sides:
        message = f"{title} has {sides} sides, so it needs {sides} players, not {players}."
        raise GameError("Wrong number of players", message)


def check_players(scenario: Scenario, players: Sequence[str]) -> None:
    """Raise `GameError` unless each side has one player, either "human" or a known AI."""
    check_seats(scenario.name, len(scenario.sides), players)


def check_seats(title: str, sides: int, players: Sequence[str]) -> None:
    """The same as `check_players`, for a war of which only the title and the size are known."""
    check_count(title, sides, len(players))
    for player in players:
        if len(player) > MAX_NAME_LENGTH and is_human(player):
            message = f"A person's name has {MAX_PERSON_NAME} letters at most."
            raise GameError("Name too long", message)
        if not re.match(PRINTABLE, player):
            raise GameError("Bad name", "A player's name cannot hold control characters.")
        if not is_human(player):
            ai_player(player, 0)


def ai_player(spec: str, seed: int) -> "Player":
    """The player for any spec but a person's. Raises `GameError` for an unknown one."""
    from nineTox.ai import make_player  # a war between people never loads the AI

    if spec == AUTOMATON:
        return Automaton()
    return Regent() if spec == REGENT else make_player(spec, seed)


def chosen_seed(seed: int | None) -> int:
    """The seed that was asked for, or one that nobody could guess."""
    if seed is None:
        return secrets.randbits(_SEED_BITS)
    if seed not in SEEDS:
        raise GameError("Bad seed", f"A seed must be from {SEEDS[0]} to {SEEDS[-1]}.")
    return seed


def derived_seed(seed: int, purpose: str, number: int) -> int:
    """A seed derived from the war's for one purpose, so that its draws are apart from the dice.

    The war's seed cannot be worked out from it.
    """
    digest = blake2b(f"{purpose} {number} {seed}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> (64 - _SEED_BITS)


def ai_seed(seed: int, side: Side) -> int:
    return derived_seed(seed, "ai", side)
