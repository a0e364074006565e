"""`history correct`: a reviewer says what a failure really was."""

import os
import re
from time import time

import msgspec

from truegreen.core.classes import Classification
from truegreen.core.config import FILE_NAME, Rule, parse_config
from truegreen.core.errors import InputError
from truegreen.core.markdown import plain
from truegreen.core.redaction import Redactor
from truegreen.core.text import digest, one_line
from truegreen.forges.ours import CORRECTIONS, comment_once, ensure_label, ensure_labels, our_items
from truegreen.forges.text import defused
from truegreen.history.corrections import Correction, replace_corrections
from truegreen.history.database import reading, writing
from truegreen.history.location import Location
from truegreen.history.model import key_of
from truegreen.history.project import Project
from truegreen.history.queries import runs_where, visits_in
from truegreen.history.recall import LOOKED_BACK
from truegreen.history.reviews import corrections_of, forge_of
from truegreen.history.searching import tests_named

_ITEM = r"[#!]?\d+|https?://\S+"


class Request(msgspec.Struct, frozen=True):
    target: str
    classification: Classification
    reason: str = ""
    third_party: str = ""
    own_host: str = ""
    error: str = ""


def correct(request: Request, project: Project, location: Location) -> list[str]:
    """Gives what was done, in sentences."""
    request = msgspec.structs.replace(request, reason=one_line(Redactor().mask(request.reason)))
    rules = [
        _rule(request, **{name: _host(getattr(request, name))})
        for name in ("third_party", "own_host")
        if getattr(request, name)
    ]
    if request.error.strip():
        rules.append(_rule(request, classification=request.classification, error=one_line(request.error)))
    path, content = _config_with(rules, project)
    is_an_item = re.fullmatch(_ITEM, request.target)
    done = [_of_an_item(request, project, location) if is_an_item else _of_a_test(request, location)]
    if content is not None:
        try:
            with open(path, "ab") as file:
                file.write(content)
        except OSError as error:
            raise InputError(
                f"The correction is stored, but {FILE_NAME} cannot be written: {error.strerror}."
            ) from error
        done.append(f"Added the rule to {FILE_NAME}. Commit it, so that CI has it too.")
    return done


def _of_an_item(request: Request, project: Project, location: Location) -> str:
    """The label makes it reach every history that reads the forge, such as CI's."""
    forge, target = forge_of(project), request.target.partition("#")[0].rstrip("/") or request.target
    number = target.lstrip("#!")
    found = [one for one in our_items(forge) if one.url == target or str(one.item.number) == number]
    # On GitLab an issue and a merge request may have one number.
    found = [
        one for one in found if len(found) == 1 or target == number or one.item.is_pull == (target[0] == "!")
    ]
    if len(found) != 1:
        raise InputError(
            f"{request.target} is {'both an issue and a merge request' if found else 'no item'} of "
            "truegreen's on "
            f"{forge.site.url}. Pass its address, or the test's title."
        )
    posted, label = found[0], CORRECTIONS[request.classification]
    if request.classification == posted.marker.classification != "unknown":
        raise InputError(
            f"{posted.url} already says {request.classification}. If it is wrong in another way, use --to "
            "unknown."
        )
    if posted.corrected_to not in (None, request.classification):
        raise InputError(
            f"{posted.url} has the label {CORRECTIONS[posted.corrected_to].name}. Take that off first."
        )
    with reading(location):  # a history that cannot be used must stop us before the forge is changed
        pass
    ensure_labels(forge)
    ensure_label(forge, posted.item, label)
    if request.reason:
        comment_once(
            forge, posted.item, defused(f"**Correction:** {plain(request.reason)}"), digest(request.reason)
        )
    with writing(location) as db:
        replace_corrections(db, posted.url, corrections_of(posted, request.classification, request.reason))
    return f"Stored the correction, and labelled {posted.url} {label.name}."


def _of_a_test(request: Request, location: Location) -> str:
    with reading(location) as db:
        if db is None:
            raise InputError(
                f"There is no history at {location}. Record the red run first: truegreen history record"
            )
        names = tests_named(db, request.target)
        visits = visits_in(db, runs_where(db, newest=LOOKED_BACK), names)
    latest = {at: red[-1] for at in names if (red := [one for one in visits[at] if one.result.errors])}
    titles = sorted({(names[at].title, names[at].file) for at in latest})
    if not titles:
        raise InputError(
            f"“{request.target}” has no recorded failure. Record the red run first: truegreen history record"
        )
    if titles[1:]:
        listed = "; ".join(f"{file} › {title}" for title, file in titles[:5])
        raise InputError(f"“{request.target}” fits several tests that failed: {listed}. Name one.")
    newest = max(latest.values(), key=lambda one: one.run.started)
    failures = [
        (key_of(names[at]), error.kind)
        for at, one in latest.items()
        if one.run == newest.run
        for error in one.result.errors
    ]
    subject = " ".join(min(failures))
    seen = " ".join(
        error.exact for one in latest.values() if one.run == newest.run for error in one.result.errors
    )
    given = [
        Correction(subject, *one, seen, "", request.classification, request.reason, newest.run.commit, time())
        for one in failures
    ]
    with writing(location) as db:
        replace_corrections(db, subject, given)
    return f"Stored the correction for “{titles[0][0]}”: {newest.result.errors[-1].text}"


def _host(given: str) -> str:
    host = re.sub(r"^\w+://(?:[^/]*@)?|/.*", "", given.strip().lower())
    if not re.fullmatch(r"[\w.*:\[\]-]+", host):
        raise InputError(f"“{given}” is no host. Pass one such as pay.example.com or *.example.com.")
    return host


def _rule(request: Request, **fields: str) -> Rule:
    return msgspec.convert({"reason": request.reason or f"Corrected in {request.target}", **fields}, Rule)


def _config_with(rules: list[Rule], project: Project) -> tuple[str, bytes | None]:
    """The config's path, and what to append to it. All that people wrote there stays as it is."""
    own = os.path.join(project.folder, FILE_NAME)
    path = own if os.path.isfile(own) else os.path.join(project.root, FILE_NAME)
    known = [msgspec.structs.replace(one, reason="-") for one in project.config.rules]
    tables = [
        "".join(
            f"{name} = {msgspec.json.encode(value).decode()}\n"
            for name, value in reversed(msgspec.to_builtins(rule).items())
        )
        for rule in rules
        if msgspec.structs.replace(rule, reason="-") not in known
    ]
    if not tables:
        return path, None
    old = b""
    if os.path.isfile(path):
        with open(path, "rb") as file:
            old = file.read()
    added = ("\n" * (not old.endswith(b"\n")) if old else "version = 1\n") + "".join(
        f"\n[[rules]]\n{one}" for one in tables
    )
    added = added.replace("\n", "\r\n") if b"\r\n" in old else added
    try:
        parse_config(old.decode("utf-8-sig") + added)
    except (InputError, UnicodeDecodeError) as error:
        wanted = one_line("".join(tables))
        raise InputError(
            f"Cannot add to {FILE_NAME} as it is written. Add this rule by hand: {wanted}"
        ) from error
    return path, added.encode()
