"""Serves `pages/`, with the slow, endless and private answers that those pages ask for."""

import base64
import hashlib
import itertools
import ssl
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

PAGES = Path(__file__).with_name("pages")
SESSION = "5e55ion-of-ada-0123456789"
_SOCKET_SALT = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # RFC 6455


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        given = dict(parse_qsl(url.query))
        with suppress(OSError):
            self.server.closing.wait(float(given.get("after", 0)))
            if url.path == "/html":
                self._begin(int(given.get("status", 200)), given.get("type", "text/html; charset=utf-8"))
                self.wfile.write(given.get("body", "").encode())
            elif url.path == "/events":
                self._begin(200, "text/event-stream")
                self._stream(lambda text: f"data: {text}\n\n".encode())
            elif url.path == "/socket":
                self._upgrade()
                self._stream(lambda text: bytes([0x81, len(text)]) + text.encode())
            elif url.path == "/account.html" and SESSION not in self.headers.get("Cookie", ""):
                self._begin(302, "text/html", Location="/html?body=<input type=password>")
            else:
                super().do_GET()

    def _begin(self, status, kind, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _upgrade(self):
        accept = hashlib.sha1((self.headers["Sec-WebSocket-Key"] + _SOCKET_SALT).encode()).digest()
        self.protocol_version = "HTTP/1.1"
        headers = {"Upgrade": "websocket", "Connection": "Upgrade"}
        self._begin(101, "", **headers, **{"Sec-WebSocket-Accept": base64.b64encode(accept).decode()})

    def _stream(self, frame):
        self.server.closing.wait(0.7)
        for number in itertools.count():
            if self.server.closing.wait(0.15):
                return
            self.wfile.write(frame(f"message {number}"))

    def log_message(self, *_):
        pass


@contextmanager
def serving(certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=PAGES)) as server:
        server.closing = threading.Event()
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}"
        server.closing.set()
        server.shutdown()
