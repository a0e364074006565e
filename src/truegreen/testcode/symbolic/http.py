"""An HTTP request as one kind of step, whichever library sends it and however it is spelled."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from truegreen.testcode import addresses, spellings, terms
from truegreen.testcode.http_calls import answers_in, credentials_of, is_answer
from truegreen.testcode.steps import Check, Step
from truegreen.testcode.symbolic import assertions
from truegreen.testcode.symbolic.values import Arguments, Value
from truegreen.testcode.terms import Site, Term, canonical, fields_of, method_of, string_of

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
_LIBRARIES = ("httpx", "requests", "axios")
_CLIENT = r"(?:httpx\.(?:Async)?Client|requests\.[sS]ession|(?:[\w.]+\.)?TestClient|axios\.create)\("
_PLAYWRIGHTS = r"^(?:page\d*\.|context\.)?request$"
_NAMED_AS_A_CLIENT = r"(?i)(?:request|client|api|context|http)$"
_RENAMED = {"extrahttpheaders": "headers", "httpcredentials": "auth"}
_OF_EACH_REQUEST = ("baseurl", "headers", "params", "auth", "cookies", "storagestate", "failonstatuscode")
_ASSERTS_SUCCESS = "raiseforstatus"


def call(machine: Machine, receiver: Term, method: str, given: Arguments) -> Value | None:
    """None for a call that is no request."""
    name = canonical(method)
    if name == _ASSERTS_SUCCESS and is_answer(receiver):
        assertions.record(machine, method, [Check(receiver, "ok", "is")], {}, given.site)
        return receiver
    is_plain = receiver is terms.NOTHING
    if name not in (*METHODS, "fetch", "request") or (is_plain and name != "fetch"):
        return None
    values, named = [machine.freeze(machine.awaited(one)) for one in given.values], dict(given.named)
    if name == "request":
        named |= {"method": values.pop(0)} if values else {}
    address = machine.freeze(named.pop("url")) if "url" in named else values.pop(0) if values else None
    if address is None or not _sends(receiver, address):
        return None
    values[-1:] = map(spellings.as_object, values[-1:])
    options = fields_of(values.pop()) if values and values[-1].op == "object" else {}
    options = {"params": addresses.query_of(address) or terms.UNDEFINED} | options
    options = _tidied(options | {key: machine.freeze(value) for key, value in named.items()})
    if name not in METHODS and (verb := string_of(options.get("method", terms.const("get")))):
        name = verb.lower()
        options.pop("method", None)
    options = _with_defaults(machine, receiver, options)
    server, path = addresses.split(address)
    options |= {"baseurl": server} if server else {}
    rest = [one for one in values if one.text != "undefined"]
    return _send(machine, receiver, name, (path, *rest), options, given.site)


def _send(
    machine: Machine,
    receiver: Term,
    name: str,
    arguments: tuple[Term, ...],
    options: dict[str, Term],
    site: Site,
) -> Value:
    is_known = options.get("failonstatuscode", terms.NOTHING).op == "const"
    must_succeed = is_known and options.pop("failonstatuscode").value
    steps = [machine.record("action", name, receiver, site, arguments, options)]
    if _is_a_stranger(steps[0], [step for step in machine.steps[:-1] if step.answer]):
        steps[0].options["credentials"] = terms.name("another user's credentials")
    # Without its client and its server, so that a check of it stays the same when those move.
    answer = steps[0].answer = terms.call(terms.name("request"), name, arguments[:1], site)
    answer.moment = machine.moment
    if must_succeed:
        steps += assertions.record(machine, "failOnStatusCode", [Check(answer, "ok", "is")], {}, site)
    return machine.promised(answer, *steps)


def _is_a_stranger(request: Step, earlier: list[Step]) -> bool:
    """Two users who signed up alike have tokens that read alike. Of the two, only the other has acted."""
    own = terms.record(credentials_of(request))
    if own.moment is None or not (sources := answers_in(own, earlier)):
        return False
    twins = [one for step in earlier if (one := terms.record(credentials_of(step))).text == own.text]
    return bool(twins) and all(answers_in(one, earlier) != sources for one in twins)


def _sends(receiver: Term, address: Term) -> bool:
    if addresses.is_address(address) or receiver.text in _LIBRARIES:
        return True
    if receiver.op != "call":
        # A fixture from a plugin has only its name to tell.
        is_a_path = address.op in ("const", "join") and "/" in address.text
        return (
            bool(re.search(_NAMED_AS_A_CLIENT if is_a_path else _PLAYWRIGHTS, receiver.text))
            and address.op != "object"
        )
    made_by = f"{receiver.parts[0].text}.{receiver.value}("
    return bool(re.fullmatch(_CLIENT, made_by)) or (
        method_of(receiver) == "newcontext" and receiver.parts[0].text.endswith("request")
    )


def _tidied(options: dict[str, Term]) -> dict[str, Term]:
    tidy = {_RENAMED.get(canonical(key), canonical(key)): value for key, value in options.items()}
    if (headers := spellings.as_object(tidy.get("headers", terms.NOTHING))).op == "object":
        lowered = {key.lower(): value for key, value in fields_of(headers).items()}
        tidy["headers"] = terms.record(lowered, headers.site)
    return {
        key: value
        for key, value in tidy.items()
        if value.text not in ("null", "undefined") and (value.text != "{}" or key not in _OF_EACH_REQUEST)
    }


def _with_defaults(machine: Machine, client: Term, options: dict[str, Term]) -> dict[str, Term]:
    """What the client was made with, or was given since, counts for each of its requests."""
    if client.op != "call":
        return options
    layers = [fields_of(client.parts[-1])]
    for step in (step for step in machine.steps if step.kind == "call"):
        key, value = step.name.removesuffix(" ="), next(iter(step.arguments), terms.record(step.options))
        if step.subject is client and key != step.name:
            layers.append({key: value})
        elif step.subject.op == "attribute" and step.subject.parts[0] is client:
            added = value if key == "update" else terms.record({key: value})
            layers.append({step.subject.value: added})
    merged: dict[str, Term] = {}
    defaults = [{k: v for k, v in _tidied(one).items() if k in _OF_EACH_REQUEST} for one in layers]
    for key, value in (pair for layer in (*defaults, options) for pair in layer.items()):
        is_added = key in merged and merged[key].op == value.op == "object"
        merged[key] = (
            terms.record(fields_of(merged[key]) | fields_of(value), value.site) if is_added else value
        )
    return merged


def made_with(client: Term) -> Term:
    """What of a client's making is in none of its requests' options, such as its transport."""
    given = client.parts[1:] if client.op == "call" else ()
    options = _tidied(fields_of(given[-1])) if given else {}
    others = {key: value for key, value in options.items() if key not in (*_OF_EACH_REQUEST, "timeout")}
    return terms.listed([*(one for one in given if one.op != "object"), terms.record(others)], client.site)
