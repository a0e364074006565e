"""A server with the bad habits that its options name."""

import argparse
import os
import signal
import socket
import ssl
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("port", type=int)
parser.add_argument("--host", default="127.0.0.1")
parser.add_argument("--cold", type=int, default=0, help="answers of 503 before the first 200")
parser.add_argument("--certificate")
for habit in ("talkative", "deaf", "daemon", "nameless", "needs-input"):
    parser.add_argument(f"--{habit}", action="store_true")
given = parser.parse_args()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/die":
            print("out of memory", flush=True)
            os._exit(9)
        print("x" * 300_000 * given.talkative)
        given.cold -= 1
        self.send_response(404 if self.path == "/missing" else 503 if given.cold >= 0 else 200)
        self.end_headers()


def stop(number, frame):
    with open("stopped", "a") as file:
        print(given.port, file=file)
    os._exit(0)


if given.daemon:
    if os.fork():
        os._exit(0)
    os.setsid()
    if os.fork():
        os._exit(0)
if given.nameless:
    os.execve(sys.executable, [sys.executable, __file__, str(given.port), "--daemon"], {})
if given.needs_input:
    threading.Thread(target=lambda: (sys.stdin.read(), os._exit(0))).start()
signal.signal(signal.SIGTERM, signal.SIG_IGN if given.deaf else stop)
print("x" * 300_000 * given.talkative)
Path(f"{given.port}.pid").write_text(str(os.getpid()))
ThreadingHTTPServer.address_family = socket.AF_INET6 if ":" in given.host else socket.AF_INET
server = ThreadingHTTPServer((given.host, given.port), Handler)
if given.certificate:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(given.certificate)
    server.socket = context.wrap_socket(server.socket, server_side=True)
server.serve_forever()
