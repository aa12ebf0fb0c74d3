"""Serves the page, its news and its orders over HTTP."""

import json
import re
import socketserver
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any

from backbox_host.common.errors import BackboxError, InputError
from backbox_host.diagnostics.console.access import new_token, refusal
from backbox_host.diagnostics.console.board_thread import BoardThread
from backbox_host.diagnostics.console.commands import ORDERS, read_order
from backbox_host.diagnostics.console.page import Page
from backbox_host.simulation.pictures.sound_files import read_audio

LARGEST_BODY = 1024


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # where it would let two servers share a port

    def __init__(self, host: str, port: int, page: Page, board_thread: BoardThread) -> None:
        self.name, self.token = host, new_token()
        self.offered = (page, board_thread)  # replace both at once, for another machine
        try:
            super().__init__((host, port), _Handler)
        except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
            raise InputError(f"Cannot listen on {host}:{port}: {error}. Give --listen another address.") from None
        self.address: str = self.socket.getsockname()[0]
        self.port: int = self.socket.getsockname()[1]

    @property
    def page(self) -> Page:
        return self.offered[0]

    @property
    def board_thread(self) -> BoardThread:
        return self.offered[1]

    def url(self, address: str) -> str:
        return f"http://{address}:{self.port}/?token={self.token}"

    @contextmanager
    def running(self) -> Iterator["Server"]:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield self
        finally:
            self.shutdown()
            self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a page may go at any moment
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 10

    def do_GET(self) -> None:
        if not self._admitted():
            return
        if self.path.partition("?")[0] == "/":
            self._answer(HTTPStatus.OK, self.server.page.html, "text/html")
        elif asked := re.fullmatch(r"/news\?after=([0-9]{1,15})", self.path):
            page, board_thread = self.server.offered
            news = board_thread.updates.after(int(asked[1])) | {"edition": page.edition}
            self._answer(HTTPStatus.OK, json.dumps(news), "application/json")
        elif asked := re.fullmatch("/sound/([0-9]{1,3})", self.path):
            self._give_sound(int(asked[1]))
        else:
            self._answer(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _give_sound(self, number: int) -> None:
        """By its place in the machine file, so that no request ever names a path."""
        files = self.server.board_thread.sound_files
        try:
            if number >= len(files) or not files[number]:
                raise BackboxError("it has no file")
            self._answer(HTTPStatus.OK, read_audio(files[number]), "application/octet-stream")
        except BackboxError as why:
            self._answer(HTTPStatus.NOT_FOUND, str(why))

    def do_POST(self) -> None:
        if not self._admitted():
            return
        length = self.headers.get("Content-Length", "")
        if self.path not in ORDERS:
            self._answer(HTTPStatus.NOT_FOUND, "There is no such order.")
        elif not re.fullmatch("[0-9]{1,15}", length):
            self._answer(HTTPStatus.LENGTH_REQUIRED, "Give a Content-Length.")
        elif int(length) > LARGEST_BODY:
            self._answer(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Send at most {LARGEST_BODY} bytes.")
        else:
            self._obey(self.rfile.read(int(length)))

    def _obey(self, body: bytes) -> None:
        try:
            answer = self.server.board_thread.order(read_order(self.path, body))
        except BackboxError as error:
            self._answer(HTTPStatus.BAD_REQUEST if isinstance(error, InputError) else HTTPStatus.CONFLICT, str(error))
        else:
            self._answer(HTTPStatus.OK, answer or "Done.")

    def _admitted(self) -> bool:
        server = self.server
        names = ("localhost", server.name, self.connection.getsockname()[0])
        reason = refusal(self.command, self.path, self.headers, server.token, names, server.port)
        if reason:
            self._answer(HTTPStatus.FORBIDDEN, reason)
        return not reason

    def _answer(self, status: HTTPStatus, content: str | bytes, kind: str = "text/plain") -> None:
        body = content.encode(errors="replace") if isinstance(content, str) else content
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if isinstance(content, str) else kind)
        self.send_header("Content-Length", str(len(body)))
        if status != HTTPStatus.OK:  # a body that was left unread must not be taken for the next request
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Content-Security-Policy", self.server.page.policy)
        self.send_header("X-Frame-Options", "DENY")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Referrer-Policy", "no-referrer")
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Logs nothing, since a request's first line can hold the token."""
