"""The rules on descriptions and instructions, in English, Polish and Chinese."""

import pytest

from tests.skills.lint.samples import places, rules, said, skill
from truegreen.skills.lint.engine import lint

WHAT, WHEN, PERSON = "description-lacks-what", "description-lacks-when", "description-not-third-person"
SCRIPT = {"scripts/total.py": "print(1)\n"}


@pytest.mark.parametrize(
    "description",
    [
        "Converts invoices to CSV. Use when the user has a folder of invoices.",
        "Convert invoices to CSV before the monthly close.",
        'Converts invoices to CSV. Use when someone says "can you export my invoices" or "I need a CSV".',
        "Converts invoices to CSV. Use when you need a table of them.",
        "Measures disk I/O of a build. **Trigger phrases**: slow build, busy disk.",
        "Weighs a product idea. Use for questions like should I build this.",
        "Use when asked about backups, including creating, listing, restoring and deleting volume copies.",
        "Zamienia faktury na CSV. Użyj, gdy użytkownik ma folder faktur.",
        "Zamienia arkusz na CSV. Przydaje się, gdy masz folder faktur.",
        "Przypisuje klawisz do polecenia w edytorze. Stosuj przy zmianie skrótów.",
        "将发票转换为 CSV。当用户需要导出发票时使用。",
        "将发票转换为 CSV。碰到对账不平就调用。",
        "将发票转换为 CSV。适用于用户说“帮我导出，我们可以对账”的场景。",
    ],
)
def test_a_good_description_passes(tmp_path, description):
    assert rules(skill(tmp_path, description=description)) == []


@pytest.mark.parametrize(
    ("description", "found"),
    [
        ("Use when the user mentions invoices.", [WHAT]),
        ("This skill is triggered whenever an invoice arrives.", [WHAT]),
        ("For every question about invoices. Use when in doubt.", [WHAT]),
        ("Użyj, gdy użytkownik wspomina o fakturach.", [WHAT]),
        ("当用户提到发票时使用。", [WHAT]),
        ("一旦出现发票，就调用该技能。", [WHAT]),
        ("Converts invoices to CSV.", [WHEN]),
        ("Reads a parcel's history and shows when it left the depot.", [WHEN]),
        ("Zamienia faktury na CSV.", [WHEN]),
        ("Czyta historię paczki i ustala, kiedy opuściła magazyn.", [WHEN]),
        ("将发票转换为 CSV，并记录当前时间。", [WHEN]),
        ("Helps with various things.", [WHAT, WHEN]),
        ("Pomaga w różnych zadaniach.", [WHAT, WHEN]),
        ("一款强大的小工具，可以解决各种问题。", [WHAT, WHEN]),
        ("非常实用的通用助手。", [WHAT, WHEN]),
        ("I convert invoices to CSV. Use when invoices arrive.", [PERSON]),
        ("We convert invoices to CSV. Use when invoices arrive.", [PERSON]),
        ("You can convert invoices to CSV. Use when invoices arrive.", [PERSON]),
        ("Helps you convert invoices to CSV. Use when invoices arrive.", [PERSON]),
        ("Pomogę zamienić faktury na CSV. Użyj, gdy przyjdą faktury.", [PERSON]),
        ("Tutaj wyeksportujesz faktury do CSV. Użyj, gdy przyjdą faktury.", [PERSON]),
        ("我可以将发票转换为 CSV。当用户需要导出时使用。", [PERSON]),
        ("我们把发票转换为 CSV。当用户需要导出时使用。", [PERSON]),
        ("帮你将发票转换为 CSV。当用户需要导出时使用。", [PERSON]),
    ],
)
def test_a_poor_description_is_reported(tmp_path, description, found):
    assert rules(skill(tmp_path, description=description)) == found


@pytest.mark.parametrize("keys", ["when_to_use: At the monthly close\n", "disable-model-invocation: true\n"])
def test_the_occasion_may_be_elsewhere_or_needless(tmp_path, keys):
    assert WHEN not in rules(skill(tmp_path, description="Converts invoices to CSV.", keys=keys))


