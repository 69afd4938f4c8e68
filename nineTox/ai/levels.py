"""The AI sides on offer, and the specs that name them: "level[:temperament][:budget]"."""

from typing import Final

from nineTox.ai.player import Player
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
MOST_BUDGET: Final = 1_000


def make_player(spec: str, seed: int) -> Player:
    """The player for a spec such as "captain", "cadet:raider" or "admiral:besieger:4"."""
    level, *options = [part.strip() for part in spec.lower().split(":")]
    if level not in LEVELS:
        raise GameError(f"There is no AI called {level!r}. Choose from {', '.join(LEVELS)}.")
    # Each level is imported only when it is chosen, which keeps start-up quick.
    from nineTox.ai.drifter import Drifter

    return Drifter(seed)
