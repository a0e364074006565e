"""Secrets, binaries and links among a skill's files."""

import re
from collections.abc import Iterator
from itertools import pairwise

from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import line_at
from truegreen.core.redaction import MASK
from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.signs import Source
from truegreen.skills.remarks import Remark, place, remark

_SECRETS = (
    (
        "PRIVATE KEY",
        r"-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\n)+(?P<secret>[A-Za-z0-9+/]{30,})",
        "a private key",
    ),
    ("AKIA", r"\bAKIA(?P<secret>[A-Z0-9]{16})\b", "an AWS key"),
    ("gh|github_pat", r"\b(?:gh[pousr]|github_pat)_(?P<secret>\w{30,})", "a GitHub token"),
    ("glpat-", r"\bglpat-(?P<secret>[\w-]{20,})", "a GitLab token"),
    ("xox", r"\bxox[abprs]-(?P<secret>\d[\w-]{20,})", "a Slack token"),
    ("hooks.slack", r"hooks\.slack\.com/services/T\w+/B\w+/(?P<secret>\w{20,})", "a Slack webhook"),
    ("k_live_", r"\b[sr]k_live_(?P<secret>\w{20,})", "a Stripe key"),
    ("sk-", r"\bsk-(?:ant-\w+-|proj-)?(?P<secret>(?=[\w-]*[A-Z])(?=[\w-]*\d)[\w-]{32,})", "an API key"),
    (
        "AIza|npm_|hf_|SG.",
        r"\b(?:AIza|npm_|hf_|SG\.)(?P<secret>(?=[\w.-]*[A-Z])(?=[\w.-]*\d)[\w.-]{32,})",
        "an API key",
    ),
    (
        "://",
        r"://[\w.-]{1,60}:(?P<secret>(?=[^\s@]*\d)[^\s/@$<{]{10,80})@(?!localhost|127\.)[\w-]+\.",
        "a password",
    ),
    (
        "KEY|TOKEN|SECRET|PASSWORD|key|token|secret|password",
        r"(?i:api_?key|access_key|secret(?:_key)?|token|password)[\"']? ?[:=] ?[\"']?"
        r"(?P<secret>(?=[\w+/-]*\d)(?=[\w+/-]*[a-z])(?=[\w+/-]*[A-Z])(?!eyJ|pk_)[\w+/-]{24,200})(?![\w(.])",
        "a key",
    ),
)
_STAND_IN = re.compile(r"(?i)example|your|x{4}|placeholder|replace|change_?-?me|sample|redacted|passw|here")
_PROGRAMS = {
    b"\x7fELF": "a Linux program",
    b"MZ": "a Windows program",
    b"\xcf\xfa\xed\xfe": "a macOS program",
    b"\xce\xfa\xed\xfe": "a macOS program",
    b"\xca\xfe\xba\xbe": "a macOS or Java program",
    b"\0asm": "a WebAssembly program",
    b"#!": "a script with binary data in it",
}
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ", b"BZh", b"\x28\xb5\x2f\xfd")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"BM", b"\0\0\1\0", b"icns", b"%PDF")
_RECORDINGS = (b"RIFF", b"ID3", b"OggS", b"fLaC", b"\x1aE\xdf\xa3", b"\xff\xfb")
_FONTS = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOF")
_MEDIA = (*_PICTURES, *_RECORDINGS, *_FONTS, b"SQLite format")
_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".dotx", ".xltx", ".potx", ".odt", ".ods", ".odp")


def check_secrets(bundle: Bundle, source: Source) -> Iterator[Remark]:
    lines = set()
    for hints, pattern, what in _SECRETS:
        if any(hint in source.text for hint in hints.split("|")):
            found = next((one for one in re.finditer(pattern, source.text) if _is_real(one["secret"])), None)
            if found and (line := line_at(source.text, found.start("secret"))) not in lines:
                lines.add(line)
                start = source.text[found.start() : found.start("secret")]
                message = (
                    f"{source.path} holds what looks like {what}. Anyone who has the skill has that too."
                )
                yield remark(Kind.SECRET, message, place(bundle, source.path, line, start + MASK))


def _is_real(secret: str) -> bool:
    """A sample says so, repeats itself, or counts upwards."""
    steps = sum(ord(after) - ord(before) in (0, 1) for before, after in pairwise(secret.lower()))
    return not _STAND_IN.search(secret) and len(set(secret)) >= 8 and steps < len(secret) * 0.6


def check_binary(bundle: Bundle, path: str) -> Iterator[Remark]:
    data = bundle.read(path)
    what = next((what for start, what in _PROGRAMS.items() if data.startswith(start)), "")
    if path.endswith((".pyc", ".pyo", ".jar", ".pkl", ".pickle")):
        what = "compiled code"
    is_document = path.lower().endswith(_DOCUMENTS) and data.startswith(b"PK") and b"vbaProject" not in data
    if what:
        yield remark(Kind.OPAQUE_BINARY, f"{path} is {what}, which no reader can check.", place(bundle, path))
    elif not (is_document or data.startswith(_MEDIA) or data[4:8] == b"ftyp"):
        what = "an archive" if data.startswith(_ARCHIVES) else "binary data of no known kind"
        message = f"{path} is {what}, and was not looked into."
        yield remark(Kind.OPAQUE_BINARY, message, place(bundle, path), status="needs_human_review")


def is_program(data: bytes) -> bool:
    return data.startswith(tuple(start for start in _PROGRAMS if len(start) > 2))


def check_folder(bundle: Bundle) -> Iterator[Remark]:
    for path, link in bundle.links.items():
        if link.leaves and path not in bundle.files and not link.loops:
            message = f"{path} is a link to {link.target}, so an agent that opens it reads outside the skill."
            yield remark(Kind.LINK_OUT_OF_FOLDER, message, place(bundle, path, excerpt=link.target))
    for path, reason in bundle.refusals.items():
        name = bundle.folder_name if path == "." else path
        yield remark(Kind.NOT_READ, f"{name} {reason}, so it was not audited.", place(bundle, path))
    for path in bundle.left_out:
        if path.rpartition("/")[2] in ("node_modules", ".venv", "__pycache__"):
            message = f"{path} can hold code, and was not audited. `skill add` leaves it out."
            yield remark(Kind.NOT_READ, message, place(bundle, path), status="unknown")
