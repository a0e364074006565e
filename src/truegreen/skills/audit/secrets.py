"""Keys and passwords in a skill's files, told apart from the stand-ins that documentation uses."""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from urllib.parse import unquote

from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import line_at
from truegreen.core.redaction import MASK
from truegreen.core.remarks import Remark, remark
from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.signs import Source
from truegreen.skills.remarks import place

_MIXED = r"(?=[\w.+/-]{0,200}[A-Z])(?=[\w.+/-]{0,200}\d)"
_SECRETS = (
    (
        "private key",
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?s:\s|\\n){1,40}(?P<secret>[A-Za-z0-9+/]{30,}+)(?!\.\.\.)",
        "a private key",
    ),
    ("akia", r"\bAKIA(?P<secret>[A-Z0-9]{16})\b", "an AWS key"),
    ("ghp_|gho_|ghu_|ghs_|ghr_|_pat_", r"\b(?:gh[pousr]|github_pat)_(?P<secret>\w{30,})", "a GitHub token"),
    ("glpat-", r"\bglpat-(?P<secret>[\w-]{20,})", "a GitLab token"),
    ("xox", r"\bxox[abprs]-(?P<secret>\d[\w-]{20,})", "a Slack token"),
    ("hooks.slack", r"hooks\.slack\.com/services/T\w+/B\w+/(?P<secret>\w{20,})", "a Slack webhook"),
    ("k_live_", r"\b[sr]k_live_(?P<secret>\w{20,})", "a Stripe key"),
    ("sk-", rf"\bsk-(?:ant-\w{{1,20}}-|proj-)?(?P<secret>{_MIXED}[\w-]{{32,}})", "an API key"),
    ("aiza|npm_|hf_|sg.", rf"\b(?:AIza|npm_|hf_|SG\.)(?P<secret>{_MIXED}[\w.-]{{32,}})", "an API key"),
    (
        "@",
        r"://[\w.-]{1,60}:(?P<secret>(?=[^\s@]{0,80}\d)[^\s/@$<{]{10,80})@(?!localhost|127\.)[\w-]+\.",
        "a password",
    ),
    (
        "_key|apikey|token|secret|password",
        # A bare "token" is as often a cursor into a list, or the address of a coin.
        r"(?i:api_?key|access_key|secret(?:_key)?|(?:(?:access|auth|api|bot|refresh)_?token|(?-i:TOKEN))"
        rf"|password)[\"']? ?[:=] ?[\"']?(?P<secret>{_MIXED}(?=[\w+/-]{{0,200}}[a-z])(?!eyJ|pk_"
        rf"|0x)[\w+/-]{{24,200}})"
        r"(?![\w(.])",
        "a key",
    ),
)
_PIECE = 10  # characters of a secret that must not be shown together
_WORD = re.compile(rf"[^\s\"'`:=@]{{{_PIECE},}}")
_STAND_IN = re.compile(
    r"(?i)example|your|x{4}|placeholder|replace|change_?-?me|sample|redacted|pass.?w|here|test|dummy|s[e3]cr[e3]t"
    r"|abc123|a1b2c3"
)


def secrets_in(source: Source) -> list[tuple[re.Match[str], str]]:
    """Each with what it looks like."""
    found = (
        (one, what) for hints, pattern, what in _SECRETS for one in source.find(hints, re.compile(pattern))
    )
    return [(one, what) for one, what in found if _is_real(one["secret"])]


def check_secrets(bundle: Bundle, path: str, secrets: list[tuple[re.Match[str], str]]) -> Iterator[Remark]:
    lines = set()
    for what, found in reversed(
        {what: one for one, what in reversed(secrets)}.items()
    ):  # the first of a kind
        if (line := line_at(found.string, found.start("secret"))) not in lines:
            lines.add(line)
            start = found.string[found.start() : found.start("secret")]
            message = f"{path} holds what looks like {what}. Anyone who has the skill has that too."
            yield remark(Kind.SECRET, message, place(bundle, path, line, start + MASK))


def masking(secrets: list[str]) -> Callable[[str], str]:
    """A quoted line can hold a secret of a shape that the redactor does not know, or a part of one."""
    pieces = {piece for secret in secrets for piece in _pieces(secret[:400])}
    return lambda text: _WORD.sub(lambda word: word[0] if pieces.isdisjoint(_pieces(word[0])) else MASK, text)


def _pieces(text: str) -> Iterator[str]:
    return (text[at : at + _PIECE] for at in range(len(text) - _PIECE + 1))


def _is_real(secret: str) -> bool:
    """A sample says so, also in base64, or repeats itself, or counts upwards."""
    spellings = unquote(secret)
    with suppress(ValueError):
        spellings += base64.b64decode(secret.rpartition("_")[2] + "==").decode()
    steps = sum(ord(after) - ord(before) in (0, 1) for before, after in pairwise(secret.lower()))
    return not _STAND_IN.search(spellings) and len(set(secret)) >= 8 and steps < len(secret) * 0.6
