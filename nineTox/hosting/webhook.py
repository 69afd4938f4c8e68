"""Posting to a Discord channel's webhook, from a thread of its own and within Discord's limits.

A webhook's address is all that anybody needs to post there, so no message or log quotes it.
"""

import json
import logging
import re
from collections import deque
from email.message import Message
from http import HTTPStatus
from http.client import HTTPException
from threading import Condition, Thread
from time import monotonic
from typing import Final
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from nineTox import version
from nineTox.errors import GameError

_ADDRESS: Final = re.compile(
    r"(?:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com"
    r"|http://(?:127\.0\.0\.1|localhost|\[::1\]):[0-9]{1,5})"  # for a relay, or a test
    r"/api(?:/v[0-9]+)?/webhooks/[0-9]+/[\w-]+(?:\?thread_id=[0-9]+)?",
    re.ASCII | re.IGNORECASE,
)
MAX_WAITING: Final = 20  # posts, beyond which the oldest is dropped
_TIMEOUT: Final = 10  # seconds, for an answer
_RETRY_SECONDS: Final = (2, 10, 60)  # after no answer, or an error of Discord's own
_LONGEST_PAUSE: Final = 3_600  # seconds, whatever is asked for
_SUPPRESS_EMBEDS: Final = 4
_GONE: Final = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


def checked_address(typed: str) -> str:
    """A webhook's address as it was pasted. Raises `GameError` if it is none."""
    if not _ADDRESS.fullmatch(address := typed.strip()):
        raise GameError(
            "Not a webhook",
            "A webhook's address begins with https://discord.com/api/webhooks/. "
            "Copy it from the channel's settings, under Integrations.",
        )
    return address


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Webhook:
    """Sends posts in order. No method waits for the network, but for `close`."""

    def __init__(self, address: str, retry_seconds: tuple[float, ...] = _RETRY_SECONDS) -> None:
        address = checked_address(address)
        self._url = f"{address}{'&' if '?' in address else '?'}wait=true"
        proxies = ProxyHandler(None if address.lower().startswith("https") else {})
        self._opener = build_opener(proxies, _NoRedirects)
        self._retry_seconds = retry_seconds
        self.trouble = ""  # why the last post failed, in words for the host
        self._posts: deque[str] = deque(maxlen=MAX_WAITING)
        self._call: str | None = None
        self._not_before = 0.0  # by `time.monotonic`
        self._is_closing = self._has_stopped = False
        self._changed = Condition()
        self._thread = Thread(target=self._run, name="webhook", daemon=True)
        self._thread.start()

    def post(self, content: str) -> None:
        with self._changed:
            self._posts.append(content)
            self._changed.notify()

    def call(self, content: str | None) -> None:
        """Post something after all the rest, in place of any earlier call that has yet to go."""
        with self._changed:
            self._call = content
            self._changed.notify()

    def close(self, seconds: float = 0) -> None:
        """Stop, after giving what waits so long to be sent."""
        with self._changed:
            self._is_closing = True
            self._changed.notify()
        self._thread.join(seconds)
        with self._changed:
            self._has_stopped = True
            self._changed.notify()

    def _run(self) -> None:
        while self._pause() and (content := self._next()):
            self._deliver(content)

    def _pause(self) -> bool:
        """Wait until Discord will take another request. Returns whether to go on."""
        with self._changed:
            left = self._not_before - monotonic()
            return not self._changed.wait_for(lambda: self._has_stopped, max(0, left))

    def _next(self) -> str | None:
        with self._changed:
            self._changed.wait_for(lambda: self._posts or self._call or self._is_closing)
            if self._posts:
                return self._posts.popleft()
            call, self._call = self._call, None
            return call

    def _deliver(self, content: str) -> None:
        retries = list(self._retry_seconds)
        while self._pause():
            status = self._send(content)
            if status == HTTPStatus.TOO_MANY_REQUESTS:
                continue
            if status and HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
                self.trouble = ""
            elif status in _GONE:  # Discord restricts those who go on trying
                self._has_stopped = True
                self._report("Discord no longer takes this webhook, so nothing more is posted.")
            elif status and status < HTTPStatus.INTERNAL_SERVER_ERROR:
                self._report(f"Discord refused a post, with error {status}.")
            elif retries:
                self._not_before = max(self._not_before, monotonic() + retries.pop(0))
                continue
            else:
                self._report("Discord could not be reached, and a post was lost.")
            return

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            logging.getLogger(__name__).warning(trouble)
        self.trouble = trouble

    def _send(self, content: str) -> int | None:
        """Make one request, note any pause that is asked for, and return any status."""
        body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        agent = f"DiscordBot (nineTox, {version()})"
        headers = {"Content-Type": "application/json", "User-Agent": agent}
        request = Request(self._url, json.dumps(body).encode(), headers)
        try:
            answer = self._opener.open(request, timeout=_TIMEOUT)
        except HTTPError as error:
            answer = error
        except (OSError, HTTPException, ValueError, OverflowError):  # which may quote the address
            return None
        with answer:
            self._not_before = monotonic() + _pause_asked(answer.status, answer.headers)
            return int(answer.status)


def _pause_asked(status: int, headers: Message) -> float:
    """The seconds that an answer asks to be left alone for."""
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        asked = headers.get("Retry-After", "")
    elif headers.get("X-RateLimit-Remaining") == "0":
        asked = headers.get("X-RateLimit-Reset-After", "")
    else:
        return 0
    seconds = float(asked) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked) else 0
    return min(seconds or _RETRY_SECONDS[0], _LONGEST_PAUSE)
