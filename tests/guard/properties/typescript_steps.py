"""One step, with its flaw if it has one, in the words of Playwright Test."""

from tests.guard.properties.suite import WITHOUT_WAITING
from tests.guard.properties.writer import indent

_QUERIES = {"testid": "getByTestId", "label": "getByLabel", "text": "getByText", "css": "locator"}
_ACTIONS = {"goto": "goto", "click": "click", "check": "check", "fill": "fill", "select": "selectOption"}
_MATCHERS = {
    "text": "toHaveText",
    "pattern": "toHaveText",
    "contains": "toContainText",
    "value": "toHaveValue",
    "count": "toHaveCount",
    "url": "toHaveURL",
    "visible": "toBeVisible",
    "shows": "toBeVisible",
    "hidden": "toBeHidden",
    "above": "toBeGreaterThan",
    "equals": "toBe",
    "screenshot": "toHaveScreenshot",
}
_READS = {"above": "count", "equals": "innerText"}


class TypeScriptSteps:
    def query(self, locator, page):
        options = ["exact: true"] if locator.exact else []
        first = self.literal(locator.text)
        if locator.by == "role":
            first, options = self.literal("button"), [f"name: {first}", *options]
        code = f"{page}.{_QUERIES.get(locator.by, 'getByRole')}({', '.join([first, *_object(options)])})"
        other = f".or({page}.getByTestId({self.literal('fallback')}))"
        return code + {"": "", "first": ".first()", "nth": ".nth(0)", "or": other}[locator.widened]

    def statements(self, step, scope):
        page, text = scope.page, self.literal
        if step.flaw == "jump":
            return [f"await {page}.goto({text('/next')});"]
        if step.flaw == "trivial":
            return ["expect(true).toBe(true);"]
        subject = self.locator(step.locator, scope) if step.locator else page
        line = self._statement(step, subject, scope)
        inner = indent([line])
        return {
            "dispatched": [f"await {subject}.dispatchEvent({text('click')});"],
            "evaluated": [f"await {subject}.evaluate((node: HTMLElement) => node.click());"],
            "sleep": [f"await {page}.waitForTimeout(2000);", line],
            "route mock": [
                f"await {page}.route({text('**/api/**')}, (r) => r.fulfill({{ json: {{}} }}));",
                line,
            ],
            "early return": ["return;", line],
            "condition": [f"if (await {page}.getByTestId({text('ready')}).isVisible()) {{", *inner, "}"],
            "caught": ["try {", *inner, "} catch {}"],
            "retry loop": ["await expect(async () => {", *inner, "}).toPass();"],
        }.get(step.flaw, [line])

    def _statement(self, step, subject, scope):
        arguments = [] if step.value is None else [self.value(step.value, scope)]
        options = [f"timeout: {step.timeout}"] if step.timeout else []
        if step.verb in _ACTIONS:
            options += ["force: true"] if step.flaw == "force" else []
            return f"await {self.call(f'{subject}.{_ACTIONS[step.verb]}', *arguments, *_object(options))};"
        if step.verb == "shows":
            subject = f"{subject}.getByText({arguments.pop()})"
        elif step.verb == "screenshot":
            options.append(f"maxDiffPixels: {arguments.pop()}")
            arguments.append(self.literal("view.png"))
        elif step.verb == "pattern":
            inline = arguments[0].startswith(self.style.quote)
            arguments = [f"/{step.value}/" if inline else f"new RegExp({arguments[0]})"]
        elif step.verb in _READS:
            subject = f"await {subject}.{_READS[step.verb]}()"
        start = "expect.soft" if step.flaw == "soft" else "expect"
        matcher = f"{start}({subject}){'.not' * (step.flaw == 'negated')}.{_MATCHERS[step.verb]}"
        awaited = step.flaw != "unawaited" and step.verb not in WITHOUT_WAITING
        return f"{'await ' * awaited}{self.call(matcher, *arguments, *_object(options))};"


def _object(options):
    return [f"{{ {', '.join(options)} }}"] if options else []
