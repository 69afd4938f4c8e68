"""The AI worker's cache of players, each of which can be rebuilt from its views of the turn."""

from collections.abc import Hashable

from nineTox.ai import Player, make_player
from nineTox.play.ai_client import AiRequest
from nineTox.rules.model.orders import Order
from nineTox.rules.model.terms import Side


class AiCache:
    """The AI players of the current turn, with the orders that each has given in it.

    A player's memory may last no longer than a turn, so loading a save loses none of it.
    """

    def __init__(self) -> None:
        self._turn: Hashable = None
        self._players: dict[Side, tuple[Player, list[Order]]] = {}

    def answer(self, request: AiRequest) -> Order:
        """The AI's order for the request's last view.

        The player is first given any earlier views that it has not seen. Asking again gives the
        same order, and does not disturb the player.
        """
        if request.turn != self._turn:
            self._turn, self._players = request.turn, {}
        side = request.views[-1].me
        # A player that fails is left out, and so is rebuilt when next asked.
        cached = self._players.pop(side, None)
        player, answers = cached or (make_player(request.spec, request.seed), [])
        answers += map(player.choose, request.views[len(answers) :])
        self._players[side] = player, answers
        return answers[len(request.views) - 1]
