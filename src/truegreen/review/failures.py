"""A review that fails leaves its masked input, its assets' versions and its error behind."""

import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from truegreen import __version__
from truegreen.bundle.folder import Bundle
from truegreen.core import home
from truegreen.core.documents import to_json
from truegreen.core.errors import InputError
from truegreen.core.paths import replace_file, shown_path
from truegreen.core.text import encodable
from truegreen.review.checklist import Entry, flat
from truegreen.review.language.words import any_of
from truegreen.review.layers.files import Layers
from truegreen.review.layers.model import Correction, OpenLayer
from truegreen.review.loading import FAILURE_FORMAT, Input, Loaded
from truegreen.review.masking import Masker, mask
from truegreen.review.package import versions_of
from truegreen.review.rules.model import Scene

FOLDER = "review-failures"
_MOST_KEPT = 20


class Run(msgspec.Struct):
    """As far as it got."""

    skill: Bundle | None = None
    loaded: Loaded | None = None
    layers: Layers | None = None
    scene: Scene | None = None


class Failure(msgspec.Struct, frozen=True):
    format: int
    error: str
    versions: dict[str, str]
    files: dict[str, int]  # each one's size
    input: Input | None  # null where the files could not be read, and so could not be masked


@contextmanager
def kept_on_failure(root: str, paths: list[str]) -> Iterator[Run]:
    run = Run()
    try:
        yield run
    except Exception as error:
        # A mistyped path is no run.
        kept = all(map(os.path.exists, paths)) and _keep(root, paths, run, error)
        if kept and isinstance(error, InputError):
            raise InputError(f"{error} This run is kept in {kept}.") from error
        if kept:
            error.add_note(f"This run is kept in {kept}.")
        raise


def _keep(root: str, paths: list[str], run: Run, error: Exception) -> str | None:
    folder = os.path.join(root, home.NAME, FOLDER)
    path = os.path.join(folder, f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.json")
    # The first error is the one to tell of, even if it strikes again here.
    with suppress(Exception):
        told = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        sizes = {encodable(one): os.path.getsize(one) for one in paths}
        hide = run.scene.masker.mask if run.scene else mask
        failure = Failure(FAILURE_FORMAT, hide(encodable(told)), _versions(run), sizes, _input(run))
        home.make_folder(folder)
        replace_file(path, to_json(failure))
        for old in sorted(os.scandir(folder), key=lambda one: one.stat().st_mtime)[:-_MOST_KEPT]:
            os.remove(old)
        return shown_path(path)
    return None


def _versions(run: Run) -> dict[str, str]:
    versions = {"truegreen": __version__}
    if skill := run.skill:
        assets = [path for path in skill.files if path.startswith(("assets/", "schemas/", "sql/"))]
        versions |= versions_of(skill, *assets)
    for layer in run.layers.opened if run.layers else ():
        versions |= layer.versions
    return versions


def _input(run: Run) -> Input | None:
    """None where the layers could not be read: they may know of data that we do not."""
    if not (run.loaded and run.layers):
        return None
    suite = run.scene.suite if run.scene else _masker_of(run.layers).apply(run.loaded.suite)[0]
    return Input(suite.cases, suite.requirements, run.layers.project, run.layers.version)


def _entries(layer: OpenLayer) -> list[Entry | Correction]:
    return [*layer.knowledge.rules, *layer.promoted.rules, *layer.corrections]


def _masker_of(layers: Layers) -> Masker:
    """Where the rules could not be put together, whatever any of them looks for is masked."""
    known = [one for layer in layers.opened for one in _entries(layer)]
    finders = [any_of(word for one in known for word in flat(one.words))]
    for one in known:
        with suppress(re.error):
            finders += [re.compile(one.pattern)] if one.pattern else []
    return Masker(finders)
