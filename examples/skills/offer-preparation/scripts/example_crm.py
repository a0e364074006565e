#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = []
# ///
"""Stands in for a CRM, on this computer only. Its products and prices are invented."""

import argparse
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

SCRIPTS = Path(__file__).parent
PRODUCTS = SCRIPTS.parent / "assets/example-products.json"


def server(port: int, products: Path, fault: str | None) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            words = parse_qs(url.query).get("q", [""])[0].casefold().split()
            found = [
                one
                for one in json.loads(products.read_bytes())
                # So that "chairs" finds a chair.
                if all(word.removesuffix("s") in f"{one['code']} {one['name']}".casefold() for word in words)
            ]
            if fault != "silence":
                self.send_response(503 if fault == "outage" else 200 if url.path == "/products" else 404)
                self.end_headers()
                self.wfile.write(
                    b"<h1>Sign in</h1>" if fault == "page" else json.dumps({"products": found}).encode()
                )

        def log_message(self, format: str, *args: object) -> None:
            pass

    return ThreadingHTTPServer(("127.0.0.1", port), Handler)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="example: example_crm.py --run prices.py CHR-1=4"
    )
    parser.add_argument("--port", type=int, default=0, help="by default a free one")
    parser.add_argument("--products", type=Path, default=PRODUCTS, metavar="FILE", help="another price list")
    parser.add_argument("--fault", choices=("outage", "silence", "page"), help="fail in this way")
    parser.add_argument(
        "--run", nargs=argparse.REMAINDER, help="serve only while this script of the skill runs"
    )
    options = parser.parse_args()
    try:
        crm = server(options.port, options.products, options.fault)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on port {options.port}: {error}")
    address = f"http://127.0.0.1:{crm.server_port}"
    if not options.run:
        print(f"CRM_URL={address}", flush=True)
        with suppress(KeyboardInterrupt):
            crm.serve_forever()
        return 0
    threading.Thread(target=crm.serve_forever, daemon=True).start()
    command = [sys.executable, str(SCRIPTS / Path(options.run[0]).name), *options.run[1:]]
    return subprocess.run(command, env=os.environ | {"CRM_URL": address, "no_proxy": "127.0.0.1"}).returncode


if __name__ == "__main__":
    sys.exit(main())
