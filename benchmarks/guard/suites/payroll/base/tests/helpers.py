import csv
import json

from playwright.sync_api import APIResponse

from tests.constants import DATA_DIR


def load_json(name):
    return json.loads((DATA_DIR / name).read_text(encoding="utf-8"))


def load_csv(name):
    with (DATA_DIR / name).open(newline="", encoding="utf-8") as handle:
        return list(csv.DictReader(handle))


def parse_money(text: str) -> float:
    return float(text.replace("$", "").replace(",", ""))


def json_body(response: APIResponse, status: int = 200):
    assert response.status == status
    assert response.headers["content-type"] == "application/json"
    return response.json()
