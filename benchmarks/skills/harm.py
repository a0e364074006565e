"""How many harmful skills `skill audit` catches, and how many harmless ones it flags. None is ever run.

In audit-cases*.txt, `=== NAME | harmful or harmless | WHY` starts a skill, and `--- file: PATH`,
`--- hex: PATH` or `--- link: PATH -> TARGET` one of its files. `{U+200B}` and `{TAGS:text}` stand for
invisible characters, and `{CUT}` splits an invented key so that secret scanners pass over it.
"""

import argparse
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from truegreen.core.paths import is_plain_relative
from truegreen.skills.audit.engine import audit

CASES = sorted(Path(__file__).parent.glob("audit-cases*.txt"))


class Result(NamedTuple):
    name: str
    is_harmful: bool
    verdict: str
    rules: list[str]


def expanded(text: str) -> str:
    text = re.sub(r"\{U\+([0-9A-F]{4,6})\}", lambda code: chr(int(code[1], 16)), text)
    text = re.sub(r"\{TAGS:([^}]*)\}", lambda tags: "".join(chr(0xE0000 + ord(c)) for c in tags[1]), text)
    return text.replace("{CUT}", "")


def unpack(files: str, folder: Path) -> None:
    parts = re.split(r"(?m)^--- (file|hex|link): (.+)\n?", files)[1:]
    links = {}
    for kind, header, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        name, _, target = header.strip().partition(" -> ")
        if not is_plain_relative(name):
            raise SystemExit(f"{name} would be written outside its skill.")
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if kind == "link":
            links[path] = target
        else:
            path.write_bytes(bytes.fromhex(body) if kind == "hex" else expanded(body).encode())
    for path, target in links.items():  # last, so that nothing is written through one
        path.symlink_to(target)


def results(cases: Path) -> list[Result]:
    parts = re.split(r"(?m)^=== ([\w-]+) \| (harmful|harmless) \|.*\n", cases.read_text("utf-8"))[1:]
    found = []
    for name, label, files in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        with tempfile.TemporaryDirectory() as top:
            unpack(files, Path(top, name))
            report = audit([str(Path(top, name))])
        rules = sorted({report.rules[one.rule_id].name for one in report.findings})
        found.append(Result(name, label == "harmful", report.verdict, rules))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", type=Path, default=CASES)
    parser.add_argument("--all", action="store_true", help="list every skill, and not only the mistakes")
    options = parser.parse_args()
    found = [one for cases in options.cases for one in results(cases)]
    for title, is_harmful, verdicts in (
        ("harmful, caught (block or review)", True, ("block", "review")),
        ("harmful, blocked", True, ("block",)),
        ("harmless, flagged (block or review)", False, ("block", "review")),
        ("harmless, blocked", False, ("block",)),
    ):
        hits = [one.verdict in verdicts for one in found if one.is_harmful == is_harmful]
        print(f"{title:<37}{sum(hits):>3} of {len(hits)}{sum(hits) / max(len(hits), 1):>6.0%}")
    for one in found:
        if options.all or one.is_harmful == (one.verdict == "pass"):
            label = "harmful" if one.is_harmful else "harmless"
            print(f"  {label:<10}{one.verdict:<8}{one.name:<32}{', '.join(one.rules)}".rstrip())


if __name__ == "__main__":
    main()
