"""The process that `ai_client` starts: requests come in on standard input, and orders go out."""

import os
import pickle
import signal
import sys
from queue import SimpleQueue
from threading import Thread

from nineTox.ai import LEVELS, make_player
from nineTox.play.advice import Advice, advise, outline
from nineTox.play.ai_cache import AiCache
from nineTox.play.ai_client import AiRequest, Request
from nineTox.rules.model.orders import Order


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
        make_player(level, 0)
    requests: SimpleQueue[Request] = SimpleQueue()
    Thread(target=_read_requests, args=(requests,), daemon=True).start()
    ai_cache = AiCache()
    while True:
        answer: Order | Advice | str
        try:
            request = requests.get()
            answer = (
                ai_cache.answer(request)
                if isinstance(request, AiRequest)
                else (outline if request.whole_turn else advise)(request.view)
            )
        except Exception as error:  # a bug in an AI must not end the war
            answer = repr(error)
        pickle.dump(answer, out)
        out.flush()


if __name__ == "__main__":
    _serve()
