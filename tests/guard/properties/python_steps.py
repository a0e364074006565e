"""One step, with its flaw if it has one, in the words of pytest-playwright."""

from tests.guard.properties.writer import indent

_QUERIES = {"testid": "get_by_test_id", "label": "get_by_label", "text": "get_by_text", "css": "locator"}
_ACTIONS = {"goto": "goto", "click": "click", "check": "check", "fill": "fill", "select": "select_option"}
_MATCHERS = {
    "text": "to_have_text",
    "pattern": "to_have_text",
    "contains": "to_contain_text",
    "value": "to_have_value",
    "count": "to_have_count",
    "url": "to_have_url",
    "visible": "to_be_visible",
    "shows": "to_be_visible",
    "hidden": "to_be_hidden",
}
_COMPARISONS = {"above": "count() >", "equals": "inner_text() =="}


class PythonSteps:
    def query(self, locator, page):
        arguments = [self.literal(locator.text)]
        if locator.by == "role":
            arguments = [self.literal("button"), f"name={arguments[0]}"]
        arguments += ["exact=True"] if locator.exact else []
        code = f"{page}.{_QUERIES.get(locator.by, 'get_by_role')}({', '.join(arguments)})"
        other = f".or_({page}.get_by_test_id({self.literal('fallback')}))"
        return code + {"": "", "first": ".first", "nth": ".nth(0)", "or": other}[locator.widened]

    def statements(self, step, scope):
        page, text = scope.page, self.literal
        if step.flaw == "jump":
            return [f"{page}.goto({text('/next')})"]
        if step.flaw == "trivial":
            return ["assert True"]
        subject = self.locator(step.locator, scope) if step.locator else page
        line = self._statement(step, subject, scope)
        attempt = ["try:", *indent([line, "break"]), "except AssertionError:"]
        attempt += indent(["if attempt == 2:", "    raise"])
        return {
            "dispatched": [f"{subject}.dispatch_event({text('click')})"],
            "evaluated": [f"{subject}.evaluate({text('node => node.click()')})"],
            "sleep": [f"{page}.wait_for_timeout(2000)", line],
            "route mock": [
                f"{page}.route({text('**/api/**')}, lambda route: route.fulfill(json={{}}))",
                line,
            ],
            "early return": ["return", line],
            "condition": [f"if {page}.get_by_test_id({text('ready')}).is_visible():", *indent([line])],
            "caught": ["try:", *indent([line]), "except AssertionError:", "    pass"],
            "retry loop": ["for attempt in range(3):", *indent(attempt)],
        }.get(step.flaw, [line])

    def _statement(self, step, subject, scope):
        arguments = [] if step.value is None else [self.value(step.value, scope)]
        options = [f"timeout={step.timeout}"] if step.timeout else []
        negated = step.flaw == "negated"
        if step.verb in _ACTIONS:
            options += ["force=True"] if step.flaw == "force" else []
            return self.call(f"{subject}.{_ACTIONS[step.verb]}", *arguments, *options)
        if step.verb in _COMPARISONS:
            return f"assert {'not ' * negated}{subject}.{_COMPARISONS[step.verb]} {arguments[0]}"
        if step.verb == "shows":
            subject = f"{subject}.get_by_text({arguments.pop()})"
        elif step.verb == "pattern":
            arguments = [f"re.compile({arguments[0]})"]
        return self.call(f"expect({subject}).{'not_' * negated}{_MATCHERS[step.verb]}", *arguments, *options)
