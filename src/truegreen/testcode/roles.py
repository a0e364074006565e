"""What a changed file is: part of the app, of the tests, or of neither."""

import re
from typing import Literal

Side = Literal["app", "test", "other"]

_TEST_FOLDER = re.compile(
    r"(?i)(?:[\w.]+[-_.])?(?:e2e|tests?|playwright)(?:[-_.]\w+)?|specs?|__\w+__|page[-_]?objects?"
    r"|.*-snapshots"
)
_TEST_FILE = re.compile(
    r"(?i).*[._-](?:spec|test|e2e)\.\w+|test_.*\.py|conftest\.py|pytest\.ini"
    r"|playwright.*\.config\.\w+|global[-.](?:setup|teardown)\.\w+"
)
_NOT_SHIPPED = re.compile(
    r"(?i)(?:readme|changelog|changes|history|contributing|licen[cs]e|authors|notice|security"
    r"|code_of_conduct|codeowners|todo)(?:\.(?:md|rst|txt|adoc))?"
    r"|\.(?:git\w+|editorconfig|prettier.*|eslint.*|pre-commit.*|env\.(?:example|sample))"
    r"|eslint\.config\..*|.*\.(?:stories\.\w+|d\.ts)"
)
SERVES = re.compile(
    r"(?m)^\s*(?:from|import) +(?:flask|django|fastapi|starlette|aiohttp|http\.server)"
    r"|createServer\(|[\"']express[\"']"
)
CODE = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx", ".py", ".json", ".vue", ".svelte")
STYLES = (".css", ".scss", ".sass", ".less", ".styl")
PROSE = (".md", ".mdx", ".rst", ".txt", ".adoc")
TEMPLATE_COMMENT = r"\{#(?!(?:if|each|await|key|snippet)\b)"  # as Jinja opens one, and Svelte a block


def side_of(path: str, test_paths: frozenset[str]) -> Side:
    """`test_paths` are files and folders that the run itself showed to be test code."""
    *folders, name = path.split("/")
    if _NOT_SHIPPED.fullmatch(name) or (name.endswith(PROSE) and folders[:1] in (["docs"], ["doc"])):
        return "other"
    if folders[:1] in ([".github"], [".vscode"], [".idea"], [".circleci"]):
        return "other"
    known = any("/".join([*folders, name][:depth]) in test_paths for depth in range(1, len(folders) + 2))
    return (
        "test" if known or _TEST_FILE.fullmatch(name) or any(map(_TEST_FOLDER.fullmatch, folders)) else "app"
    )
