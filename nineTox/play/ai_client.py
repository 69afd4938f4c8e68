"""AI sides think in a process of their own, since a busy thread would slow every key.

It is a plain subprocess, which unlike a `multiprocessing` one can be started from inside a running
Textual app. So it costs the first frame nothing, and is started afresh if it is ever lost.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Hashable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from threading import Lock, Thread
from typing import IO, cast

from nineTox.errors import GameError
from nineTox.rules.model.orders import Order
from nineTox.rules.model.terms import Record
from nineTox.rules.model.view import View


class AiRequest(Record, frozen=True):
    """All that an AI side is given to decide with."""

    turn: Hashable  # tells this turn of this table from any other
    spec: str
    seed: int
    views: tuple[View, ...]  # at each of its decisions in the turn, this one last


class AiClient:
    def __init__(self) -> None:
        self._line: _WorkerProcess | None = None
        self._one_at_a_time = Lock()

    def ask(self, asked: AiRequest) -> Future[Order]:
        """If the AI or its process fails, the future raises `GameError`."""
        future: Future[Order] = Future()
        future.set_running_or_notify_cancel()
        Thread(target=self._wait_for, args=(asked, future), daemon=True).start()
        return future

    def close(self) -> None:
        line, self._line = self._line, None
        if line:
            line.close()

    def _wait_for(self, asked: AiRequest, future: Future[Order]) -> None:
        with self._one_at_a_time:
            try:
                line = self._line
                if line is None or line.process.poll() is not None:
                    self.close()
                    line = self._line = _WorkerProcess()
                answer = line.exchange(asked)
            except Exception as error:  # whatever it is, the future must not be left waiting
                self.close()
                answer = f"its process has stopped ({error!r})"
        if isinstance(answer, str):
            future.set_exception(GameError("The AI failed", f"The {asked.spec} failed: {answer}."))
        else:
            future.set_result(answer)


class _WorkerProcess:
    """The process, and the pipes to it."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "nineTox.play.ai_worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._out = cast(IO[bytes], self.process.stdin)
        self._in = cast(IO[bytes], self.process.stdout)
        self._turn: Hashable = None
        self._pickler = pickle.Pickler(self._out)

    def exchange(self, asked: AiRequest) -> Order | str:
        # A pickler sends each object once, and views share nearly all of theirs. So that it does
        # not hoard them, both ends start afresh with each turn.
        if asked.turn != self._turn:
            self._pickler.dump(None)
            self._turn, self._pickler = asked.turn, pickle.Pickler(self._out)
        self._pickler.dump(asked)
        self._out.flush()
        answer: Order | str = pickle.load(self._in)
        return answer

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self._out, self._in):
            with suppress(OSError):
                pipe.close()


@cache
def ai_client() -> AiClient:
    """The game's one thinker."""
    made = AiClient()
    atexit.register(made.close)
    return made
