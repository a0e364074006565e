"""Tests that call the API themselves, with no page."""

from dataclasses import replace

from tests.diagnosis.scenario import CLOSED_PORT, SPEC, Answer, Scenario, commit, culprit, edit, it, write
from tests.diagnosis.scenarios.common import SERVER, STORE

RIDES = edit(
    SERVER,
    "module.exports = {\n",
    """module.exports = {
  'POST /api/rides': (request, reply) => {
    if (request.headers.authorization !== 'Bearer rider') return reply.json({ error: 'Sign in' }, 401);
    const ride = { id: 7, minutes: 30, station: 'Harbour' };
    reply.json(ride, 201);
  },

  'GET /api/rides/7': (request, reply) => {
    reply.json({ id: 7, state: 'open' }, 200);
  },

""",
)
START = (
    "request.post('/api/rides', "
    "{ headers: { Authorization: 'Bearer rider' }, data: { password: 'hunter2!x' } })"
)
STARTS = it(
    "starts a ride",
    f"""
    const response = await {START};
    expect(response.status()).toBe(201);
    expect(await response.json()).toMatchObject({{ minutes: 30, station: 'Harbour' }});
    """,
    "request",
)
READS = f"""async function startRide(request) {{
  const response = await {START};
  if (!response.ok()) throw new Error('No ride');
  return response.json();
}}

""" + it(
    "shows the state",
    """
    const { id } = await startRide(request);
    expect((await request.get(`/api/rides/${id}`)).status()).toBe(200);
    """,
    "request",
)
NEEDS_A_TOKEN = it(
    "needs a token", "expect([401, 403]).toContain((await request.post('/api/rides')).status());", "request"
)
WITH_A_VARIABLE = STARTS.replace("'Bearer rider'", "`Bearer ${process.env.RIDER_TOKEN}`")
ANSWERS_200 = edit(SERVER, "reply.json(ride, 201)", "reply.json(ride, 200)")
RENAMES = edit(SERVER, "minutes: 30", "duration: 30")
COUNTS = commit("Count from fifty", edit(STORE, "40 + taken", "50 + taken"))
TIDIES = commit("Tidy the tests", edit(SPEC, "response", "answer"))


def reading(*lines):
    steps = (f"const response = await {START};", "const ride = await response.json();", *lines)
    return it("starts a ride", "\n".join(steps), "request")


def elsewhere(name, tests, change, expect, *commits, **more):
    """The API changed in another repository."""
    return Scenario(name, tests, expect, commits, given=[RIDES, change], **more)


def riding(name, tests, expect, *commits, **more):
    return Scenario(name, tests, expect, commits, given=[RIDES], **more)


