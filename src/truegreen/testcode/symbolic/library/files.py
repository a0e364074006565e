"""Paths and data files. A path is its text, with the repository as the root; an open file is its content."""

from __future__ import annotations

import csv
import io
import posixpath
import tomllib
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from truegreen.testcode import terms
from truegreen.testcode.data_files import load_yaml
from truegreen.testcode.symbolic.library.functions import Function, first
from truegreen.testcode.symbolic.values import Arguments, Fields, Unknown, Value, plain, wrapped
from truegreen.testcode.terms import Site, Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

_SAME = ("resolve", "absolute", "as_posix", "read")
METHODS = (*_SAME, "read_text", "read_bytes", "open", "readlines", "joinpath", "with_name", "glob")


def _content(machine: Machine, path: Value) -> Term:
    found = machine.modules.data_file(plain(path), machine.path)
    if found is None:
        raise Unknown
    return terms.const(found[1], Site(found[0], 0))


def _joined(*pieces: str) -> str:
    return posixpath.normpath("/".join(piece for piece in pieces if piece)).replace("//", "/")


def of_path(machine: Machine, path: Term, name: str, given: Arguments) -> Value:
    if name in _SAME:
        return path
    if name == "readlines":
        return wrapped(path.value.splitlines(True), path.site)
    if name == "glob":
        names = machine.modules.listing(path.value)
        return wrapped(
            [_joined(path.value, one) for one in names if fnmatchcase(one, plain(given.get(0)))], path.site
        )
    if name in ("joinpath", "with_name"):
        return terms.const(
            _joined(path.value, ".." * (name == "with_name"), *map(plain, given.values)), given.site
        )
    return _content(machine, path)


def _path(function: Callable[..., str]) -> Function:
    def apply(machine: Machine, given: Arguments) -> Value:
        return terms.const(function(*map(plain, given.values)), machine.freeze(given.values[-1]).site)

    return apply


def _read(machine: Machine, given: Arguments) -> Value:
    return _content(machine, given.get(0))


def _parsed(parse: Callable[[str], Any]) -> Function:
    def apply(machine: Machine, given: Arguments) -> Value:
        return wrapped(parse(plain(given.get(0))), machine.freeze(given.get(0)).site)

    return apply


def _table(has_header: bool | None) -> Function:
    def apply(machine: Machine, given: Arguments) -> Value:
        source = plain(given.get(0))
        options = terms.fields_of(machine.freeze(given.get(1))) | {
            name: machine.freeze(value) for name, value in given.named.items()
        }
        text = source if isinstance(source, str) else "\n".join(line.rstrip("\n") for line in source)
        delimiter = terms.string_of(options.get("delimiter")) or ","
        try:
            rows = [row for row in csv.reader(io.StringIO(text), delimiter=delimiter) if row]
        except csv.Error as error:
            raise Unknown from error
        if options.keys() & {"to", "to_line", "from", "from_line", "on_record", "preview", "comment"}:
            raise Unknown
        site = machine.freeze(given.get(0)).site
        if has_header is False or (has_header is None and not options.keys() & {"columns", "header"}):
            return wrapped(rows, site)
        return wrapped([dict(zip(rows[0], row, strict=False)) for row in rows[1:]], site)

    return apply


def _url(machine: Machine, given: Arguments) -> Value:
    relative, base = plain(given.get(0)), plain(given.get(1))
    if not base.startswith("/"):
        raise Unknown
    return terms.const(_joined(base, "..", relative), given.site)


def _project_folder(machine: Machine, given: Arguments) -> Value:
    return terms.const(".", given.site)


FUNCTIONS: dict[str, Function] = {
    **dict.fromkeys(("path.join", "path.posix.join"), _path(_joined)),
    **dict.fromkeys(
        ("path.resolve", "os.path.join", "pathlib.Path", "os.path.abspath", "os.path.realpath"),
        _path(lambda *pieces: _joined(posixpath.join(*pieces))),
    ),
    **dict.fromkeys(("path.dirname", "os.path.dirname"), _path(posixpath.dirname)),
    **dict.fromkeys(("path.basename", "os.path.basename"), _path(posixpath.basename)),
    **dict.fromkeys(("process.cwd", "os.getcwd", "pathlib.Path.cwd"), _project_folder),
    **dict.fromkeys(("fs.readFileSync", "fs.promises.readFile", "fs-extra.readFileSync", "open"), _read),
    **dict.fromkeys(("yaml.safe_load", "yaml.load", "yaml.parse", "js-yaml.load"), _parsed(load_yaml)),
    **dict.fromkeys(("tomllib.load", "tomllib.loads"), _parsed(tomllib.loads)),
    **dict.fromkeys(("url.fileURLToPath", "io.StringIO"), first),
    **dict.fromkeys(
        ("fs.readdirSync", "os.listdir"),
        lambda machine, given: wrapped(machine.modules.listing(plain(given.get(0))), given.site),
    ),
    "csv.reader": _table(False),
    "csv.DictReader": _table(True),
    "csv-parse/sync.parse": _table(None),
    "papaparse.parse": lambda machine, given: Fields({"data": _table(None)(machine, given)}),
    "module.createRequire": lambda machine, given: terms.name("require"),
    "URL": _url,
}
