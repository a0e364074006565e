"""A suite that keeps every convention, in each language, and ways to change it."""

import json
from dataclasses import dataclass

from tests.support.commands import document

DOCUMENT = {
    "openapi": "3.0.3",
    "info": {"title": "Riders", "version": "1"},
    "paths": {"/riders": {"post": {"responses": {one: {"description": ""} for one in ("201", "400")}}}},
}


@dataclass(frozen=True)
class Language:
    client: str
    spec: str
    client_text: str
    head: str
    test_text: str

    def test(self, status, title="answers"):
        return self.test_text.replace("STATUS", str(status)).replace("TITLE", f"{title}_{status}")

    def files(self, *statuses):
        tests = (self.test(one, f"case{at}") for at, one in enumerate(statuses or (201, 401)))
        return {self.client: self.client_text, self.spec: self.head + "".join(tests)}


TYPESCRIPT = Language(
    "http/postRidersRequest.ts",
    "tests/api/postRiders.api.spec.ts",
    """const BASE = process.env.API_URL;

export async function postRiders(request, data, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return request.post(`${BASE}/riders`, { data, headers });
}
""",
    """import { faker } from '@faker-js/faker';
import { expect, test } from '@playwright/test';
import { postRiders } from '../../http/postRidersRequest';
""",
    """
test('TITLE', async ({ request }) => {
  // given
  const rider = { email: faker.internet.email() };

  // when
  const response = await postRiders(request, rider, process.env.API_TOKEN);

  // then
  expect(response.status()).toBe(STATUS);
});
""",
)
PYTHON = Language(
    "tests/api/http/post_riders_request.py",
    "tests/api/test_post_riders.py",
    """import os

import httpx

BASE = os.environ["API_URL"]


def post_riders(data, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.post(f"{BASE}/riders", json=data, headers=headers)
""",
    """import os

import httpx
import pytest

from .http.post_riders_request import post_riders
""",
    """

def test_TITLE(faker):
    # given
    rider = {"email": faker.email()}

    # when
    response = post_riders(rider, os.environ["API_TOKEN"])

    # then
    assert response.status_code == STATUS
""",
)
LANGUAGES = {"typescript": TYPESCRIPT, "python": PYTHON}


def edited(files, path, old, new):
    """Only the first occurrence changes."""
    assert old in files[path], old
    return files | {path: files[path].replace(old, new, 1)}


def moved(files, old, new):
    return {new if path == old else path: text for path, text in files.items()}


def write(folder, files):
    for name, text in ({"pyproject.toml": "", "openapi.json": json.dumps(DOCUMENT)} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)


def check(folder, files, *words, code=0):
    write(folder, files)
    return document(folder, "api", "check", *words, code=code)


def rules_in(report):
    return {report["rules"][one["rule_id"]]["name"] for one in report["findings"]}
