"""What `app run` is asked to do."""

from collections.abc import Sequence

import msgspec

from truegreen.core.addresses import origin
from truegreen.core.errors import InputError
from truegreen.core.redaction import Redactor


class Wanted(msgspec.Struct, frozen=True):
    command: str
    port: int
    ready: str | None = None  # a path or a URL


class Plan(msgspec.Struct, frozen=True):
    servers: list[Wanted]
    command: list[str]
    seconds: float
    grace: float
    reuse: bool
    logs: str


def servers_of(commands: Sequence[str], ports: Sequence[int], ready: Sequence[str]) -> list[Wanted]:
    if len(commands) != len(ports):
        raise InputError(f"Give one --port for each --server: there are {len(ports)} for {len(commands)}.")
    if twice := [port for port in ports if ports.count(port) > 1]:
        raise InputError(f"Two servers cannot both listen on port {twice[0]}. Give each its own --port.")
    if not all(command.strip() for command in commands):
        raise InputError("A --server is empty. Give the command that starts it.")
    owned = {port: one for one in ready if (port := _port_in(one)) in ports}
    others, open_ports = (
        [one for one in ready if one not in owned.values()],
        [p for p in ports if p not in owned],
    )
    if others and len(others) != len(open_ports):
        raise InputError(
            f"It is not clear which server --ready {Redactor().mask(others[0])} is for. Give at most one for "
            f"each server, as a URL with its port, such as http://localhost:{ports[0]}/health."
        )
    owned |= zip(open_ports, others, strict=False)
    return [Wanted(command, port, owned.get(port)) for command, port in zip(commands, ports, strict=True)]


def _port_in(ready: str) -> int | None:
    if ready.startswith("/"):
        return None
    scheme, host, port = origin(ready)
    if scheme in ("http", "https") and host:
        return port
    raise InputError(
        f"--ready {Redactor().mask(ready)} must be a path that starts with /, or an http(s) URL."
    )