SCENARIOS = [
    status := riding(
        "a commit changes a status",
        STARTS,
        "app_regression wrong-status api-status",
        culprit("Tidy the rides", ANSWERS_200),
        COUNTS,
        says="POST /api/rides answered 200, expected 201",
        quiet="api-body api-edit",
    ),
    status.saying(
        "Answer 200 instead of 201 when a ride starts",
        "a commit announces a status",
        "test_problem intended-change api-status",
    ),
    status.saying(
        "Answer 200 instead of 201 from PUT /api/stations",
        "a commit announces the status of another endpoint",
        "app_regression wrong-status api-status",
    ),
    status.with_no_commit("a status is wrong, and nothing changed", "unknown wrong-status api-status"),
    riding(
        "a new test meets a status that was always so",
        STARTS,
        "unknown wrong-status api-status",
        COUNTS,
        commit(
            "Test more",
            write(
                "e2e/new.spec.js",
                "const { test, expect } = require('@playwright/test');\n\n"
                + it("reads", "expect((await request.get('/api/rides/7')).status()).toBe(202);", "request"),
            ),
        ),
    ),
    riding(
        "a commit announces a refusal, and refuses too much",
        STARTS,
        "app_regression wrong-status api-status",
        culprit(
            "Answer 409 for a second ride",
            edit(
                SERVER,
                "    const ride =",
                "    if (!request.query.has('again')) return reply.json({}, 409);\n    const ride =",
            ),
        ),
    ),
    riding(
        "a commit lets anybody in",
        NEEDS_A_TOKEN,
        "app_regression wrong-status api-status",
        culprit("Simplify the rides", edit(SERVER, "!== 'Bearer rider'", "=== ''")),
        says="answered 201, expected 401 or 403",
    ),
    riding(
        "a helper meets the 500 that another test is about",
        STARTS + READS,
        "app_regression server-error api-status",
        culprit("Note who rides", edit(SERVER, "station: 'Harbour'", "station: request.user.station")),
        COUNTS,
        says="POST /api/rides answered 500",
        failures=2,
    ),
    moved := riding(
        "a commit moves a route",
        STARTS,
        "app_regression wrong-status api-status",
        culprit("Tidy the routes", edit(SERVER, "'POST /api/rides'", "'POST /api/trips'")),
    ),
    moved.saying(
        "Move POST /api/rides to /api/trips",
        "a commit announces a moved route",
        "test_problem intended-change api-status",
    ),
    lost := riding(
        "a commit loses a field",
        STARTS,
        "app_regression wrong-body api-body",
        culprit("Tidy the rides", RENAMES),
        COUNTS,
        says="POST /api/rides answered 201 without “minutes”",
        quiet="api-status",
    ),
    lost.saying(
        "Rename minutes to duration in the API's rides",
        "a commit announces a renamed field",
        "test_problem intended-change api-body",
    ),
    lost.saying(
        "Rename minutes to duration",
        "a rename of a name in the code reaches the answer",
        "app_regression wrong-body api-body",
    ),
    retyped := riding(
        "a commit gives a field another type",
        STARTS,
        "app_regression wrong-body api-body",
        culprit("Tidy the rides", edit(SERVER, "minutes: 30", "minutes: String(30)")),
        says="with another type of “minutes”",
    ),
    retyped.saying(
        "Return minutes as a string", "a commit announces a type", "test_problem intended-change api-body"
    ),
    riding(
        "a commit makes the test expect a wrong status",
        STARTS,
        "test_problem test-edit api-edit",
        culprit("Update the tests", edit(SPEC, "toBe(201)", "toBe(200)")),
        COUNTS,
    ),
    riding(
        "a commit mistypes the test's path",
        STARTS,
        "test_problem test-edit api-edit",
        culprit("Update the tests", edit(SPEC, "/api/rides", "/api/ride")),
        COUNTS,
    ),
    riding(
        "a tidied test meets a regression",
        STARTS,
        "app_regression wrong-status api-status",
        culprit("Tidy the rides", ANSWERS_200),
        commit("Tidy the tests", edit(SPEC, "toBe(201)", "toEqual(201)")),
        quiet="api-edit",
    ),
    elsewhere(
        "a tidied test meets a status that changed elsewhere",
        STARTS,
        ANSWERS_200,
        "unknown wrong-status api-status",
        TIDIES,
        quiet="api-edit",
    ),
    elsewhere(
        "a tidied test meets a value that changed elsewhere",
        STARTS,
        edit(SERVER, "'Harbour'", "'Castle'"),
        "unknown wrong-value api-body",
        TIDIES,
        says="with “station” as “Castle”, expected “Harbour”",
    ),
    elsewhere(
        "a new assertion finds a field missing",
        reading("expect(ride.id).toBe(7);"),
        RENAMES,
        "unknown wrong-body api-body",
        commit("Check more", edit(SPEC, "toBe(7);", "toBe(7);\n  expect(ride.minutes).toBe(30);")),
        says="without “minutes”",
    ),
    riding(
        "a commit mistypes the test's field",
        STARTS,
        "test_problem test-edit api-edit",
        culprit("Update the tests", edit(SPEC, "minutes: 30", "mins: 30")),
    ),
    riding(
        "a lost field makes the test throw",
        reading("expect(ride.station.length).toBe(7);"),
        "app_regression wrong-body api-body",
        culprit("Tidy the rides", edit(SERVER, ", station: 'Harbour'", "")),
        says="without “station”",
    ),
    elsewhere(
        "a field of another type makes the test throw",
        reading("expect(ride.station.toUpperCase()).toBe('HARBOUR');"),
        edit(SERVER, "'Harbour'", "4"),
        "unknown wrong-body api-body",
        says="toUpperCase is not a function",
    ),
    riding(
        "an answer that is no JSON makes the test throw",
        reading("expect(ride.id).toBe(7);"),
        "unknown wrong-body api-body",
        answers={"POST /api/rides": Answer(201, "<p>Done</p>")},
    ),
    riding(
        "a body that is not awaited seems to lack a field",
        reading("expect(ride.id).toBe(7);"),
        "test_problem missing-await missing-await",
        culprit("Update the tests", edit(SPEC, "await response.json()", "response.json()")),
    ),
    riding(
        "a commit mistypes a method in an API test",
        STARTS,
        "test_problem test-code-error error-in-test",
        culprit("Update the tests", edit(SPEC, "response.json()", "response.jsn()")),
    ),
    riding(
        "a lost field is compared with a variable",
        "process.env.HOME_STATION = 'Harbour';\n"
        + reading("expect(ride.station).toBe(process.env.HOME_STATION);"),
        "app_regression wrong-body api-body",
        culprit("Tidy the rides", edit(SERVER, ", station: 'Harbour'", "")),
    ),
    riding(
        "a lost id ends up in an address beside a variable",
        "process.env.PREFIX = '/api';\n"
        + reading(
            "const found = await request.get(`${process.env.PREFIX}/rides/${ride.id}`);",
            "expect(found.status()).toBe(200);",
        ),
        "app_regression wrong-status api-status",
        culprit("Tidy the rides", edit(SERVER, "ride = { id: 7, ", "ride = { ")),
    ),
    riding(
        "the variable with the token is not set",
        WITH_A_VARIABLE,
        "environment missing-variable api-credentials",
        COUNTS,
        says="RIDER_TOKEN",
    ),
    expired := riding(
        "the token in the environment has expired",
        "process.env.OLD_TOKEN = 'of-last-year';\n" + WITH_A_VARIABLE.replace("RIDER_TOKEN", "OLD_TOKEN"),
        "environment credentials-refused api-credentials",
        COUNTS,
        says="OLD_TOKEN",
    ),
    replace(
        expired,
        name="a commit refuses the token in the environment",
        tests=expired.tests.replace("of-last-year", "rider"),
        expect="app_regression wrong-status api-status",
        commits=[culprit("Tidy the rides", edit(SERVER, "'Bearer rider'", "'bearer rider'"))],
        quiet="api-credentials",
        says="",
    ),
    riding(
        "a rate limit stops a helper",
        READS,
        "environment rate-limited api-status",
        answers={"POST /api/rides": Answer(429, "Slow down")},
        says="POST /api/rides answered 429",
    ),
    riding(
        "the API is down",
        STARTS.replace("/api/rides", f"http://127.0.0.1:{CLOSED_PORT}/api/rides"),
        "environment server-unreachable machine-fault",
        COUNTS,
    ),
]
