"""Calls on values that we cannot see into. Playwright's, known by name, become locators, reads or steps."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

from msgspec.structs import replace

from truegreen.testcode import checks, locators, spellings, terms
from truegreen.testcode.steps import StepKind
from truegreen.testcode.symbolic import assert_libraries, assertions, freezing, http, validators
from truegreen.testcode.symbolic.values import Arguments, Closure, Fields, Native, Promise, Value
from truegreen.testcode.terms import Site, Term, canonical, string_of

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine


def _names(words: str) -> frozenset[str]:
    return frozenset(map(canonical, words.split()))


ELEMENT_ACTIONS = _names(
    "click dblclick tap fill type pressSequentially press check uncheck setChecked selectOption "
    "setInputFiles hover focus blur clear dragTo dragAndDrop selectText dispatchEvent "
    "scrollIntoViewIfNeeded"
)
SCRIPTS = _names("evaluate evaluateAll evaluateHandle $eval $$eval eval_on_selector eval_on_selector_all")
MOCKS = _names("route routeFromHAR routeWebSocket addInitScript addScriptTag addStyleTag setContent")
REQUESTS = _names("get post put patch delete head fetch")
_PAGE_ACTIONS = MOCKS | _names(
    "goto reload goBack goForward setViewportSize emulateMedia addCookies clearCookies setOffline setFiles "
    "grantPermissions setGeolocation setExtraHTTPHeaders addLocatorHandler insertText"
)
_DEVICES = ("keyboard", "mouse", "touchscreen", "clock")
_ELEMENT_READS = _names(
    "textContent innerText innerHTML inputValue getAttribute isVisible isHidden isEnabled isDisabled "
    "isChecked isEditable"
)
_READS = _ELEMENT_READS | _names(
    "count all allTextContents allInnerTexts boundingBox title content screenshot ariaSnapshot cookies json "
    "text body elementHandle elementHandles storageState path allHeaders headerValue jsonValue"
)
_INSTANT_READS = _names("url status ok headers statusText suggestedFilename message")
_WAITS = _names(
    "waitForLoadState waitForResponse waitForRequest waitForEvent waitForNavigation waitForFunction "
    "expect_response expect_request expect_event expect_navigation expect_download expect_popup expect_page "
    "expect_file_chooser expect_console_message expect_request_finished expect_websocket"
)
_LIMITS = _names("setDefaultTimeout setDefaultNavigationTimeout")
_WITHOUT_EFFECT = _names(
    "close dispose bringToFront pause highlight attach unroute unrouteAll off removeListener "
    "removeAllListeners log debug info warn warning error exception saveAs mkdir mkdirSync makedirs "
    "stop newContext launch"
)
_REPORTING = re.compile(
    r"(?i)(?:console|logging|logger|allure|warnings|qase)\b|\S*\.(?:annotations|tracing)$"
)
_RENAMED = dict.fromkeys(("$eval", "evalonselector"), "evaluate")
_RENAMED |= dict.fromkeys(("$$eval", "evalonselectorall", "evaluateall"), "evaluateAll")
_MADE: dict[object, Term] = {}
_MOST_KEPT = 100_000
_LISTENING = _names("on once addListener")
_DEAFENING = _names("off removeListener removeAllListeners")
_NEVER_ASYNC = _names("on once push set add")
# The names that Python may give to leading arguments.
_POSITIONAL = (
    "selector url role text test_id index type name key value expected count files timeout_ms".split()
)


def call(machine: Machine, receiver: Term, method: str, given: Arguments) -> Value:
    name, site = canonical(method), given.site
    if machine.in_browser:
        return _unknown(machine, receiver, method, given)
    if name in locators.FINDERS or (name in locators.REFINERS and _refines(receiver, name, given)):
        return _locator(machine, receiver, method, given)
    if receiver.op != "locator" and (asserted := assert_libraries.call(machine, receiver, method, given)):
        return asserted
    if known := http.call(machine, receiver, method, given) or validators.call(
        machine, receiver, method, given
    ):
        return known
    if name == "newpage" or (name == "page" and receiver.op == "locator"):
        return _new_page(machine, receiver, name)
    if name in ("$", "queryselector", "$$", "queryselectorall") and given.values:
        found = locators.extended(receiver, "locator", [machine.freeze(given.values[0])], site)
        if name[-2:] in ("$$", "ll"):
            return machine.promised(_read(machine, found, "all", [], site))
        return machine.promised(replace(found, moment=machine.moment))
    if receiver is terms.NOTHING or not _is_playwright(receiver, name, given):
        return _unknown(machine, receiver, method, given)
    arguments, options = frozen_arguments(machine, given, in_browser=name in SCRIPTS or name in _IN_BROWSER)
    if _takes_selector(receiver, name, arguments):
        receiver, arguments = locators.extended(receiver, "locator", arguments[:1], site), arguments[1:]
    if arguments and (name in SCRIPTS or name in _IN_BROWSER):
        arguments[0] = spellings.script(arguments[0])
    elif name == "draganddrop" and arguments:
        arguments = [locators.extended(locators.links_of(receiver)[0], "locator", arguments, site)]
    elif name == "clear" and receiver.op == "locator":
        method, arguments = "fill", [terms.const("")]
    method = _RENAMED.get(name, method)
    if name in _INSTANT_READS:
        return _read(machine, receiver, method, arguments, site)
    if name in _READS:
        options.pop("path" if name == "screenshot" else "", None)
        if patience := options.pop("timeout", None):
            machine.record("wait", "waitToRead", receiver, site, (), {"timeout": patience})
        arguments += [terms.record(options)] * bool(options)
        return machine.promised(_read(machine, receiver, method, arguments, site))
    if name in ("waitfor", "waitforselector", "waitforurl"):
        return _wait_as_check(machine, receiver, method, arguments, options, site)
    if name in _LIMITS or name == "waitfortimeout":
        amount = arguments[0] if arguments else options.get("timeout", terms.UNDEFINED)
        if name in _LIMITS:
            machine.record("limit", name.removeprefix("set"), amount, site)
            return terms.UNDEFINED
        return machine.promised(terms.UNDEFINED, machine.record("sleep", "sleep", amount, site))
    result = _read(machine, receiver, method, arguments if name not in REQUESTS else arguments[:1], site)
    kind: StepKind = "wait" if name in _WAITS else "action"
    if name in SCRIPTS and script_effect(arguments) == "reads":
        return machine.promised(result)
    step = machine.record(kind, method, receiver, site, tuple(arguments), options)
    result.moment = machine.moment
    return result if name.startswith("expect") else machine.promised(result, step)


_IN_BROWSER = _names("waitForFunction addInitScript")
_ALL_KNOWN = ELEMENT_ACTIONS | SCRIPTS | _PAGE_ACTIONS | _READS | _INSTANT_READS | _WAITS | _LIMITS
_ALL_KNOWN |= _names("waitFor waitForSelector waitForURL waitForTimeout")
_CHANGING = re.compile(
    r"\.(?:click|submit|requestSubmit|dispatchEvent|remove\w*|append\w*|prepend|insert\w+|replace(?:With|Child\w*"
    r"|State)|set[A-Z]\w*|clear|pushState|assign|reload|toggle\w*|add|showModal|close|dispatch|commit|reset)\("
    r"|[\w\]] ?=\(|\.\w+\s*[-+]?=[^=>]|\bfetch\(.*method|\bdelete\s"
)


def script_effect(script: Sequence[Term]) -> str:
    """`edits` the page, `calls` the app's own code, which may do anything, or only `reads`."""
    code = script[0] if script else terms.NOTHING
    if terms.is_operation(code, "function"):
        texts = [part.text for part in code.parts[0].parts]
    else:
        source = string_of(code) or code.text
        texts = [source, source.rpartition("=>")[2].strip(" {\n")]
    return (
        "edits"
        if any(map(_CHANGING.search, texts))
        else "calls"
        if any(map(_APP_CALL.match, texts))
        else "reads"
    )


