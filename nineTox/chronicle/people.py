"""How a save says who plays a side: "human", "human:NAME", or an AI's spec."""

from collections.abc import Sequence
from typing import Final

from nineTox.rules.model.terms import MAX_NAME_LENGTH, Side

HUMAN: Final = "human"
MAX_PERSON_NAME: Final = MAX_NAME_LENGTH - len(f"{HUMAN}:")


def person(name: str) -> str:
    """The player that is a person with this name, or with none."""
    return f"{HUMAN}:{name}" if name else HUMAN


def is_human(player: str) -> bool:
    return player.partition(":")[0] == HUMAN


def humans_among(players: Sequence[str]) -> tuple[Side, ...]:
    return tuple(side for side, player in enumerate(players) if is_human(player))


def name_of(player: str) -> str:
    """A person's name. It is empty for an AI, and for a person who has given none."""
    return player.partition(":")[2] if is_human(player) else ""


def player_words(player: str) -> str:
    """Such as "Anna", "a person" or "the admiral"."""
    if is_human(player):
        return name_of(player) or "a person"
    return "the " + " ".join(reversed(player.split(":")[:2])).lstrip("0123456789 ")
