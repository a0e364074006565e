"""The same rules from every format, and what is special to text and spreadsheets."""

import time
from pathlib import Path

import openpyxl
import pytest

from tests.review.requirements.documents import CHINESE, ENGLISH, POLISH, RULES
from tests.review.requirements.reading import rules_of, stated, texts, written
from tests.review.requirements.rendering import has_polish_font, render
from truegreen.core.errors import InputError
from truegreen.review.requirements.finding import find_requirements


@pytest.mark.parametrize("suffix", [".txt", ".docx", ".pdf"])
@pytest.mark.parametrize("source", [ENGLISH, CHINESE, POLISH], ids=["en", "zh", "pl"])
def test_each_format_gives_the_same_rules_and_ids(tmp_path: Path, source: str, suffix: str) -> None:
    if source is POLISH and suffix == ".pdf" and not has_polish_font():
        pytest.skip("needs the DejaVu font")
    original, copy = written(tmp_path, source), render(source, tmp_path / f"copy{suffix}")
    assert stated(original) == stated(copy) == RULES[source]
    assert [(rule.id, rule.under, rule.context) for rule in rules_of(copy)] == [
        (rule.id, rule.under, rule.context) for rule in rules_of(original)
    ]


def test_a_chinese_regulation(tmp_path: Path) -> None:
    source = """\
第一章 总则
第一条 为规范差旅费管理，制定本办法。
第二条 员工出差前应当提交申请。
第二章 标准
第三条 住宿费标准如下：
（一）一线城市每晚不超过500元；
（二）其他城市每晚不超过350元。
第四条 本办法自发布之日起施行。
"""
    path = tmp_path / "rules.txt"
    path.write_bytes(source.replace("\n", "\r\n").encode("gbk"))
    rules = find_requirements(str(path), "gbk")[0]
    assert [(rule.text, rule.section, rule.line, rule.under[-1]) for rule in rules] == [
        ("员工出差前应当提交申请。", "第一章 总则", 3, "第一章"),
        ("一线城市每晚不超过500元；", "第二章 标准", 6, "第三条"),
        ("其他城市每晚不超过350元。", "第二章 标准", 7, "第三条"),
    ]


def test_a_wrapped_line_may_start_with_a_number(tmp_path: Path) -> None:
    source = """\
2  PARCELS

The number of parcels that one courier takes on a single round is at most
40. A parcel that is refused at the door goes back to the depot within
2 days.

Size     Weight     Price
Small    1 kg       4.00
Large    9 kg       7.50
"""
    assert [
        (rule.text[-14:], rule.line, rule.under) for rule in rules_of(written(tmp_path, source, ".txt"))
    ] == [
        ("is at most 40.", 3, ["2"]),
        ("within 2 days.", 4, ["2"]),
        ("| 1 kg | 4.00".rjust(14), 8, ["2"]),
        ("| 9 kg | 7.50".rjust(14), 9, ["2"]),
    ]


def test_an_indented_listing_is_code(tmp_path: Path) -> None:
    source = "A fee must be paid. The till sends this:\n\n    mode = 2 ; the clerk must wait\n"
    assert texts(written(tmp_path, source, ".txt")) == ["A fee must be paid."]


def test_a_workbook_with_a_cover_titles_and_merged_cells(tmp_path: Path) -> None:
    book = openpyxl.Workbook()
    sheets = {
        "Sheet1": [["Project", "Shop"], ["Author", "Ann"], ["Version", "2"]],
        "需求": [
            ["商城需求清单"],
            [],
            ["模块", "需求编号\nID", "需求描述", "优先级"],
            ["登录", "DL-1", "连续输错5次\n锁定账号", "高"],
            [None, "DL-2", "验证码5分钟内有效", "中"],
            [],
            ["参数", "取值"],
            ["会话时长", "30分钟"],
        ],
        "Log": [["Version", "Date", "Change"], ["1.1", "2024-03-01", "DL-1 must lock after 5 tries"]],
    }
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["需求"].merge_cells("A1:D1")
    book["需求"].merge_cells("A4:A5")
    book.save(path := tmp_path / "rules.xlsx")
    assert stated(path) == [
        ("DL-1", "连续输错5次锁定账号"),
        ("DL-2", "验证码5分钟内有效"),
        (None, "会话时长 | 30分钟"),
    ]
    assert [(rule.sheet, rule.line, rule.section) for rule in rules_of(path)][1] == (
        "需求",
        5,
        "需求 > 商城需求清单 > 登录",
    )


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("Lp.;Identyfikator;Treść wymagania\n1;WF-1;Hasło ma 12 znaków.\n", "WF-1"),
        ("WF-1,Hasło ma 12 znaków.\n", "WF-1"),
        ("ID,Opis\n1041,Hasło ma 12 znaków.\n", "1041"),
        ("Wymaganie\nHasło ma 12 znaków.\n", None),
    ],
)
def test_separated_text(tmp_path: Path, source: str, name: str | None) -> None:
    assert stated(written(tmp_path, source, ".csv")) == [(name, "Hasło ma 12 znaków.")]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.md", b" \n", "is empty"),
        ("a.txt", b"\xef\xbb\xbf", "is empty"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "old .doc format"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged"),
        ("a.pdf", b"%PDF-1.7 cut short", "damaged"),
        ("a.rtf", b"{\\rtf1 It must.}", "Save it as .docx"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(
    tmp_path: Path, name: str, data: bytes, cause: str
) -> None:
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        rules_of(tmp_path / name)


@pytest.mark.parametrize("suffix", [".md", ".txt"])
@pytest.mark.parametrize("piece", ["a", "A-", "1.", "(", "given x ", "是", "a  ", '"', "Note: a. "])
def test_a_very_long_line_is_read_quickly(tmp_path: Path, piece: str, suffix: str) -> None:
    path = written(tmp_path, f"## Rules\n\n{piece * (20_000 // len(piece))}\n\nA fee must be paid.", suffix)
    started = time.process_time()
    assert texts(path)[-1] == "A fee must be paid."
    assert time.process_time() - started < 3