_APP_CALL = re.compile(
    r"(?:window|globalThis)(?:\.\w+)*\.(?!get|is|has|scroll|match|read|to[A-Z]|includes)\w+\("
)


def _locator(machine: Machine, receiver: Term, method: str, given: Arguments) -> Term:
    """Page objects make the same locators for every test, so those made of the very same terms are kept."""
    values, options = given.values, given.named
    if values and type(last := values[-1]) is Fields and not (last.rest or options):
        values, options = values[:-1], last.values
    key = (receiver, method, given.site, *values, *options.items())
    is_plain = all(type(one) is Term for one in (*values, *options.values()))
    if is_plain and (known := _MADE.get(key)):
        return known
    arguments, named = frozen_arguments(machine, given, skip=("name",), spelling=str)
    made = locators.extended(receiver, method, arguments + [terms.record(named)] * bool(named), given.site)
    if is_plain and len(_MADE) < _MOST_KEPT:
        _MADE[key] = made
    return made


def _is_playwright(receiver: Term, name: str, given: Arguments) -> bool:
    if name in REQUESTS:
        first = given.get(0, "url")
        is_address = isinstance(first, Term) and "/" in first.text
        return is_address or (
            bool(re.search(r"(?i)(?:request|context\(.*\)|api\w*)$", receiver.text)) and name != "get"
        )
    if name == "type" and not (given.values or given.named):  # as of a console message
        return False
    if name in ("count", "title", "text", "path", "all") and (
        given.values or receiver.op in ("const", "join")
    ):
        return False
    return name in _ALL_KNOWN or (receiver.op == "attribute" and receiver.value in _DEVICES)


