"""What an error's text tells of an HTTP answer, in the wordings of the usual clients and validators."""

import re
from typing import Literal

import msgspec

from truegreen.runs.symptom import Symptom

_METHOD = r"(?P<method>GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)"
_STATUS = r"(?P<status>[1-5]\d\d)"
_TELLINGS = (
    rf"{_METHOD} (?P<url>(?:https?:/)?/\S*) (?:answered|returned|failed with|gave|->|→) "
    rf"{_STATUS}\b:? ?(?P<body>.*)",
    rf"(?s)→ {_METHOD} (?P<url>\S+).*?← {_STATUS}\b(?:.*?Response text:\s*(?P<body>.*))?",  # Playwright's log
    rf"(?:error|response) '{_STATUS}[^'\n]*' for url '(?P<url>[^'\n]+)'",  # httpx
    rf"{_STATUS} (?:Client|Server) Error: .* for url: (?P<url>\S+)",  # requests
    rf"<(?:Wrapper\w*)?Response [^>\n]{{0,40}}?\[{_STATUS}\b"
    r"|<APIResponse url='(?P<url>[^'\n]+)' status=(?P<also>\d{3})",
)
_NAME = r"[\w$-]+"
_LOST = (
    rf"required property '({_NAME})'",  # Ajv
    rf"'({_NAME})\\?' is a required property",  # jsonschema
    rf"(?m)^(?:\S*\.)?({_NAME})\n +Field required",  # pydantic
    rf"(?m)^KeyError: '(?![A-Z0-9_]+')({_NAME})'",
    rf"(?m)^Expected path: \W*(?:[\w.]*\.)?({_NAME})\W*\nReceived path",
    rf"(?m)^(?:AssertionError: )?assert '({_NAME})' in \{{",
    rf"found no (?:[\w.]*\.)?({_NAME}): {_METHOD.replace('?P<method>', '?:')} ",
)
_RETYPED = (
    rf"/({_NAME}) must be (?:string|number|integer|boolean|array|object)",
    rf"\.({_NAME})(?:\[\d+\])?: .{{0,200}}? is not (?:of type|valid under any)",
    rf"(?s)is not of type .*\nOn instance(?:\[[^\]\n]*\])*\['({_NAME})'\]",
    rf"(?m)^(?:\S*\.)?({_NAME})\n +Input should be a valid",
)
_ZOD_ISSUE = r'(?s)\{[^{}]*"invalid_type"[^{}]*\}'
_OF_A_SCHEMA = (
    r"(?i)ValidationError|ZodError|\bbody(?:[/.\[]\S*)?(?: must |: )|body is not JSON|\"instancePath\""
)
# Sound code throws these on a body of another shape. A slip of the pen names no method of JSON's types.
_MISREAD = (
    r"\.(?:map|filter|forEach|find|some|every|includes|join|slice|sort|reduce|at|split|trim|match|replace"
    r"|startsWith|endsWith|to(?:Lower|Upper)Case|toFixed) is not a function|is not iterable"
    r"|Cannot (?:read propert|destructure)|is not valid JSON|Unexpected end of JSON|JSONDecodeError"
    r"|(?:TypeError|AttributeError): .*(?:'(?:NoneType|int|float|bool|str|list|dict)'|indices must be)"
)
_NOTHING = ("undefined", "None")


class Told(msgspec.Struct, frozen=True):
    status: int
    method: str = ""
    url: str = ""
    body: str = ""


class Flaw(msgspec.Struct, frozen=True):
    """Of a body. The last two kinds have no field."""

    kind: Literal["lost", "retyped", "off-schema", "unreadable"]
    field: str = ""


def answer_in(message: str) -> Told | None:
    for telling in _TELLINGS:
        if found := re.search(telling, message):
            parts = {name: text or "" for name, text in found.groupdict().items()}
            status = int(parts["status"] or parts["also"])
            return Told(status, parts.get("method", ""), parts.get("url", ""), parts.get("body", ""))
    return None


