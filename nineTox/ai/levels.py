"""The AI sides on offer, and the specs that name them: "level[:temperament][:budget]"."""

from typing import Final

from nineTox.ai.player import BUDGET, Player
from nineTox.errors import GameError

LEVELS: Final = {
    "recruit": "One battle a turn, with little thought for your reply.",
    "cadet": "Two battles a turn. It often forgets a fleet of yours.",
    "ensign": "Fights on several fronts, but seldom uses its staff.",
    "lieutenant": "Often uses commanders and agents, but leaves fronts open.",
    "captain": "Plans soundly. Its commanders still have their habits.",
    "commodore": "Punishes your habits. If you have none, it shows its own.",
    "admiral": "Forgets nothing, has no habits, and punishes yours.",
    "random": "Gives lawful orders by chance. For tests.",
}
TEMPERAMENTS: Final = {
    "raider": "Burns what it cannot take, and shuns an even fight.",
    "besieger": "Cuts lanes and blockades, and invades once the odds are sure.",
    "conqueror": "Takes risks for planets, and spares them for its own use.",
}
MAX_BUDGET: Final = 100
_SHOWS_HABITS: Final = 0.95  # short of 1, since a level that has read its enemy drops them


def make_player(spec: str, seed: int) -> Player:
    """The player for a spec such as "captain", "cadet:raider" or "admiral:besieger:4"."""
    level, temperament, budget = _parse(spec)
    # The planner is imported only when it is needed, which keeps start-up quick.
    from nineTox.ai.random_player import RandomPlayer
    from nineTox.ai.skills import make_strategist

    if level == "random":
        return RandomPlayer(seed)
    return make_strategist(level, seed, budget or BUDGET, temperament)


def chance_of_habits(spec: str) -> float | None:
    """How surely a level's picks follow its commanders' doctrines (C10). None if it is no level."""
    level = spec.partition(":")[0]
    return _SHOWS_HABITS * (level not in ("admiral", "random")) if level in LEVELS else None


def _parse(spec: str) -> tuple[str, str | None, int | None]:
    level, *options = [part.strip() for part in spec.lower().split(":")]
    if level not in LEVELS:
        raise _unknown(f"There is no AI called {level!r}. Choose from {', '.join(LEVELS)}.")
    if level == "random" and options:
        raise _unknown("The random side has no temperament and no budget.")
    budget = options.pop() if options and options[-1].lstrip("-").isdecimal() else None
    temperament = ":".join(options) if options else None
    if temperament is not None and temperament not in TEMPERAMENTS:
        choices = ", ".join(TEMPERAMENTS)
        raise _unknown(f"There is no temperament called {temperament!r}. Choose from {choices}.")
    if budget is None:
        return level, temperament, None
    if level != "admiral":
        raise _unknown(f"Only the admiral has a budget, not the {level}.")
    if len(budget) > 9 or "-" in budget or not 1 <= int(budget) <= MAX_BUDGET:
        raise _unknown(f"The admiral's budget is from 1 to {MAX_BUDGET}.")
    return level, temperament, int(budget)


def _unknown(message: str) -> GameError:
    return GameError("Unknown AI", message)
