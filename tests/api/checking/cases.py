"""For each rule and language: suites that break that rule alone, and look-alikes that break none."""

from tests.api.checking.suites import PYTHON, TYPESCRIPT, edited, moved

KEY = "k7Qd92mXw4Lp08Zr5Vb1Tn6Yc3"


def cases_in(language):
    client, spec, files = language.client, language.spec, language.files()

    def either(typescript, python):
        return typescript if language is TYPESCRIPT else python

    def in_spec(typescript, python, given=files):
        return edited(given, spec, *either(typescript, python))

    def in_client(typescript, python):
        return edited(files, client, *either(typescript, python))

    def renamed(old, new):
        return {path.replace(old, new): text.replace(old, new) for path, text in files.items()}

    def commented(old, new):
        return in_spec((f"// {old}", f"// {new}"), (f"# {old}", f"# {new}"))

    def asserting(typescript, python):
        return in_spec(
            ("expect(response.status()).toBe(201)", typescript),
            ("assert response.status_code == 201", python),
        )

    def signed_with(token, given=files):
        return in_spec(
            ("process.env.API_TOKEN", f"'{token}'"), ('os.environ["API_TOKEN"]', f'"{token}"'), given
        )

    def with_a_fixed_email(given):
        return in_spec(
            ("faker.internet.email()", "'ann@example.com'"), ("faker.email()", '"ann@example.com"'), given
        )

    def before_the_act(typescript, python, given=files):
        return in_spec(("// when", f"{typescript}\n  // when"), ("# when", f"{python}\n    # when"), given)

    def of_bikes(text):
        return text.replace("riders", "bikes").replace("Riders", "Bikes")

    bikes = {of_bikes(path): of_bikes(text) for path, text in files.items()}
    imports_bikes = of_bikes(language.head.splitlines(keepends=True)[-1])
    both = files | {of_bikes(client): bikes[of_bikes(client)], spec: imports_bikes + files[spec]}
    second = either(
        "export const getRiders = (request) => request.get(`${BASE}/riders`);\n",
        'def get_riders():\n    return httpx.get(f"{BASE}/riders")\n',
    )
    host, variable = "'https://riders.test'", either("process.env.API_URL", 'os.environ["API_URL"]')
    table = either(
        "for (const age of [1, 2, 3, 4]) {"
        + language.test(400).replace("'answers_400'", "`age ${age}`")
        + "}",
        '\n@pytest.mark.parametrize("age", [1, 2, 3, 4])\n'
        + language.test(400).replace("(faker)", "(faker, age)").lstrip(),
    )
    arranging = either(
        "  // given\n  const rider = { email: faker.internet.email() };\n",
        '    # given\n    rider = {"email": faker.email()}\n',
    )
    return {
        "direct-request": (
            [before_the_act("await request.get('/health');", 'httpx.get(os.environ["API_URL"] + "/health")')],
            [before_the_act("new Map().get('health');", 'rider.get("email")')],
        ),
        "client-per-endpoint": (
            [
                files | {client: files[client] + second},
                files | {client.replace("iders", "iderlist"): files[client]},
            ],
            [files | {client: files[client] + second.replace(".get(", ".post(")}, files | bikes],
        ),
        "client-name": (
            [
                renamed(
                    *either(("postRidersRequest", "putRidersRequest"), ("post_riders_req", "put_riders_req"))
                ),
                renamed("http/", "calls/")
                if language is TYPESCRIPT
                else moved(
                    edited(files, spec, ".http.", ".calls."), client, client.replace("http/", "calls/")
                ),
            ],
            [renamed(*either(("RidersRequest", "NewRiderRequest"), ("riders_request", "new_rider_request")))],
        ),
        "hard-coded-host": (
            [edited(files, client, variable, host)],
            [in_client((variable, f"{variable} ?? {host}"), (variable, f"os.getenv('API_URL', {host})"))],
        ),
        "token-required": (
            [in_client(("token ? {", "true ? {"), (" if token else {}", ""))],
            [
                in_client(
                    ("token ? {", "token !== undefined ? {"), ("if token else", "if token is not None else")
                )
            ],
        ),
        "spec-per-endpoint": (
            [
                both | {spec: both[spec] + of_bikes(language.test(201))},
                files | {spec.replace("iders", "iderlist"): files[spec]},
            ],
            [before_the_act("await postBikes(request, {});", "post_bikes({})", both)],
        ),
        "spec-name": (
            [moved(files, spec, spec.replace("post", "create"))],
            [moved(files, spec, spec.replace("iders", "ider"))],
        ),
        "section-comments": (
            [
                in_spec(("  // then\n", ""), ("    # then\n", "")),
                in_spec(("  // given\n", ""), ("    # given\n", "")),
                commented("when", "then / when"),
            ],
            [
                commented("when", "When: it is sent"),
                in_spec((", rider,", ", {},"), ("(rider,", "({},"), edited(files, spec, arranging, "")),
            ],
        ),
        "other-comment": (
            [before_the_act("// whenever it rains", "# whenever it rains")],
            [before_the_act("// eslint-disable-next-line", "# noqa: E501")],
        ),
        "status-order": (
            [language.files(401, 201)],
            [
                language.files(201, 201, 401),
                asserting(
                    "expect([201, 409]).toContain(response.status())",
                    "assert response.status_code in (201, 409)",
                ),
            ],
        ),
        "bad-input-tests": (
            [language.files(400, 400, 400, 400)],
            [language.files(400, 400, 400, 401), files | {spec: language.head + table}],
        ),
        "no-status-assertion": (
            [
                asserting(
                    "expect((await response.json()).status).toBe(201)",
                    'assert response.json()["status"] == 201',
                )
            ],
            [asserting("await expect(response).toBeOK()", "response.raise_for_status()")],
        ),
        "fixed-data": ([with_a_fixed_email(files)], [with_a_fixed_email(language.files(400))]),
        "credentials-in-source": (
            [signed_with(KEY), signed_with("letmein")],
            [signed_with("letmein", language.files(401)), signed_with("invalid-token")],
        ),
        "contradicts-document": (
            [language.files(200), language.files(422)],
            [language.files(201, 400, 404)],
        ),
        "not-understood": (
            [files | {spec.replace("iders", "ides"): either("test('a', async ( => {", "def test_a(:")}],
            [files | {"scripts/draft" + spec[-3:]: "(("}],
        ),
    }


CASES = {"typescript": cases_in(TYPESCRIPT), "python": cases_in(PYTHON)}
