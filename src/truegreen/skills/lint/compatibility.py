"""What one client would drop or misread."""

import os
import re
from collections.abc import Iterator

import yaml

from truegreen.bundle.data import DataError, read_yaml
from truegreen.bundle.folder import MAIN, Bundle
from truegreen.core.remarks import Remark, remark
from truegreen.core.text import listed
from truegreen.skills import clients
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.remarks import place, place_at

_PLACEHOLDER = re.compile(r"\$ARGUMENTS\b|\$\{CLAUDE_\w+\}")
_FIXTURE = re.compile(r"(?:^assets|(?:^|/)(?:evals|tests?|fixtures?|examples?|templates?|samples?))(?:/|$)")


def check_loading(bundle: Bundle) -> Iterator[Remark]:
    if reason := clients.why_codex_drops(bundle):
        yield remark(
            Kind.CLIENT_COMPATIBILITY, f"Codex drops this skill: {reason}.", place(bundle, bundle.main, 1)
        )


def check_compatibility(bundle: Bundle) -> Iterator[Remark]:
    yield from check_loading(bundle)
    front, main = bundle.front, bundle.main
    for key in ("description", "when_to_use"):
        if is_cut_by_a_comment(bundle, key):
            message = (
                f"YAML takes “ #” in `{key}` for a comment, so clients lose the rest. Put the text in quotes."
            )
            yield remark(Kind.CLIENT_COMPATIBILITY, message, place(bundle, main, front.line(key)))
    length = len(front.word("description") + front.word("when_to_use"))
    if length > clients.LONGEST_ENTRY["claude"]:
        message = (
            f"Claude Code cuts `description` and `when_to_use` at 1,536 characters. They have {length:,}."
        )
        yield remark(Kind.CLIENT_COMPATIBILITY, message, place(bundle, main, front.line("description")))
    for folder in bundle.nested:
        if is_fixture(folder) and "/." not in f"/{folder}":  # it enters no hidden folder
            message = (
                f"Codex lists {folder}/{MAIN} as a skill of its own. Give this sample another file name."
            )
            yield remark(Kind.CLIENT_COMPATIBILITY, message, place(bundle, f"{folder}/{MAIN}"))
    yield from _check_codex_settings(bundle)
    yield from _check_manual(bundle)
    if keys := [key for key in front.nodes if key in clients.CLAUDE_KEYS]:
        message = (
            f"Only Claude Code reads {listed(f'`{key}`' for key in keys)}; an upload to claude.ai refuses it."
        )
        yield remark(Kind.CLIENT_COMPATIBILITY__EXTRAS, message, place(bundle, main, front.line(keys[0])))
    if found := _PLACEHOLDER.search(bundle.text(main), front.body_start):
        message = f"Only Claude Code fills in {found[0]}. Codex shows it to the model as it stands."
        yield remark(Kind.CLIENT_COMPATIBILITY__EXTRAS, message, place_at(bundle, main, found.start()))
    if tag := re.search(r"</?[A-Za-z][\w-]*>", front.word("description")):
        message = f"An upload to claude.ai refuses a description with a tag, such as {tag[0]}."
        yield remark(
            Kind.CLIENT_COMPATIBILITY__EXTRAS, message, place(bundle, main, front.line("description"))
        )


def is_fixture(folder: str) -> bool:
    return _FIXTURE.search(folder) is not None


def _is_under(bundle: Bundle, client: clients.Client) -> bool:
    """However the path was typed."""
    return f"/{clients.FOLDERS[client]}/" in os.path.abspath(bundle.root).replace(os.sep, "/")


def is_cut_by_a_comment(bundle: Bundle, key: str) -> bool:
    """A comment after a finished sentence is taken as meant."""
    node = bundle.front.nodes.get(key, (0, None))[1]
    if not isinstance(node, yaml.ScalarNode) or node.style:
        return False
    line = bundle.front.line(key) + (node.end_mark.line - node.start_mark.line if node.start_mark else 0)
    row = "".join(bundle.text(bundle.main)[: bundle.front.body_start].split("\n")[line - 1 : line])
    return re.search(r"\s#\S|[^.\s]\s#\s", row) is not None


def _check_codex_settings(bundle: Bundle) -> Iterator[Remark]:
    if clients.CODEX_SETTINGS in bundle.files:
        try:
            read_yaml(bundle.text(clients.CODEX_SETTINGS))
        except DataError as error:
            message = f"Codex ignores {clients.CODEX_SETTINGS}, which {error}."
            yield remark(
                Kind.CLIENT_COMPATIBILITY, message, place(bundle, clients.CODEX_SETTINGS, error.line)
            )


def _check_manual(bundle: Bundle) -> Iterator[Remark]:
    """It is a warning only where the skill shows that it is meant for both clients."""
    in_claude, in_codex = (clients.is_manual(bundle, client) for client in clients.CLIENTS)
    if in_claude and not in_codex:
        is_for_both = clients.CODEX_SETTINGS in bundle.files or _is_under(bundle, "codex")
        yield remark(
            Kind.CLIENT_COMPATIBILITY if is_for_both else Kind.CLIENT_COMPATIBILITY__EXTRAS,
            "Codex ignores `disable-model-invocation`, and may start this skill by itself. Set "
            f"`policy.allow_implicit_invocation: false` in {clients.CODEX_SETTINGS} too.",
            place(bundle, bundle.main, bundle.front.line("disable-model-invocation")),
        )
    elif in_codex and not in_claude:
        is_for_both = any(key in clients.CLAUDE_KEYS for key in bundle.front.nodes) or _is_under(
            bundle, "claude"
        )
        yield remark(
            Kind.CLIENT_COMPATIBILITY if is_for_both else Kind.CLIENT_COMPATIBILITY__EXTRAS,
            f"Claude Code ignores {clients.CODEX_SETTINGS}, and may start this skill by itself. Set "
            "`disable-model-invocation: true` too.",
            place_at(
                bundle, clients.CODEX_SETTINGS, bundle.text(clients.CODEX_SETTINGS).find("allow_implicit")
            ),
        )
