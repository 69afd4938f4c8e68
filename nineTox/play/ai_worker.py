"""The other end of `thinking`: consultations come in on standard input, and orders go out."""

import os
import pickle
import signal
import sys
from queue import SimpleQueue
from threading import Thread

from nineTox.play.ai_cache import AiCache
from nineTox.play.ai_client import AiRequest
from nineTox.rules.model.orders import Order


def _listen(waiting: SimpleQueue[AiRequest]) -> None:
    """However the game dies, its pipe closes. Then this process ends too, even in mid-thought."""
    try:
        while True:
            unpickler = pickle.Unpickler(sys.stdin.buffer)
            while (asked := unpickler.load()) is not None:
                waiting.put(asked)
    finally:
        os._exit(0)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # where cores are few, the screen comes first
    out, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not garble an order
    waiting: SimpleQueue[AiRequest] = SimpleQueue()
    Thread(target=_listen, args=(waiting,), daemon=True).start()
    ai_cache = AiCache()
    while True:
        answer: Order | str
        try:
            answer = ai_cache.answer(waiting.get())
        except Exception as error:  # a bug in an AI must not cost the war
            answer = repr(error)
        pickle.dump(answer, out)
        out.flush()


if __name__ == "__main__":
    _serve()