def statuses_compared(symptom: Symptom, message: str) -> tuple[int, str] | None:
    """The status that came and those that were expected, if the values look like statuses."""
    wanted, came = symptom.expected or "", symptom.received or ""
    if re.search(r"(?m)^Received array:|assert \d{3} in ", message):
        wanted, came = came, wanted
    listed = re.findall(r"(?<![\d.])[1-5]\d\d(?![\d.])", wanted[:200])
    if not (listed and re.fullmatch(r"[1-5]\d\d", came)):
        return None
    bound = re.search(r"(?m)(?:^Expected: |assert \d{3} )([<>]=?|not|!=) ", message)
    how = (
        {"<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}.get(bound[1], "not ")
        if bound
        else ""
    )
    return int(came), how + " or ".join(dict.fromkeys(listed))


def flaws_in(symptom: Symptom, message: str, statement: str) -> list[Flaw]:
    """Empty where a field merely has another value. `statement` is the line that failed."""
    found = [Flaw("lost", name) for pattern in _LOST for name in re.findall(pattern, message)]
    found += [Flaw("retyped", name) for pattern in _RETYPED for name in re.findall(pattern, message)]
    for issue in re.findall(_ZOD_ISSUE, message):
        if named := re.search(rf'"({_NAME})"(?:,\s*\d+)*\s*\]', issue):
            found.append(Flaw("lost" if re.search(r"received\W+undefined", issue) else "retyped", named[1]))
    found += _in_a_difference(message) or _in_one_value(symptom, message, statement)
    if not found and re.search(_OF_A_SCHEMA, message):
        return [Flaw("off-schema")]
    is_misread = symptom.kind == "thrown" and re.search(_MISREAD, symptom.headline)
    return list(dict.fromkeys(found)) or [Flaw("unreadable")] * bool(is_misread)


def fields_that_differ(message: str) -> list[tuple[str, str, str | None]]:
    """From the difference of two objects: each name, what was expected, and what came if anything did."""
    wanted, came = (dict(re.findall(rf'(?m)^\{sign} +"({_NAME})": (.*?),?$', message)) for sign in "-+")
    return [(name, value, came.get(name)) for name, value in wanted.items()]


def _in_a_difference(message: str) -> list[Flaw]:
    return [
        Flaw("lost" if came is None else "retyped", name)
        for name, wanted, came in fields_that_differ(message)
        if came is None or _type_of(wanted) != _type_of(came)
    ]


def _in_one_value(symptom: Symptom, message: str, statement: str) -> list[Flaw]:
    if unread := re.search(r"of undefined \(reading '(\w+)'\)", message):
        holders = re.findall(rf"\.(\w+)(?:\[[^\]]*\])?[!?]?(?:\.{unread[1]}\b|\[{unread[1]}\])", statement)
        return [Flaw("lost", name) for name in holders[:1]]
    if not symptom.matcher and symptom.kind == "thrown" and "assert" not in symptom.headline.lower():
        return []
    if not (field := field_in(statement)):
        return [Flaw("unreadable")] * (symptom.received in _NOTHING)
    if symptom.received in _NOTHING or "assert None is not None" in message:
        return [Flaw("lost", field)]
    shown = re.search(r"(?m)^Expected: (.+)\nReceived: +(.+)|assert (\S+) == (\S+)$", message)
    types = {_type_of(one) for one in shown.groups() if one} if shown else set()
    asks_for_a_type = re.search(r"\btypeof\b|isinstance\(|isArray\(|must be a number", statement + message)
    return [Flaw("retyped", field)] * bool(asks_for_a_type or (len(types) > 1 and "" not in types))


def field_in(statement: str) -> str:
    """The last that an assertion reads on the side of what came."""
    came = re.split(r"\)\s*\.(?:not\.)?to[A-Z]| (?:==|!=|is|in|[<>]=?) ", statement)[0]
    names = re.findall(rf"""\.(?!length\b)(\w+)\b(?!\()|(?:\[|\.get\()["']({_NAME})["']""", came)
    return "".join(names[-1]) if names else ""


def _type_of(shown: str) -> str:
    shapes = {
        "string": r"""["']|Any<String>|String(?:Containing|Matching)""",
        "number": r"-?\d|Any<Number>",
        "boolean": r"[tT]rue|[fF]alse|Any<Boolean>",
        "null": "null|None",
        "array": r"\[|Array|Any<Array>",
        "object": r"\{|Object|Any<Object>",
    }
    return next((name for name, shape in shapes.items() if re.match(shape, shown)), "")
