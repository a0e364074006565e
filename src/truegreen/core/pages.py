"""What our HTML pages share: escaping, their frame with its content policy, their warnings and their look."""

import base64
import hashlib
from importlib.resources import files
from importlib.resources.abc import Traversable

import jinja2

from truegreen.core.text import printable


def render(assets: Traversable, title: str, language: str = "en", /, **values: object) -> str:
    """`assets` has the body as page.html, its own page.css, and perhaps page.js, which alone may run."""
    shared = files("truegreen.core")
    script = _text(assets / "page.js") if (assets / "page.js").is_file() else ""
    return _filled(
        _text(shared / "page.html"),
        title=title,
        language=language,
        style=_text(shared / "page.css") + _text(assets / "page.css"),
        body=_filled(_text(shared / "parts.html") + _text(assets / "page.html"), **values).rstrip("\n")
        + "\n",
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _text(file: Traversable) -> str:
    return file.read_text(encoding="utf-8")


def _filled(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["printable"] = printable
    return environment.from_string(template).render(values)