def _refines(receiver: Term, name: str, given: Arguments) -> bool:
    """Arrays have a filter too."""
    return receiver.op == "locator" or (
        receiver is not terms.NOTHING
        and name != "describe"
        and not any(
            isinstance(one, Closure | Native) or getattr(one, "op", "") == "name" for one in given.values
        )
    )


def _takes_selector(receiver: Term, name: str, arguments: list[Term]) -> bool:
    """The older `page.click(selector)`, for `page.locator(selector).click()`."""
    if name in ("waitforselector", "$eval", "$$eval", "evalonselector", "evalonselectorall"):
        return bool(arguments)
    if receiver.op == "locator" or (receiver.op == "attribute" and receiver.value in _DEVICES):
        return False
    with_value = (
        "fill type press selectoption setinputfiles setchecked dispatchevent getattribute dragto".split()
    )
    return (name in ELEMENT_ACTIONS or name in _ELEMENT_READS) and len(arguments) > (name in with_value)


def _new_page(machine: Machine, receiver: Term, name: str) -> Value:
    """Pages are numbered, so that it makes no difference which fixture or context opened one."""
    if name == "page":
        return locators.links_of(receiver)[0]
    if terms.method_of(receiver) == "newcontext" and len(receiver.parts) > 1 and receiver.site:
        options = {canonical(key): value for key, value in terms.fields_of(receiver.parts[1]).items()}
        machine.record("call", "newContext", terms.name("browser"), receiver.site, (), options)
    machine.pages += 1
    return machine.promised(terms.name(f"page{machine.pages if machine.pages > 1 else ''}"))


def _read(machine: Machine, receiver: Term, method: str, arguments: list[Term], site: Site) -> Term:
    read = terms.call(receiver, method, arguments, site)
    if read.moment is None or (receiver.text.startswith("page") and receiver.op != "call"):
        read.moment = machine.moment
    return read


