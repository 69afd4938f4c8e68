"""The process that `ai_client` starts: requests come in on standard input, and orders go out."""

import os
import pickle
import signal
import sys
from collections.abc import Hashable
from queue import SimpleQueue
from threading import Thread

from nineTox.ai import LEVELS, Player
from nineTox.play.advice import Advice, advise, outline
from nineTox.play.ai_client import AiRequest, Request
from nineTox.play.players import ai_player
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
        player, answers = cached or (ai_player(request.spec, request.seed), [])
        answers += map(player.choose, request.views[len(answers) :])
        self._players[side] = player, answers
        return answers[len(request.views) - 1]


def _read_requests(requests: SimpleQueue[Request]) -> None:
    """Queue the requests from standard input, and exit the process when that closes.

    The pipe closes however the game dies, so this process ends too, even while an AI is deciding.
    """
    try:
        while True:
            unpickler = pickle.Unpickler(sys.stdin.buffer)
            while (request := unpickler.load()) is not None:
                requests.put(request)
    finally:
        os._exit(0)


def _serve() -> None:
    """Answer each request with an order or advice, or with an error message if the AI raises."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # where cores are few, the screen comes first
    out, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not garble an order
    # On Windows, importing an extension can deadlock while another thread waits on stdin.
    for level in LEVELS:
        ai_player(level, 0)
    requests: SimpleQueue[Request] = SimpleQueue()
    Thread(target=_read_requests, args=(requests,), daemon=True).start()
    ai_cache = AiCache()
    while True:
        answer: Order | Advice | str
        try:
            request = requests.get()
            if isinstance(request, AiRequest):
                answer = ai_cache.answer(request)
            else:
                answer = (outline if request.whole_turn else advise)(request.view)
        except Exception as error:  # a bug in an AI must not end the war
            answer = repr(error)
        pickle.dump(answer, out)
        out.flush()


if __name__ == "__main__":
    _serve()
