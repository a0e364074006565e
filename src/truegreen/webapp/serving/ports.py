"""Who listens on a local port."""

import socket
from collections.abc import Iterable
from contextlib import suppress

import psutil

_LOOPBACKS = ("127.0.0.1", "::1")
_CONNECT_SECONDS = 0.3  # Windows takes two seconds to refuse


def open_on(port: int) -> str | None:
    """The loopback address that takes connections. `localhost` may mean either, so both count."""
    for address in _LOOPBACKS:
        with suppress(OSError), socket.create_connection((address, port), _CONNECT_SECONDS) as connection:
            # A port in the ephemeral range can connect to itself.
            if connection.getsockname() != connection.getpeername():
                return address
    return None


def listening(processes: Iterable[psutil.Process]) -> list[tuple[psutil.Process, str, int]]:
    """Each with its address and port. Those of other users may not be seen."""
    found = []
    for process in processes:
        with suppress(psutil.Error, OSError):
            sockets = process.net_connections("tcp")
            found += [(process, *one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN]
    return found


def holder_of(port: int) -> str | None:
    with suppress(psutil.Error, OSError):  # macOS tells only root
        for one in psutil.net_connections("tcp"):
            if one.status == psutil.CONN_LISTEN and one.laddr and one.laddr.port == port and one.pid:
                return f"{psutil.Process(one.pid).name()} (pid {one.pid})"
    return None
