"""A server on loopback that passes each request to one API, and notes it with its answer."""

import re
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any
from urllib.parse import unquote

import httpx

from truegreen.api.coverage.traffic.model import (
    Credentials,
    Exchange,
    Role,
    Traffic,
    may_be_json,
    secrets_in_body,
)
from truegreen.api.document.model import READING
from truegreen.core import addresses, limits
from truegreen.core.text import decode, first_line

WRITES = "API_ALLOW_WRITES"
_NAME_HEADER = "x-test-name"
_OF_ONE_HOP = {
    "connection",
    "keep-alive",
    "proxy-connection",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
}
_NOT_PASSED_ON = {*_OF_ONE_HOP, "host", "content-length", "expect", _NAME_HEADER}
_LARGEST_LOG_IN = 32_768
_TIMEOUT = httpx.Timeout(None, connect=30).as_dict()  # how long an answer may take is for the suite to say


class Proxy(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(
        self,
        target: str,
        may_write: bool,
        credentials: Credentials,
        current_test: Callable[[], tuple[str, Role]],
    ) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"{addresses.origin(target)[0]}://{addresses.host_of(target)}"
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.may_write, self.credentials, self.current_test = may_write, credentials, current_test
        self.traffic, self.lock = Traffic(), threading.Lock()
        self.refused, self.failure = 0, ""
        # A client would keep cookies, and so lend one test the login of another.
        self.transport = httpx.HTTPTransport(limits=httpx.Limits(max_connections=None))

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's looks the host's name up, which can take many seconds

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A test may hang up at any moment."""

    @contextmanager
    def serving(self) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        with self, self.transport:
            try:
                yield
            finally:
                self.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: Proxy
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __getattr__(self, name: str) -> Callable[[], None]:
        if not name.startswith("do_"):
            raise AttributeError(name)
        return self._pass_on

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: an address may hold a token."""

    def _pass_on(self) -> None:
        proxy, (test, role) = self.server, self.server.current_test()
        # The parser makes one slash of two at the start, and a test may mean them.
        target, content = self.requestline.split()[1], self._content()
        if not target.startswith("/"):
            return self._refuse(400, f"truegreen passes requests on only to {proxy.origin}.")
        if self.command not in READING and not proxy.may_write:
            proxy.refused += 1
            return self._refuse(403, f"truegreen lets nothing be written to {proxy.origin} without {WRITES}.")
        extensions = {"target": target.encode("latin-1"), "timeout": _TIMEOUT}
        request = httpx.Request(
            self.command, proxy.origin, headers=self._headers(), content=content, extensions=extensions
        )
        try:
            response = proxy.transport.handle_request(request)
        except httpx.HTTPError as error:
            proxy.failure = first_line(str(error)) or type(error).__name__
            proxy.traffic.left_out["without an answer"] += 1
            return self._refuse(502, f"truegreen got no answer from {proxy.origin}: {proxy.failure}")
        with proxy.lock:
            exchange = Exchange(
                self.command,
                proxy.origin + target,
                response.status_code,
                response.headers.get("content-type", ""),
                None,
                proxy.credentials.are_in(target, self.headers.items(), proxy.traffic.secrets),
                f"request {len(proxy.traffic.exchanges) + 1} of the command",
                unquote(self.headers.get(_NAME_HEADER, "")) or test,
                role,
                "suite",
            )
            proxy.traffic.add(exchange)
            proxy.traffic.secrets.update(secrets_in_body(decode(content[:_LARGEST_LOG_IN])))
        with closing(response):
            return self._answer(response, exchange)

    def _content(self) -> bytes:
        if "chunked" not in self.headers.get("transfer-encoding", "").lower():
            return self.rfile.read(max(int(self.headers.get("content-length") or 0), 0))
        chunks = []
        while (size := int(self.rfile.readline().partition(b";")[0], 16)) > 0:
            chunks.append(self.rfile.read(size + 2)[:-2])
        while self.rfile.readline().strip():
            pass
        return b"".join(chunks)

    def _headers(self) -> list[tuple[bytes, bytes]]:
        passed = []
        for name, value in self.headers.items():
            if name.lower() == "accept-encoding":
                value = "gzip" if "gzip" in value else "identity"  # what we can read
            elif name.lower() in ("origin", "referer"):
                value = value.replace(self.server.url, self.server.origin)
            if name.lower() not in _NOT_PASSED_ON:
                passed.append((name.encode("latin-1"), value.encode("latin-1")))
        return passed

    def _answer(self, response: httpx.Response, exchange: Exchange) -> None:
        length = (
            response.headers.get("content-length") if "transfer-encoding" not in response.headers else None
        )
        is_empty = self.command == "HEAD" or response.status_code in (204, 304) or length == "0"
        is_chunked = not is_empty and length is None and self.request_version != "HTTP/1.0"
        self.close_connection |= not is_empty and length is None and not is_chunked
        exchange.body = "" if is_empty else None
        self.send_response_only(response.status_code, response.reason_phrase)
        for name, value in ((a.decode("latin-1"), b.decode("latin-1")) for a, b in response.headers.raw):
            if name.lower() not in _OF_ONE_HOP:
                self.send_header(name, self._for_the_suite(name.lower(), value))
        if is_chunked:
            self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        kept, size = bytearray(), 0
        # The body is noted before its end is sent, since the command may finish as soon as it has that.
        for chunk in response.iter_raw():
            size += len(chunk)
            kept += chunk if size <= limits.API_BODY_BYTES and may_be_json(exchange.content_type) else b""
            if str(size) == length and size == len(kept):
                exchange.body = _text(kept, response)
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk) if is_chunked and chunk else chunk)
        if length is None and size == len(kept):
            exchange.body = _text(kept, response)
        if is_chunked:
            self.wfile.write(b"0\r\n\r\n")

    def _for_the_suite(self, name: str, value: str) -> str:
        """Redirects, pages and cookies must lead back through us."""
        if name == "set-cookie":
            return re.sub(r"(?i);\s*(?:domain=[^;]*|secure\s*(?=;|$))", "", value)
        return re.sub(rf"{re.escape(self.server.origin)}(?![\w.:-])", self.server.url, value)

    def _refuse(self, status: int, reason: str) -> None:
        body = reason.encode(errors="replace")
        self.send_response_only(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)


def _text(data: bytearray, response: httpx.Response) -> str | None:
    encoding = response.headers.get("content-encoding", "identity").lower()
    if encoding == "identity":
        return decode(bytes(data))
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        unpacked = unpacker.decompress(data, limits.API_BODY_BYTES)
    except zlib.error:
        return None
    return decode(unpacked) if unpacker.eof else None