def _wait_as_check(
    machine: Machine,
    subject: Term,
    method: str,
    arguments: list[Term],
    options: dict[str, Term],
    site: Site,
) -> Value:
    """These waits fail as an assertion does, and tests use them as one."""
    if canonical(method) == "waitforurl":
        address = arguments[0] if arguments else terms.NOTHING
        if (glob := string_of(address)) and "*" in glob:
            source = re.escape(glob).replace(r"\*\*", ".*").replace(r"\*", "[^/]*").replace("\\-", "-")
            address = terms.pattern(f"^{source}$".removeprefix("^.*").removesuffix(".*$"), "", address.site)
        (check,) = checks.of_matcher(subject, "toHaveURL", [address], {}, False)
    else:
        state = options.pop("state", terms.const("visible"))
        check = checks.of_state(subject, string_of(state) or state.text)
    return machine.promised(subject, *assertions.record(machine, method, [check], options, site))


def frozen_arguments(
    machine: Machine,
    given: Arguments,
    skip: tuple[str, ...] = (),
    in_browser: bool = False,
    spelling: type[str] | None = None,
) -> tuple[list[Term], dict[str, Term]]:
    """Leading arguments, and the options that end a call in either language."""
    named = dict(given.named)
    leading = [named.pop(key) for key in _POSITIONAL if key in named and key not in skip] if named else []
    arguments = [_argument(machine, value, in_browser) for value in given.values + leading]
    while arguments and arguments[-1].text == "undefined":
        arguments.pop()
    arguments[-1:] = map(spellings.as_object, arguments[-1:])
    options = terms.fields_of(arguments.pop()) if arguments and arguments[-1].op == "object" else {}
    options |= {key: _argument(machine, value, in_browser) for key, value in named.items()}
    spell = spelling or canonical
    return arguments, {spell(key): value for key, value in options.items() if value.text != "null"}


def _argument(machine: Machine, value: Value, in_browser: bool, event: str = "") -> Term:
    if isinstance(value, Closure):
        term, steps = freezing.function_term(machine, value, in_browser, event)
        machine.steps += steps
        return term
    return machine.freeze(machine.awaited(value) if isinstance(value, Promise) else value)


def _unknown(machine: Machine, receiver: Term, method: str, given: Arguments) -> Value:
    name = canonical(method)
    if name in ("print", "pprint") or _REPORTING.match(receiver.text):
        return terms.UNDEFINED
    event = (string_of(given.get(0)) or "") if name in _LISTENING else ""
    with machine.guarded("retry", terms.NOTHING, given.site) if "retry" in name else nullcontext():
        arguments = [_argument(machine, value, machine.in_browser, event) for value in given.values]
    named = {key: _argument(machine, value, machine.in_browser) for key, value in given.named.items()}
    made = spellings.call(
        receiver, method, arguments + [terms.record(named, given.site)] * bool(named), given.site
    )
    only_listens = name in ("on", "once") and made.text.endswith(", function([]))")
    stops_listening = name in _DEAFENING and string_of(given.get(0)) in ("pageerror", "console")
    made.unrecorded = stops_listening or (
        made.op == "call"
        and name not in spellings.ONLY_COMPUTES
        and (machine.in_browser or not (name in _WITHOUT_EFFECT or only_listens))
    )
    return made


def record_unknown(machine: Machine, value: Value, site: Site, is_awaited: bool = True) -> None:
    """An unknown call is a step where it is awaited, or made for its effect alone."""
    if not (isinstance(value, Term) and value.unrecorded):
        return
    value.unrecorded = False
    arguments = value.parts[1:]
    has_options = bool(arguments) and arguments[-1].op == "object"
    options = terms.fields_of(arguments[-1]) if has_options else {}
    step = machine.record(
        "call",
        value.value,
        value.parts[0],
        value.site or site,
        arguments[: len(arguments) - has_options],
        options,
    )
    if not is_awaited and canonical(value.value) not in _NEVER_ASYNC:
        machine.promised(value, step)
