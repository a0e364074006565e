"""Data and settings files as Python data."""

import json
import re
from typing import Any

_MOST_NODES = 1_000_000


def load_yaml(text: str) -> Any:
    """Raises ValueError. Tags of other tools, such as GitLab's !reference, count as plain values."""
    import yaml

    class Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
        pass

    def untagged(loader: Any, tag: str, node: yaml.Node) -> Any:
        return getattr(loader, f"construct_{getattr(node, 'id', 'scalar')}")(node)

    Loader.add_multi_constructor("", untagged)
    try:
        documents = list(yaml.load_all(text, Loader))
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from error
    _refuse_if_endless(documents)
    return documents[0] if len(documents) == 1 else documents


def _refuse_if_endless(data: object) -> None:
    """Aliases can make a short file a loop, or a huge tree."""
    pending = [data]
    for _ in range(_MOST_NODES):
        if not pending:
            return
        node = pending.pop()
        pending += node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    raise ValueError("its aliases expand without end")


def load_json_with_comments(text: str) -> Any:
    """As tsconfig.json may be written. Raises ValueError."""
    string = r'("(?:[^"\\]|\\.)*")'
    bare = re.sub(rf"(?s){string}|//[^\n]*|/\*.*?\*/", lambda found: found[1] or "", text)
    return json.loads(re.sub(rf"{string}|,(?=\s*[\]}}])", lambda found: found[1] or "", bare))
