"""Real runs of a suite that `api generate` wrote, reported as JUnit, which has no trace to help."""

import socket

import pytest
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

from tests.api.generation.making import run
from tests.support.asgi import serving
from tests.support.commands import document
from tests.support.generated_suite import write_suite

TOKEN = "s3cret-of-the-notes"


def notes(status=201, **fields):
    """A field that is None is lost."""
    app = FastAPI()

    @app.post("/notes")
    async def create(request: Request):
        if request.headers.get("authorization") != f"Bearer {TOKEN}":
            return JSONResponse({"detail": "Sign in"}, 401)
        note = {"id": 1, "stars": 0} | await request.json() | fields
        return JSONResponse({name: value for name, value in note.items() if value is not None}, status)

    return app


@pytest.fixture(params=["playwright", "pytest"])
def diagnose(request, git_repo):
    """The API is in another repository, and the test that fails was just tidied."""
    write_suite(git_repo, request.param)
    base = git_repo.commit("Generate the suite")
    (spec,) = (git_repo.path / "tests/api").glob("*ost*otes*")
    git_repo.commit("Tidy the tests", {spec: spec.read_text("utf-8").replace("response", "answer")})
    only = ("--grep", "201:") if request.param == "playwright" else ("-k", "test_201")

    def of_a_run(url, token=TOKEN):
        run(git_repo.path, *only, API_BASE_URL=url, API_TOKEN=token)
        report = document(git_repo.path, "diagnose", "junit.xml", f"--base={base}")
        (failure,) = report["failures"]
        assert TOKEN not in str(report)
        requests = [one["excerpt"] for one in report["evidence"] if one["kind"] == "request"]
        return f"{failure['classification']} {failure['cause']}", failure["summary"], "".join(requests)

    return of_a_run


@pytest.mark.parametrize(
    ("fault", "expected", "says"),
    [
        ({"status": 200}, "unknown wrong-status", "answered 200, expected 201"),
        ({"stars": None}, "unknown wrong-body", "without “stars”"),
        ({"stars": "0"}, "unknown wrong-body", "another type of “stars”"),
    ],
)
def test_a_wrong_answer_is_no_problem_of_the_test(diagnose, fault, expected, says):
    with serving(notes(**fault)) as url:
        verdict, summary, requests = diagnose(url)
    assert verdict == expected
    assert says in summary
    assert "POST /notes" in requests


@pytest.mark.parametrize(
    ("token", "cause"), [("", "missing-variable"), ("of-last-year", "credentials-refused")]
)
def test_bad_credentials_are_the_environments(diagnose, token, cause):
    with serving(notes()) as url:
        verdict, summary, _ = diagnose(url, token)
    assert verdict == f"environment {cause}"
    assert "API_TOKEN" in summary


def test_a_refused_connection_is_the_environments(diagnose):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        verdict, _, requests = diagnose(f"http://127.0.0.1:{closed.getsockname()[1]}")
    assert verdict == "environment server-unreachable"
    assert "POST /notes" in requests
