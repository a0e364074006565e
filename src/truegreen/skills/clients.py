"""What Claude Code 2.1 and Codex 0.177 make of a skill. Tests hold this against the real programs."""

import codecs
from typing import Any, Literal

from truegreen.bundle.data import DataError, read_yaml
from truegreen.bundle.folder import MAIN, Bundle

Client = Literal["claude", "codex"]
Scope = Literal["project", "user"]

CLIENTS: tuple[Client, ...] = ("claude", "codex")
TITLES: dict[Client, str] = {"claude": "Claude Code", "codex": "Codex"}
FOLDERS: dict[Client, str] = {"claude": ".claude/skills", "codex": ".agents/skills"}
CODEX_SETTINGS = "agents/openai.yaml"
CODEX_MANUAL = "policy:\n  allow_implicit_invocation: false\n"

SPECIFIED_KEYS = ("name", "description", "license", "compatibility", "metadata", "allowed-tools")
CLAUDE_KEYS = tuple(
    "when_to_use argument-hint arguments disable-model-invocation user-invocable disallowed-tools "
    "model effort context agent background hooks paths shell".split()
)
# 1% of Claude Code's 200,000 tokens, and what Codex takes where it does not know the model.
LIST_BUDGET = 8_000
LONGEST_ENTRY: dict[Client, int] = {"claude": 1_536, "codex": 1_024}


def codex_settings(bundle: Bundle) -> dict[Any, Any]:
    try:
        settings = read_yaml(bundle.text(CODEX_SETTINGS))[0] if CODEX_SETTINGS in bundle.files else {}
    except DataError:
        return {}
    return settings if isinstance(settings, dict) else {}


def is_manual(bundle: Bundle, client: Client) -> bool:
    if client == "claude":
        return bundle.front.is_on("disable-model-invocation")
    policy = codex_settings(bundle).get("policy") if "allow_implicit" in bundle.text(CODEX_SETTINGS) else None
    return isinstance(policy, dict) and policy.get("allow_implicit_invocation") is False


def has_bom(bundle: Bundle) -> bool:
    return bundle.read(bundle.main).startswith(codecs.BOM_UTF8)


def why_codex_drops(bundle: Bundle) -> str:
    if bundle.main != MAIN:
        return f"its file is named {bundle.main}, not {MAIN}"
    if bundle.main in bundle.links:
        return f"its {MAIN} is a link"
    if has_bom(bundle):
        return f"its {MAIN} starts with a byte order mark (BOM)"
    return ""


def description_for(bundle: Bundle, client: Client) -> str:
    keys = ("description", "when_to_use") if client == "claude" else ("description",)
    return " ".join(" ".join(map(bundle.front.word, keys)).split())[: LONGEST_ENTRY[client]]
