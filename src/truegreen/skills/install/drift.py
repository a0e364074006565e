"""How a folder differs from what we put there."""

import os

import msgspec

from truegreen.bundle.contents import Hashes, hash_of
from truegreen.bundle.folder import CLUTTER, Bundle
from truegreen.core.text import listed, visible


class Drift(msgspec.Struct, frozen=True):
    edited: list[str] = []
    added: list[str] = []
    missing: list[str] = []

    def __bool__(self) -> bool:
        return bool(self.edited or self.added or self.missing)

    def __str__(self) -> str:
        kinds = msgspec.structs.asdict(self).items()
        return "; ".join(f"{kind}: {visible(listed(paths))}" for kind, paths in kinds if paths)


def drift_of(folder: str, hashes: Hashes) -> Drift:
    if not os.path.isdir(folder):
        return Drift(added=["."] * os.path.lexists(folder), missing=sorted(hashes))
    bundle = Bundle(folder)
    same = {
        path
        for path in bundle.files.keys() - bundle.links.keys()
        if path in hashes and hash_of(bundle.read(path)) == hashes[path]
    }
    unread = (path for path in bundle.left_out if path.rpartition("/")[2] not in CLUTTER)
    present = {*bundle.files, *bundle.links, *bundle.refusals, *unread}
    return Drift(
        sorted((present & hashes.keys()) - same),
        sorted(present - hashes.keys()),
        sorted(hashes.keys() - present),
    )
