"""The scripts as programs, against the example CRM over real HTTP."""

import json
import os
import re
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

SKILL = Path(__file__).parents[1]
GOOD = (SKILL / "evals/offer.md").read_text()
ENV = {name: value for name, value in os.environ.items() if not name.startswith("CRM_")} | {"no_proxy": "*"}


def run(script, *words, **env):
    command = [sys.executable, SKILL / "scripts" / script, *words]
    done = subprocess.run(command, env=ENV | env, capture_output=True, encoding="utf-8", timeout=60)
    answer = json.loads(done.stdout)
    assert done.returncode == (2 if "error" in answer else answer["status"] == "block")
    return answer


def prices(*items, crm=()):
    return run("example_crm.py", *crm, "--run", "prices.py", *items)


@pytest.fixture
def check(tmp_path):
    def checking(text, crm=(), encoding="utf-8"):
        (path := tmp_path / "oferta żuraw.md").write_bytes(text.encode(encoding))
        return run("example_crm.py", *crm, "--run", "check_offer.py", path, "--today=2026-12-01")

    return checking


@pytest.fixture
def selling(tmp_path):
    def options(*changes):
        stool = {"code": "S", "name": "Stool", "price": "80.00", "currency": "EUR", "vat": "23"}
        (tmp_path / "products.json").write_text(json.dumps([stool | one for one in changes]))
        return "--products", tmp_path / "products.json"

    return options


def test_known_products_are_priced_exactly_and_an_unknown_one_is_marked():
    answer = prices("task  CHAIR=6", "SRV-FIT=2.5", "Oak bookcase=3")
    assert (answer["status"], answer["individual"]) == ("individual", ["Oak bookcase"])
    assert answer["totals"] == [
        "- Net total: 1,426.19 EUR",
        "- VAT: 317.93 EUR",
        "- Gross total: 1,744.12 EUR",
    ]
    assert "\n".join(answer["rows"]) in GOOD


@pytest.mark.parametrize(
    ("asked", "codes"),
    [("Standing desk", ["DSK-140", "DSK-180"]), ("chairs", ["CHR-1"]), ("Tsak chair, black", ["CHR-1"])],
)
def test_a_like_name_is_a_question(asked, codes):
    answer = prices(f"{asked}=1", "LMP-1=1")
    assert (answer.keys(), list(answer["choices"][asked])) == ({"status", "choices"}, codes)


def test_when_it_is_none_of_them_it_is_priced_individually():
    assert prices("Oak desk=1", "--none-of-them", "oak  desk")["individual"] == ["Oak desk"]


@pytest.mark.parametrize("item", ["Task chair", "Task chair=0", "Task chair=1,000", "=2", "Task chair=nan"])
def test_a_quantity_is_not_guessed(item):
    assert prices(item)["error"]["code"] == "bad_item"


@pytest.mark.parametrize("fault", ["outage", "silence", "page"])
def test_a_crm_that_fails_gives_no_price_and_no_pass(check, fault):
    for answer in (prices("CHR-1=1", crm=("--fault", fault)), check(GOOD, ("--fault", fault))):
        assert (list(answer), answer["error"]["code"]) == (["error"], "crm_down")


def test_nor_does_one_that_is_off_or_at_another_address():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        off = f"http://127.0.0.1:{unused.getsockname()[1]}"
        assert run("prices.py", "CHR-1=1", CRM_URL=off)["error"]["code"] == "crm_down"
    assert run("prices.py", "CHR-1=1")["error"]["code"] == "no_crm"
    with subprocess.Popen([sys.executable, SKILL / "scripts/example_crm.py"], stdout=subprocess.PIPE) as crm:
        try:
            address = crm.stdout.readline().decode().strip().removeprefix("CRM_URL=")
            assert run("prices.py", "CHR-1=1", CRM_URL=address)["status"] == "priced"
            assert "404" in run("prices.py", "CHR-1=1", CRM_URL=f"{address}/old")["error"]["message"]
            assert "hush" not in str(run("prices.py", "CHR-1=1", CRM_URL=address, CRM_TOKEN="hush\nhush"))
        finally:
            crm.terminate()


