"""The AI sides on offer, and the specs that name them: "level[:temperament][:budget]"."""

from typing import Final

from nineTox.ai.player import Player
from nineTox.ai.style import PLAIN, STYLES
from nineTox.errors import GameError

LEVELS: Final = {
    "cadet": "A fair first opponent, with plain plans and habits that can be learned.",
    "captain": "Masses its fleet, minds its supply and weighs every battle.",
    "admiral": "Looks ahead to your best reply, and punishes your habits.",
    "random": "Gives lawful orders by chance. For tests.",
}
TEMPERAMENTS: Final = {
    "raider": "Burns what it cannot take, and shuns an even fight.",
    "besieger": "Cuts lanes and blockades, and invades once the odds are sure.",
    "conqueror": "Takes risks for planets, and spares them for its own use.",
}
BUDGET: Final = 20  # the plans that an admiral tries for a decision, unless its spec says otherwise
MAX_BUDGET: Final = 100


def make_player(spec: str, seed: int) -> Player:
    """The player for a spec such as "captain", "cadet:raider" or "admiral:besieger:4"."""
    level, temperament, budget = _parse(spec)
    style = STYLES[temperament] if temperament else PLAIN
    # A level is imported only when it is chosen, which keeps start-up quick.
    if level == "random":
        from nineTox.ai.random_player import RandomPlayer

        return RandomPlayer(seed)
    if level == "cadet":
        from nineTox.ai.cadet import Cadet

        return Cadet(seed, style)
    if level == "captain":
        from nineTox.ai.captain import Captain

        return Captain(seed, style)
    from nineTox.ai.admiral import Admiral

    return Admiral(seed, style, budget or BUDGET)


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
        raise _unknown(f"The admiral's budget is from 1 to {MAX_BUDGET} plans.")
    return level, temperament, int(budget)


def _unknown(message: str) -> GameError:
    return GameError("Unknown AI", message)
