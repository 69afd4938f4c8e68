"""A Discord webhook on loopback, which keeps to the limits that Discord documents."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from time import monotonic

TOKEN = "a-secret_T0KEN"


class Discord(ThreadingHTTPServer):
    """Takes `limit` requests in each `window` of seconds. `script` has statuses to answer first."""

    def __init__(self, limit=5, window=0.1):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{TOKEN}"
        self.limit, self.window, self.script = limit, window, []
        self.posts, self.statuses = [], []
        self.answering = Event()
        self.answering.set()
        self._used, self._reset = 0, 0.0
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def contents(self):
        return [post["content"] for post in self.posts]

    def close(self):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def answer(self, path, post):
        now = monotonic()
        if now >= self._reset:
            self._used, self._reset = 0, now + self.window
        self._used += 1
        status = self.script.pop(0) if self.script else 200
        if path != f"/api/webhooks/1/{TOKEN}?wait=true":
            status = 404
        elif self._used > self.limit:
            status = 429
        elif not 0 < len(post["content"].encode("utf-16-le")) // 2 <= 2_000:
            status = 400
        left = f"{self._reset - now + 0.001:.3f}"
        headers = {
            "X-RateLimit-Limit": self.limit,
            "X-RateLimit-Remaining": max(0, self.limit - self._used),
            "X-RateLimit-Reset-After": left,
        }
        if status == 429:
            self._used, headers["Retry-After"] = self.limit, left
        elif status == 302:
            headers["Location"] = "/elsewhere"
        self.posts += [post] * (status == 200)
        self.statuses.append(status)
        return status, headers


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        post = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.answering.wait()
        status, headers = self.server.answer(self.path, post)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