@pytest.mark.parametrize("wrong", [{"price": None}, {"price": "-5"}, {"price": "NaN"}, {"currency": ""}])
def test_a_product_without_a_usable_price_is_an_error(selling, wrong):
    assert prices("S=1", crm=selling(wrong))["error"]["code"] == "crm_down"


def test_currencies_are_not_added_up(selling):
    answer = prices("S=1", "T=1", crm=selling({}, {"code": "T", "name": "Tray", "currency": "PLN"}))
    assert answer["error"]["code"] == "mixed_currencies"


def test_the_template_filled_from_the_tool_passes_with_names_as_text(check, selling):
    crm = selling({"name": "Stół | <b>*dąb*</b> 1.20 m"})
    answer = prices("S=2", "Shelf_2 [oak] 0.80 m=1", crm=crm)
    values = tomllib.loads((SKILL / "assets/company.toml").read_text()) | {"customer": "Heron Books"}
    values |= {
        "rows": "\n".join(answer["rows"]),
        "totals": "\n".join(answer["totals"]),
        "product": answer["individual"][0],
    }
    template = (SKILL / "assets/offer-template.md").read_text()
    offer = re.sub(
        r"\{\{(.*?)\}\}", lambda one: values.get(one[1], "2026-12-01" * ("YYYY" in one[1])), template
    )
    assert "<b>" not in offer
    assert check(offer, crm) == {"status": "pass", "findings": []}
    assert check(template)["status"] == "block"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_offer_as_an_editor_saves_it_passes(check, encoding):
    saved = (
        GOOD.replace("reading room", "2.40 m room")
        .replace("\n", "  \r\n")
        .replace("- Gross total:", "- **Gross total:**")
        .replace("\\", "")
    )
    assert check(saved, encoding=encoding)["findings"] == []


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("| 219.99 EUR", "| 199.99 EUR", "price"),
        ("| 219.99 EUR", "| 219.99 USD", "price"),
        ("Task chair", "Leather armchair", "price"),
        ("219.99 EUR | 1,319.94 EUR", "individual pricing | individual pricing", "price"),
        ("individual pricing | individual pricing", "90.00 EUR | 270.00 EUR", "price"),
        ("reading room.", "reading room. Delivery is €40.", "price"),
        ("reading room.", "reading room, with 10% off.", "price"),
        ("separately.", "separately, at about 300 euros.", "price"),
        ("reading room.", "reading room. Delivery is **50** eur.", "price"),
        ("reading room.", "reading room.\nDelivery: 50", "price"),
        ("are without VAT", "are **including** VAT", "price"),
        ("Oak bookcase", "Desk lamps", "price"),
        ("Unit price | Amount", "Amount | Unit price", "form"),
        ("2026-12-31", "2206-12-31", "validity"),
        ("2026-12-01", "2025-12-01", "validity"),
        ("Heron Books", "[Customer name]", "customer"),
        ("1,319.94", "1,319.49", "sum"),
        ("317.93", "328.02", "sum"),
        ("- Gross total: 1,744.12 EUR", "", "sum"),
        ("\n- Oak bookcase", "", "individual"),
        ("\n- Oak bookcase", "\n- Oak bookcase\n\n## Terms\n", "individual"),
        ("Valid until: 2026-12-31", "", "validity"),
        ("2026-12-31", "the end of the year", "validity"),
        ("2026-12-31", "2026-11-30", "validity"),
        ("IE1234567T", "IE1234567TW", "company"),
        ("sales@northlight.example", "", "company"),
        ("Heron Books", "", "customer"),
        ("reading room", "{{room}}", "form"),
    ],
)
def test_each_fault_in_an_offer_is_found(check, old, new, rule):
    assert old in GOOD
    assert {one["rule"] for one in check(GOOD.replace(old, new))["findings"]} == {rule}


@pytest.mark.parametrize("script", ["prices.py", "check_offer.py", "example_crm.py"])
def test_each_has_help_with_an_example(script):
    told = subprocess.run(
        [sys.executable, SKILL / "scripts" / script, "--help"], capture_output=True, check=True
    )
    assert f"example: {script}".encode() in told.stdout
