"""What a skill can do, as far as its text shows."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from truegreen.bundle.folder import SCRIPT, Bundle
from truegreen.core.remarks import safe
from truegreen.skills.audit.automatic import hooks, shell_on_load
from truegreen.skills.audit.contents import links_out
from truegreen.skills.audit.signs import Source

_SHELLS = ("sh", "bash", "shell", "zsh", "console", "powershell", "pwsh", "ps1")
_KNOWN = (
    "git gh npm npx pnpm yarn node bun deno python python3 pip pip3 pipx uv uvx pytest make docker kubectl "
    "helm terraform aws az gcloud curl wget ssh scp rsync nc bash sh sudo rm chmod cat tar psql mysql "
    "sqlite3 cargo go dotnet mvn java brew apt apt-get truegreen"
).split()
_BUILT_IN = frozenset(
    "if then else elif fi for while until do done case esac in function return exit set unset export "
    "local readonly declare cd echo printf true false shift break continue test trap wait read param "
    "try catch foreach".split()
)
_NOT_COMMANDS = re.compile(
    r"(?<!<)<<-? ?['\"]?([A-Za-z_]\w*+)(?s:.*?)(?:\n[ \t]*+\1\b|\Z)|\\\n|(?<!\S)#.*|'[^']{0,2000}'|\"(?:"
    r"(?!\$\()[^\"]){0,2000}\""
)
_COMMAND = re.compile(
    r"(?m)(?:^|[|;]|&&|\$\()[ \t]*(?:\$ |then |do |if !? ?)?"
    r"(?:\w+=[^\s$]{0,200} +){0,9}(sudo +)?([a-z][\w.+-]*"
    r"|[A-Z][a-z]+-[A-Z]\w+)(?=[ \t]+[^=\s(]|[ \t]*$|\))"
)
_INLINE = re.compile(rf"`({'|'.join(_KNOWN)}) [^`\n]+`")
_STARTED = re.compile(
    r"(?:subprocess\.\w+|os\.system|os\.popen|\b(?:exec|execFile"
    r"|spawn)(?:Sync)?)\(\s*\[?\s*f?[\"'`]([\w./-]+)"
)
_HOST = re.compile(r"\b(?:https?|wss?|ftp|ssh)://(?:[^\s/@\"'`]{1,100}@)?([\w-]+(?:\.[\w-]+)+|localhost)")
_VARIABLE = re.compile(
    r"(?:\$\{?|\$env:|process\.env(?:\.|\[[\"'])|(?:environ(?:\.get\(|\[)|getenv\("
    r"|env\.get\()\s*[\"'])([A-Z][A-Z0-9_]{2,})\b"
)
_SET = re.compile(r"(?m)^[ \t]*(?:local |readonly |const )?([A-Z][A-Z0-9_]+)=(?![\"']?\$\{?\1\b)")
_OUTSIDE = re.compile(
    r"(?<![\w/.:~)\]-])(?:(?:~|\$\{?HOME\}?|/(?:etc|var|root|home|Users|usr/local|opt|proc))/[\w./*-]*[\w*]"
    r"|\.env\b(?:\.\w+)?)"
)
_OUTSIDE_HINTS = "~/|$home|{home|/etc/|/var/|/root/|/home/|/users/|/usr/local/|/opt/|/proc/|.env"
_NAMESPACES = (
    "www.w3.org",
    "json-schema.org",
    "schemas.openxmlformats.org",
    "schemas.microsoft.com",
    "purl.org",
)


class Abilities(msgspec.Struct):
    scripts: list[str]
    commands: list[str]
    hosts: list[str]
    variables: list[str]
    files: list[str]  # outside the skill
    granted_tools: list[str]
    hooks: list[str]
    shell_on_load: list[str]

    def by_label(self) -> dict[str, list[str]]:
        return {
            name.replace("_", " "): values for name, values in msgspec.structs.asdict(self).items() if values
        }

    def entries(self) -> list[str]:
        return [f"{label}: {value}" for label, values in self.by_label().items() for value in values]


def abilities_of(bundle: Bundle, sources: list[Source]) -> Abilities:
    on_load, automatic = [one for _, one in shell_on_load(bundle)], [one for _, one in hooks(bundle)]
    active = [one for one in sources if not one.path.upper().startswith(("LICENSE", "CHANGELOG"))]
    shell = [
        *on_load,
        *(one.partition(": ")[2] for one in automatic),
        *(text for one in active for text in _shell_in(one)),
    ]
    commands = [
        word.strip()
        for text in shell
        for pair in _COMMAND.findall(_NOT_COMMANDS.sub(" _ ", text))
        for word in pair
    ]
    commands += [word for one in active if one.page for word in _INLINE.findall(one.text)]
    started = (one.find("subprocess.|os.|exec|spawn", _STARTED) for one in active if not one.page)
    commands += [found[1] for many in started for found in many]
    files = [found[0] for one in active for found in one.find(_OUTSIDE_HINTS, _OUTSIDE)]
    files += [target for one in active for _, target in links_out(one)]
    hosts = {found[1].lower() for one in active for found in one.find("://", _HOST)}
    defined = {
        name for text in shell for name in re.findall(r"(?m)^[ \t]*(?:function )?([\w-]+) ?\(\) ?\{", text)
    }
    return Abilities(
        _tidy(
            path
            for path in bundle.own_files
            if SCRIPT.search(path.lower()) or bundle.read(path).startswith(b"#!")
        ),
        _tidy(set(commands) - _BUILT_IN - defined),
        _tidy(hosts.difference(_NAMESPACES)),
        _tidy(name for one in active for name in _variables_in(one)),
        _tidy(files),
        _tidy(bundle.front.tools("allowed-tools")),
        _tidy(automatic),
        _tidy(on_load),
    )


def _shell_in(source: Source) -> Iterator[str]:
    if source.page:
        for block in source.page.blocks:
            code = source.text[block.start : block.end].partition("\n")[2].rstrip("`~ \n")
            if block.text in _SHELLS or (not block.text and code.lstrip("$ ").partition(" ")[0] in _KNOWN):
                yield code
    elif source.path.lower().endswith((".sh", ".bash", ".zsh", ".ps1")) or re.match(r"#!.*sh\b", source.text):
        yield source.text


def _variables_in(source: Source) -> set[str]:
    """Without those that the text sets for itself."""
    names = {found[1] for found in source.find("$|env", _VARIABLE)}
    own = _SET.findall(source.text) if names else []
    return names.difference(own, ("ARGUMENTS", "BASH_SOURCE", "CLAUDE_SKILL_DIR"))


def _tidy(values: Iterable[str]) -> list[str]:
    return sorted({safe(value, 300) for value in set(values) if value})
