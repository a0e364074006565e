"""Gmail, Sheets and Google's token service on loopback. The live ones were not tried."""

import base64
import json
import re
import threading
from contextlib import contextmanager
from email import message_from_bytes
from email.utils import parsedate_to_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from discovery import Api

GMAIL, SHEETS = (f"https://www.googleapis.com/auth/{one}" for one in ("gmail.readonly", "spreadsheets"))
APIS = (Api("gmail", "v1"), Api("sheets", "v4"))
PAGE = 3


class Answer(Exception):
    def __init__(self, code, message):
        self.reply = code, {"error": {"code": code, "message": message}}


class Google:
    def __init__(self):
        self.url, self.address, self.messages = "", "anna@zuraw.example", []
        self.sheets = {}  # by title: its properties and its cells
        self.tokens, self.is_revoked = {}, False
        self.calls, self.faults = [], []
        self.before, self.after = {}, {}  # by a call's number: a status to answer, or "expire"

    def token_file(self, path, *scopes, **more):
        self.tokens["first"] = scopes
        saved = {"token": "first", "refresh_token": " ".join(scopes), "token_uri": f"{self.url}/token"}
        path.write_text(json.dumps(saved | {"client_id": "a", "client_secret": "b", "scopes": scopes} | more))
        return path.name

    def grant(self, form):
        self.calls.append(("token", form))
        if self.is_revoked:
            return 400, {"error": "invalid_grant", "error_description": "Token has been expired or revoked."}
        scopes, token = (
            form.get("refresh_token") or bytes.fromhex(form["code"]).decode(),
            f"token-{len(self.calls)}",
        )
        self.tokens[token] = scopes.split()
        reply = {"access_token": token, "refresh_token": scopes, "scope": scopes, "token_type": "Bearer"}
        return 200, reply | {"expires_in": 3600}

    def serve(self, verb, target, token, data):
        url = urlsplit(target)
        if url.path == "/token":
            return self.grant(dict(parse_qsl(data.decode())))
        ((api, method, given),) = [(api, *found) for api in APIS if (found := api.method(verb, url.path))]
        given, body = given | dict(parse_qsl(url.query)), json.loads(data) if data else None
        api.check_request(method, given, body)
        self.calls.append((method["id"], given))
        number = len(self.calls)
        if self.before.get(number) == "expire":
            self.tokens.clear()
        if token not in self.tokens:
            raise Answer(401, "Request had invalid authentication credentials.")
        if number in self.before:
            raise Answer(self.before[number], "Quota exceeded.")
        if not set(self.tokens[token]) & set(method["scopes"]):
            raise Answer(403, "Request had insufficient authentication scopes.")
        reply = getattr(self, "_".join(method["id"].split(".")[-2:]))(given, body)
        api.check(method["response"], reply)
        if number in self.after:
            raise Answer(self.after[number], "The service is currently unavailable.")
        return 200, reply

    def users_getProfile(self, given, body):
        return {"emailAddress": self.address, "messagesTotal": len(self.messages)}

    def messages_list(self, given, body):
        after, before = map(int, re.match(r"after:(\d+) before:(\d+) -in:drafts", given["q"]).groups())
        times = (parsedate_to_datetime(message_from_bytes(one)["date"]).timestamp() for one in self.messages)
        found = [{"id": f"{at:x}", "threadId": "1"} for at, time in enumerate(times) if after < time < before]
        start = int(given.get("pageToken", 0))
        more = {"nextPageToken": str(start + PAGE)} if found[start + PAGE :] else {}
        return (
            {"resultSizeEstimate": len(found)}
            | more
            | ({"messages": found[::-1][start:][:PAGE]} if found else {})
        )

    def messages_get(self, given, body):
        assert given["format"] == "raw"
        raw = base64.urlsafe_b64encode(self.messages[int(given["id"], 16)])
        return {"id": given["id"], "raw": raw.decode().rstrip("=")}

    def spreadsheets_get(self, given, body):
        if given["spreadsheetId"] != "ours":
            raise Answer(404, "Requested entity was not found.")
        others = [{"properties": {"sheetId": 0, "title": "Sheet1"}}]
        return {"sheets": others + [{"properties": one["properties"]} for one in self.sheets.values()]}

    def table(self, title):
        cells = self.sheets[title]["cells"]
        rows = range(max((row + 1 for row, _ in cells), default=0))
        return [
            [cells.get((row, at), {}) for at in range(max([0, *(c + 1 for r, c in cells if r == row)]))]
            for row in rows
        ]

    def values_get(self, given, body):
        assert given["valueRenderOption"] == "UNFORMATTED_VALUE"
        title = re.fullmatch(r"'((?:[^']|'')*)'", given["range"])[1].replace("''", "'")
        values = [[next(iter(cell.values()), "") for cell in row] for row in self.table(title)]
        return {"range": given["range"], "majorDimension": "ROWS"} | ({"values": values} if values else {})

    def spreadsheets_batchUpdate(self, given, body):
        replies = [getattr(self, kind)(one) for request in body["requests"] for kind, one in request.items()]
        return {"spreadsheetId": given["spreadsheetId"], "replies": replies}

    def _sheet(self, place):
        return next(one for one in self.sheets.values() if one["properties"]["sheetId"] == place["sheetId"])

    def addSheet(self, request):
        grid = {"rowCount": 3, "columnCount": 5}
        properties = request["properties"] | {"sheetId": len(self.sheets) + 7, "gridProperties": grid}
        self.sheets[properties["title"]] = {"properties": properties, "cells": {}}
        return {"addSheet": {"properties": properties}}

    def updateSheetProperties(self, request):
        self._sheet(request["properties"])["properties"]["gridProperties"] = request["properties"][
            "gridProperties"
        ]
        return {}

    def updateCells(self, request):
        start, sheet = request["start"], self._sheet(request["start"])
        grid = sheet["properties"]["gridProperties"]
        for row, cells in enumerate(request["rows"], start["rowIndex"]):
            for column, cell in enumerate(cells["values"], start["columnIndex"]):
                if row >= grid["rowCount"] or column >= grid["columnCount"]:
                    raise Answer(400, "Range exceeds grid limits.")
                sheet["cells"][row, column] = cell.get("userEnteredValue", {})
        return {}


@contextmanager
def running_google():
    google = Google()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            data = self.rfile.read(int(self.headers.get("content-length", 0)))
            token = self.headers.get("authorization", "").removeprefix("Bearer ")
            try:
                status, reply = google.serve(self.command, self.path, token, data)
            except Answer as answer:
                status, reply = answer.reply
            except Exception as error:
                google.faults.append(f"{self.command} {self.path}: {error!r}")
                status, reply = Answer(400, "It does not fit the discovery document.").reply
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        do_GET = do_POST = do_PUT = do_DELETE = do_PATCH = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        google.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield google
        finally:
            server.shutdown()
