"""Where an API is, and how one gets in."""

import re
from typing import Literal
from urllib.parse import urljoin

from truegreen.api.document.model import TEMPLATE, Scheme
from truegreen.api.document.references import Node, text_of
from truegreen.core import addresses

_PLACES: dict[str, Literal["header", "query", "cookie"]] = {"query": "query", "cookie": "cookie"}


def servers_in(node: Node) -> tuple[str, ...]:
    found = []
    for server in node["servers"].elements():
        url, variables = server.text("url") or text_of(server.value), server["variables"]
        for name in re.findall(TEMPLATE, url):
            if variables[name].get("default") is not None:
                url = url.replace(f"{{{name}}}", variables[name].text("default"))
        found.append(_absolute(url, node))
    return tuple(dict.fromkeys(filter(None, found)))


def servers_of(root: Node, is_swagger: bool) -> tuple[str, ...]:
    if not is_swagger:
        return servers_in(root) or tuple(filter(None, [_absolute("/", root)]))
    base, host = "/" + root.text("basePath").lstrip("/"), root.text("host").rstrip("/")
    if not host or addresses.is_url(host):
        return tuple(filter(None, [_absolute(host + base, root)]))
    usual = addresses.origin(root.file if addresses.is_url(root.file) else f"http://{host}")[0]
    if not addresses.is_url(root.file) and not addresses.is_loopback(f"http://{host}"):
        usual = "https"
    schemes = [one.lower() for one in root.texts("schemes") if one.lower() in ("http", "https")]
    if usual in schemes or not schemes:
        schemes.insert(0, usual)
    return tuple(_absolute(f"{scheme}://{host}{base}", root) for scheme in dict.fromkeys(schemes))


def _absolute(url: str, node: Node) -> str:
    home = node.resolver.root.file
    if re.match(
        r"(?:localhost|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}|[0-9]+(?:\.[0-9]+){3})(?::[0-9]+)?(?:/|$)", url
    ):
        url = f"//{url}"  # a host without a scheme
    if addresses.is_url(home) and addresses.split(url) and not url.startswith("{"):
        url = urljoin(home, url or "/")
    elif url.startswith("//"):
        url = f"{'http' if addresses.is_loopback(url) else 'https'}:{url}"
    return addresses.without_credentials(url).rstrip("/")


def schemes_in(node: Node) -> dict[str, Scheme]:
    return {name: _scheme(one) for name, one in node.items() if one.names()}


def _scheme(node: Node) -> Scheme:
    kind, description = node.text("type").lower(), node.text("description")
    if kind == "http":
        kind = node.text("scheme").lower()
    if kind == "apikey":
        place = _PLACES.get(node.text("in").lower(), "header")
        return Scheme("api-key", place, node.text("name") or "Authorization", description=description)
    if kind in ("bearer", "oauth2", "openidconnect"):
        flow = node if node.text("flow") == "password" else node["flows"]["password"]
        return Scheme("bearer", token_url=flow.text("tokenUrl"), description=description)
    return Scheme("basic" if kind == "basic" else "other", description=description)


def security_in(node: Node) -> tuple[tuple[str, ...], ...] | None:
    listed = node["security"]
    if isinstance(listed.value, dict):
        return (tuple(listed.names()),)
    if not isinstance(listed.value, list):
        return None
    alternatives = (
        (one.value,) if isinstance(one.value, str) else tuple(one.names()) for one in listed.elements()
    )
    return tuple(dict.fromkeys(alternatives)) or ((),)
