"""The version of each part of a skill. A part that states none goes by its hash."""

from truegreen.bundle import assets
from truegreen.bundle.contents import digest_of, hash_of
from truegreen.bundle.folder import SCRIPT, Bundle
from truegreen.bundle.schemas import is_schema
from truegreen.core.remarks import safe

_SHORT = len("sha256:") + 12


def versions_of(bundle: Bundle) -> dict[str, str]:
    def hashed(paths: list[str]) -> str:
        return digest_of({path: hash_of(bundle.read(path)) for path in paths})[:_SHORT] if paths else ""

    files = [path for path in bundle.files if not path.startswith("evals/")]
    versions = {"skill": bundle.front.version, "content": hashed(list(bundle.files))}
    for name, is_it in (("checklist", assets.is_checklist), ("rubric", assets.is_rubric)):
        for path in filter(is_it, files):
            versions[name] = assets.written_value(bundle, path, "version") or hashed([path])
    versions |= {
        "schemas": hashed([path for path in files if is_schema(path)]),
        "sql": hashed([path for path in files if path.endswith(".sql")]),
        "scripts": hashed([path for path in files if SCRIPT.search(path)]),
        "evals": hashed([path for path in bundle.files if path.startswith("evals/")]),
    }
    return {name: safe(version, 50) for name, version in versions.items() if version}
