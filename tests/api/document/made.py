"""Small documents, and a web server on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from truegreen.api.document.loading import load_document

OK = {"responses": {"200": {"description": "Fine"}}}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def answering(schema, status="200", kind="application/json"):
    return {"responses": {status: {"description": "Fine", "content": {kind: {"schema": schema}}}}}


def described(paths=None, schemas=None, version="3.0.3", **more):
    paths = {"/things": {"get": OK}} if paths is None else paths
    info = {"title": "Things", "version": "1"}
    if version == "2.0":
        return {"swagger": version, "info": info, "paths": paths, "definitions": schemas or {}, **more}
    components = {"schemas": schemas or {}, **more.pop("components", {})}
    return {"openapi": version, "info": info, "paths": paths, "components": components, **more}


def saved(folder, content, name="openapi.json"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return str(path)


def loaded(folder, *parts, **more):
    return load_document(saved(folder, described(*parts, **more)))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers))
        page = self.server.pages.get(self.path.partition("?")[0], (404, {}, ""))
        page = page(self) if callable(page) else page
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        body = (
            body
            if isinstance(body, bytes)
            else (body if isinstance(body, str) else json.dumps(body)).encode()
        )
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def site(pages):
    """A page is a body, or (status, headers, body), or a function of the request that gives one."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.pages, server.seen, server.host = pages, [], f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
