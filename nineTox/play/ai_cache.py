"""AI players that can be rebuilt at any moment from what they have seen in the turn."""

from collections.abc import Hashable

from nineTox.ai import Player, make_player
from nineTox.play.ai_client import AiRequest
from nineTox.rules.model.orders import Order
from nineTox.rules.model.terms import Side


class AiCache:
    """The players of one turn. A player's memory may last no longer, so a load loses none of it."""

    def __init__(self) -> None:
        self._turn: Hashable = None
        self._players: dict[Side, tuple[Player, list[Order]]] = {}

    def answer(self, asked: AiRequest) -> Order:
        """Asking again gives the same order, and does not disturb the player."""
        if asked.turn != self._turn:
            self._turn, self._players = asked.turn, {}
        side = asked.views[-1].me
        # A player that fails is left out, and so is rebuilt when next asked.
        known = self._players.pop(side, None)
        player, answers = known or (make_player(asked.spec, asked.seed), [])
        answers += map(player.choose, asked.views[len(answers) :])
        self._players[side] = player, answers
        return answers[len(asked.views) - 1]
