"""A scripted model on loopback, which speaks Anthropic's and OpenAI's APIs to a real agent client."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def say(text):
    """A step that ends the agent's turn."""
    return {"type": "text", "text": text}


def use(tool, **arguments):
    return {"type": "tool_use", "name": tool, "input": arguments}


class ModelServer(ThreadingHTTPServer):
    """Answers each request with the next step, and with an error once they run out.

    `requests` holds their bodies, and `keys` their API keys. As the client's proxy, it refuses other hosts
    and notes them in `refused`.
    """

    def __init__(self, steps):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.steps, self.requests, self.refused = list(steps), [], []
        self.keys = set()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def heard(self, number):
        """The text that is new to the model in that request: all that follows its own last message."""
        messages = self.requests[number]["messages"]
        last = max((at for at, one in enumerate(messages) if one["role"] == "assistant"), default=-1)
        return "\n".join(_text_of(one["content"]) for one in messages[last + 1 :])


def _text_of(content):
    if isinstance(content, str):
        return content
    return "\n".join(block.get("text") or _text_of(block.get("content", "")) for block in content)


def _events(step, number, model):
    if step["type"] == "text":
        block, delta, reason = say(""), {"type": "text_delta", "text": step["text"]}, "end_turn"
    else:
        block, reason = step | {"id": f"toolu_{number}", "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
    usage = {"input_tokens": 10, "output_tokens": 10}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": model, "content": []}
    return {
        "message_start": {"message": message | {"usage": usage}},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": reason}, "usage": usage},
        "message_stop": {},
    }


def _responses(step, number, model):
    if step["type"] == "text":
        item = {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "output_text", "text": step["text"]}],
        }
    else:
        call = {"call_id": f"call_{number}", "name": step["name"], "arguments": json.dumps(step["input"])}
        if call["name"].startswith("mcp__"):  # Codex keeps each server's tools in a namespace
            call["namespace"], _, call["name"] = call["name"].rpartition("__")
        item = {"type": "function_call", **call}
    usage = {"input_tokens": 10, "output_tokens": 10, "total_tokens": 20}
    return {
        "response.created": {"response": {"id": f"resp_{number}"}},
        "response.output_item.done": {"item": item},
        "response.completed": {"response": {"id": f"resp_{number}", "usage": usage}},
    }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        events = {"/v1/messages": _events, "/v1/responses": _responses}.get(self.path.partition("?")[0])
        if events is None:
            return self.send_error(404)
        server, request = self.server, json.loads(body)
        server.requests.append(request)
        server.keys.add(
            self.headers["x-api-key"] or self.headers.get("Authorization", "").removeprefix("Bearer ")
        )
        if not server.steps:
            return self.send_error(500, "The script has no more steps")
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for name, data in events(server.steps.pop(0), len(server.requests), request["model"]).items():
            self.wfile.write(f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n".encode())
        return None

    def do_CONNECT(self):
        self.server.refused.append(self.path)
        self.send_error(403)

    def log_message(self, *_):
        pass
