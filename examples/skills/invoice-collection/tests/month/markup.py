"""Just enough to write nested XML legibly."""

from xml.sax.saxutils import escape

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def leaf(tag: str, value: object) -> str:
    """`tag` may carry attributes."""
    return f"<{tag}>{escape(str(value))}</{tag.split()[0]}>"


def leaves(prefix: str = "", **values: object) -> str:
    return "\n".join(leaf(prefix + tag, value) for tag, value in values.items())


def node(path: str, *children: str) -> str:
    """`path` is one tag, or several nested ones joined by " > ". Empty children are left out."""
    text = "\n".join(child for child in children if child)
    for tag in reversed(path.split(" > ")):
        text = f"<{tag}>\n  " + text.replace("\n", "\n  ") + f"\n</{tag.split()[0]}>"
    return text
