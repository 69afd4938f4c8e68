"""Asks for AI sides' orders from a worker process, since a busy thread would slow every key.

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
from typing import IO, Any, Final, cast

from nineTox.errors import GameError
from nineTox.rules.model.terms import Record
from nineTox.rules.model.view import View

_MAX_PROCESSES: Final = 3  # that are tried for one decision


class AiRequest(Record, frozen=True):
    """All that an AI side is given to decide with."""

    turn: Hashable  # tells this turn of this table from any other
    spec: str
    seed: int
    views: tuple[View, ...]  # the side's view at each of its decisions in the turn, this one last


class AdviceRequest(Record, frozen=True):
    """Asks what the admiral would do, given a view."""

    turn: Hashable
    view: View
    whole_turn: bool  # in outline, for a review
    spec: str = "adviser"


Request = AiRequest | AdviceRequest


class AiClient:
    """Sends requests to the worker process one at a time, starting it when it is needed."""

    def __init__(self) -> None:
        self._worker: _WorkerProcess | None = None
        self._lock = Lock()

    def ask(self, request: Request) -> Future[Any]:
        """Request an `Order`, or an `Advice`, without blocking.

        If the AI or its process fails, the future raises `GameError`.
        """
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()
        Thread(target=self._wait_for, args=(request, future), daemon=True).start()
        return future

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def _exchange(self, request: Request) -> object:
        """Ask the worker. If its process is lost, a new one takes up the turn from the request."""
        for _ in range(_MAX_PROCESSES):
            worker = None
            try:
                worker = self._worker = self._worker or _WorkerProcess()
                return worker.exchange(request)
            except Exception:  # whatever it is, the future must not be left waiting
                if worker is not self._worker:
                    break  # it was closed on purpose
                self.close()
        return "its process keeps stopping"

    def _wait_for(self, request: Request, future: Future[Any]) -> None:
        with self._lock:
            answer = self._exchange(request)
        if isinstance(answer, str):
            error = GameError("The AI failed", f"The {request.spec} failed: {answer}.")
            future.set_exception(error)
        else:
            future.set_result(answer)


class _WorkerProcess:
    """The `ai_worker` subprocess, and the pipes to it."""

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

    def exchange(self, request: Request) -> object:
        """Send a request and wait for the reply, which is a string if it is an error message."""
        # A pickler sends each object once, and views share nearly all of theirs. So that it does
        # not keep them all in memory, both ends start afresh with each turn.
        if request.turn != self._turn:
            self._pickler.dump(None)
            self._turn, self._pickler = request.turn, pickle.Pickler(self._out)
        self._pickler.dump(request)
        self._out.flush()
        return pickle.load(self._in)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self._out, self._in):
            with suppress(OSError):
                pipe.close()


@cache
def ai_client() -> AiClient:
    """The one shared `AiClient`, which is closed when the program exits."""
    client = AiClient()
    atexit.register(client.close)
    return client
