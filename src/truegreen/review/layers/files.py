"""Where the layers are: PROJECT/ for a project's, and PROJECT/versions/VERSION/ for a version's."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec
import yaml

from truegreen.bundle.folder import as_text
from truegreen.core.errors import InputError
from truegreen.core.home import NAME, make_folder
from truegreen.core.paths import is_within, replace_file, shown_path
from truegreen.history.project import Project
from truegreen.review.checklist import FORMAT_VERSION, parsed
from truegreen.review.files.text import decode_text, read_bytes
from truegreen.review.layers.model import Correction, Corrections, Knowledge, OpenLayer
from truegreen.review.model import Layer
from truegreen.review.package import version_of
from truegreen.review.store.names import PROJECT_ID, VERSION

RULES, PROMOTED, CORRECTIONS, EVALS = "rules.yaml", "promoted.yaml", "corrections.yaml", "evals.jsonl"
DEFAULT_PROJECT = "default"
T = TypeVar("T")


class Layers(msgspec.Struct, frozen=True):
    project: str
    version: str | None
    opened: list[OpenLayer]  # the project's, then the version's; one with no folder is empty
    warnings: list[str]


def layers_folder(project: Project) -> str:
    return os.path.join(project.root, project.config.review.layers)


def projects_in(folder: str) -> list[str]:
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [name for name in names if name[0] != "." and os.path.isdir(os.path.join(folder, name))]


def open_layers(project: Project, name: str | None, version: str | None) -> Layers:
    top, warnings = layers_folder(project), []
    known, name = projects_in(top), name or project.config.review.project
    if not name and len(known) > 1:
        raise InputError(f"{shown_path(top)} has the projects {', '.join(known)}. Name one with --project.")
    name = name or next(iter(known), DEFAULT_PROJECT)
    if not re.fullmatch(PROJECT_ID["pattern"], name):
        raise InputError(f"The project “{name}” must be named with a-z, 0-9 and hyphens only.")
    # Unlike the store's, this version names a folder: it may have any letters, but not dots alone.
    if version is not None and not (re.fullmatch(VERSION["pattern"], version) and version.strip(".")):
        raise InputError(f"The version “{version}” must be 1 to 40 letters, digits and the signs . + - _")
    folders: dict[Layer, str] = {"project": os.path.join(top, name)}
    if version:
        folders["version"] = os.path.join(top, name, "versions", version)
    for layer, folder in folders.items():
        # With others beside it, a missing one is most likely a typing slip.
        if not os.path.isdir(folder) and (others := projects_in(os.path.dirname(folder))):
            warnings.append(f"There is no {layer} layer {shown_path(folder)}, only {', '.join(others)}.")
    return Layers(name, version, [_opened(*one, top) for one in folders.items()], warnings)


def _opened(layer: Layer, folder: str, top: str) -> OpenLayer:
    versions: dict[str, str] = {}

    def read(name: str, kind: type[T]) -> T:
        path, text = os.path.join(folder, name), ""
        if os.path.exists(path):
            text = layer_text(folder, name)
            versions[os.path.relpath(path, top).replace(os.sep, "/")] = version_of(text)
        return parsed(text, kind, shown_path(path))

    return OpenLayer(
        layer,
        folder,
        read(RULES, Knowledge),
        read(PROMOTED, Knowledge),
        read(CORRECTIONS, Corrections).corrections,
        versions,
    )


def layer_text(folder: str, name: str) -> str:
    path = os.path.join(folder, name)
    if not is_within(path, os.path.realpath(folder)):
        raise InputError(f"{name} leads out of the layer {shown_path(folder)}. Paths resolve only there.")
    return as_text(decode_text(read_bytes(path), path).text.encode())


def read_corrections(folder: str) -> list[Correction]:
    return _opened("project", folder, folder).corrections


def write_corrections(folder: str, corrections: list[Correction]) -> None:
    write_layer_file(folder, CORRECTIONS, Corrections(corrections=corrections))


def write_layer_file(folder: str, name: str, content: Corrections | Knowledge) -> None:
    make_folder(folder)
    document = {"format": FORMAT_VERSION} | msgspec.json.decode(msgspec.json.encode(content))
    text = yaml.safe_dump(document, allow_unicode=True, sort_keys=False, width=110)
    note = "# truegreen rewrites this file. You may edit its entries, but comments are not kept.\n"
    replace_file(os.path.join(folder, name), (note + text).encode())


@contextmanager
def alone_in_the_layers(project: Project) -> Iterator[None]:
    """Two commands at once would each rewrite a file without the other's entry."""
    from filelock import FileLock

    make_folder(os.path.join(project.root, NAME))
    with FileLock(os.path.join(project.root, NAME, "layers.lock")):
        yield
