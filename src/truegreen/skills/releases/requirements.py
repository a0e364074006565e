"""The tools that a release needs, from `metadata.requires`, against those that are here."""

import json
import platform
import re
import shutil
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from truegreen import __version__
from truegreen.agents.model import AgentError, version_of
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.nested import value_at
from truegreen.core.text import decode

# A skill must not choose which program gets started.
_PROGRAMS = ("git", "node", "npm", "uv")
_REQUIREMENT = re.compile(r"((?:@[\w-][\w.-]*/)?[A-Za-z][\w.-]*)\s*(.*)", re.DOTALL)


def requirements_of(bundle: Bundle) -> list[str]:
    """Unless it says otherwise, a skill needs this truegreen or a later one of its major version."""
    metadata = bundle.front.values.get("metadata")
    stated = value_at(metadata, "requires")
    if isinstance(stated, dict):
        stated = [
            f"{name}{wanted or ''}" if re.match(r"\D|$", str(wanted or "")) else f"{name}=={wanted}.*"
            for name, wanted in stated.items()
        ]
    text = "; ".join(map(str, stated)) if isinstance(stated, list) else str(stated or "")
    given = [one.strip() for one in re.split(r"[;,]\s*(?=[@A-Za-z])", text) if one.strip()]
    ours = Version(__version__)
    is_stated = "truegreen" in [_parsed(one)[0] for one in given]
    return given + [f"truegreen>={ours.major}.{ours.minor},<{ours.major + 1}"] * (not is_stated)


def tool_versions(requirements: list[str], root: str) -> dict[str, str]:
    names = (_parsed(one)[0] for one in requirements)
    return {name: found for name in names if (found := _version_of(name, root))}


def misfits(requirements: list[str], root: str) -> list[str]:
    """Each is a clause."""
    here, found = tool_versions(requirements, root), []
    for requirement in requirements:
        name, wanted = _parsed(requirement)
        with suppress(InvalidVersion):
            if name in here and wanted.contains(Version(here[name]), prereleases=True):
                continue
        if name in here:
            found.append(f"needs {requirement}, and {name} is {here[name]} here")
        elif not shutil.which(name):
            found.append(f"needs {requirement}, and there is none here")
        elif wanted:
            found.append(f"needs {requirement}, and truegreen cannot tell that program's version")
    return found


def _parsed(requirement: str) -> tuple[str, SpecifierSet]:
    with suppress(InvalidSpecifier):
        if found := _REQUIREMENT.fullmatch(requirement):
            return found[1], SpecifierSet(found[2])
    raise InputError(
        f"“{requirement}” in `metadata.requires` is not a tool with a range, such as node>=20,<23."
    )


def _version_of(name: str, root: str) -> str | None:
    if name in ("truegreen", "python"):
        return __version__ if name == "truegreen" else platform.python_version()
    with suppress(AgentError, OSError, ValueError, KeyError, TypeError):
        if name in _PROGRAMS:
            return re.sub(r"^(\d+(?:\.\d+)*).*", r"\1", version_of([name]) or "")
        return str(
            json.loads(decode(Path(root, "node_modules", name, "package.json").read_bytes()))["version"]
        )
    with suppress(PackageNotFoundError):
        return version(name)
    return None