@pytest.mark.parametrize(
    "description",
    ["Wandelt die Rechnungen für das Archiv um und prüft sie.", "請求書をまとめてファイルにします。"],
)
def test_another_language_is_said_to_be_unchecked(tmp_path, description):
    report = lint([str(skill(tmp_path, description=description))])
    assert report.findings == []
    assert "was not checked" in report.warnings[0]


@pytest.mark.parametrize(
    "body",
    [
        "Handle errors appropriately.",
        "Open the ledger. Be careful.",
        "1. Follow best practices.",
        "- [ ] **Adjust the layout as needed**",
        "2) Make sure everything works.",
        "The summary must look professional.",
        "Make it elegant.",
        "Obsłuż błędy w odpowiedni sposób.",
        "Dbaj o wysoką jakość kodu.",
        "Opisz wynik rzetelnie.",
        "请妥善处理错误。",
        "根据情况调整格式。",
    ],
)
def test_a_vague_instruction_is_reported(tmp_path, body):
    folder = skill(tmp_path, body=f"# Steps\n\n{body}")
    assert places(folder, "vague-instruction") == [("SKILL.md", 8)]


@pytest.mark.parametrize(
    "body",
    [
        "Handle errors appropriately: retry twice, then stop.",
        "Format the file properly with `ruff format`.",
        "Wait a reasonable time, at most 30 seconds.",
        "Use a robust estimator for the mean.",
        "Check that the cache is properly emptied.",
        "The old parser did not close files properly.",
        'Never write "handle errors appropriately".',
        "```\nHandle errors appropriately.\n```",
        "> Handle errors appropriately.",
        "## Bad examples\n\n- Handle errors appropriately.",
        "Zaokrąglij kwotę odpowiednio do 2 miejsc.",
        "必要时重试，最多 3 次。",
    ],
)
def test_what_can_be_checked_or_is_only_quoted_is_not_vague(tmp_path, body):
    assert rules(skill(tmp_path, body=body)) == []


@pytest.mark.parametrize(
    "body",
    [
        "There is also `scripts/total.py`.",
        "## Files\n\n- scripts/total.py",
        "```\nrefunds/\n└── scripts/total.py\n```",
        "W folderze jest `scripts/total.py`.",
        "相关文件：`scripts/total.py`。",
    ],
)
def test_a_script_with_no_verb_is_reported(tmp_path, body):
    assert rules(skill(tmp_path, files=SCRIPT, body=body)) == ["script-intent-unclear"]


@pytest.mark.parametrize(
    "body",
    [
        "Run `scripts/total.py`.",
        "Read scripts/total.py for the formula.",
        "For the sum of a month, run\n`scripts/total.py`.",
        "```sh\npython scripts/total.py\n```",
        "`scripts/total.py sum --month May` gives the sum.",
        "## Run these\n\n- `scripts/total.py`",
        "The sum is in `scripts/total.py`.\n\n# Sum\n\n    python -m scripts.total",
        "Uruchom `scripts/total.py`.",
        "Przeczytaj `scripts/total.py`.",
        "运行 `scripts/total.py`。",
    ],
)
def test_a_script_to_run_or_read_passes(tmp_path, body):
    assert rules(skill(tmp_path, files=SCRIPT, body=body)) == []


def test_a_module_that_a_script_imports_needs_no_verb(tmp_path):
    files = SCRIPT | {"scripts/report.py": "from total import amount\n"}
    body = "Run `scripts/report.py`.\n\n# Files\n\nThe formula is in `scripts/total.py`."
    assert rules(skill(tmp_path, files=files, body=body)) == []


@pytest.mark.parametrize(
    ("body", "is_long"),
    [
        ("a\n" * 500, False),
        ("a\n" * 501, True),
        ("word " * 4_000, False),
        ("word " * 4_400, True),
        ("字" * 4_900, False),
        ("字" * 5_100, True),
    ],
    ids=range(6),
)
def test_the_body_has_a_limit_in_lines_and_in_tokens(tmp_path, body, is_long):
    assert bool(said(skill(tmp_path, body=body), "body-too-long")) == is_long
