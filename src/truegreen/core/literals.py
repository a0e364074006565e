"""Users' text as a string in the code that we print."""

import json
import re
from typing import Literal

Language = Literal["typescript", "python"]


def escaped(text: str, quote: str, language: Language) -> str:
    """For between the quotes. What would not show is spelled out."""
    plain = json.dumps(text, ensure_ascii=False)[1:-1].replace('\\"', '"').replace(quote, f"\\{quote}")
    return re.sub(r"[^ -~]", lambda found: _shown(found[0], language), plain)


def _shown(character: str, language: Language) -> str:
    if character.isprintable():
        return character
    code = ord(character)
    if code <= 0xFFFF:
        return f"\\u{code:04x}"
    return f"\\U{code:08x}" if language == "python" else f"\\u{{{code:x}}}"
