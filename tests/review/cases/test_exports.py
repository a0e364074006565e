import pytest

from tests.support.case_files import Read, counts, pairs
from truegreen.core.errors import InputError

BOTH = [("Open", "A form"), ("Send", "Sent")]
TESTRAIL = "ID,Title,Expected Result,References,Steps,Steps,Steps (Expected Result),Steps (Step)\n"
ZEPHYR = (
    "Key,Name,Coverage (Issues),Test Script (Step-by-Step) - Step,"
    "Test Script (Step-by-Step) - Expected Result,Test Script (Plain Text),Test Script (BDD)\n"
)


@pytest.mark.parametrize(
    ("tool", "text"),
    [
        ("TestRail", TESTRAIL + 'C1,T,"1. A form\n2. Sent",,"1. Open\n2. Send",,,'),
        ("TestRail", TESTRAIL + "C1,T,,,,,A form,Open\n,,,,,,Sent,Send"),
        ("TestRail", TESTRAIL + 'C1,T,,,,,"1. A form\n2. Sent","1. Open\n2. Send"'),
        (
            "TestRail",
            TESTRAIL + 'C1,T,,,"Open\nExpected Result:\nA form\nSend\nExpected Result:\nSent",,'
            '"A form\nSent","Open\nSend"',
        ),
        (
            "TestRail",
            TESTRAIL + 'C1,T,,,,"1. Open\nExpected Result:\nA form\n2. Send\nExpected Result:\nSent",,',
        ),
        ("Zephyr Scale", ZEPHYR + "C1,T,,Open,A form,,\nC1,T,,Send,Sent,,"),
        ("Zephyr Scale", ZEPHYR + 'C1,T,,,,,"When Open\nThen A form\nWhen Send\nThen Sent"'),
        ("Zephyr Squad", "issuekey,Summary,TestStep,Test Result\nC1,T,Open,A form\n,,Send,Sent"),
        ("Xray", "Issue ID,Test Type,Test Summary,Action,Result\nC1,Manual,T,Open,A form\nC1,,,Send,Sent"),
        ("MeterSphere", "ID,用例名称,步骤描述,预期结果,编辑模式\nC1,T,[1]Open[2]Send,[1]A form[2]Sent,STEP"),
        (
            "ZenTao",
            '用例编号,所属模块,用例标题,步骤,预期\r\nC1,/a(#1),T,"1. Open\r2. Send","1. A form\r2. Sent"',
        ),
        (
            "Qase",
            "v2.id,title,steps_actions,steps_result,suite\n,,,,Login\n"
            'C1,T,"1. ""Open""\n2. ""Send""\n","1. ""A form""\n2. ""Sent""\n",Login',
        ),
    ],
)
def test_csv_exports(read: Read, tool: str, text: str) -> None:
    reading = read(text)
    steps = [("Open", ""), ("", "A form"), ("Send", ""), ("", "Sent")] if "Then" in text else BOTH
    assert [(case.id, case.title, pairs(case)) for case in reading.cases] == [("C1", "T", steps)]
    assert reading.sources[0].format == f"{tool} CSV"


def test_xray_preconditions_are_no_cases(read: Read) -> None:
    reading = read(
        "Issue ID,Test Type,Test Summary,Action,Result,Precondition,Issue Type\n"
        "1,,An account,,,,precondition\n2,Manual,Login,Open,A form,1,\n3,Generic,Load,,,,"
    )
    assert [(case.id, case.preconditions, case.kind, case.can_refer) for case in reading.cases] == [
        ("2", "An account", "manual", False),
        ("3", "", "automated", False),
    ]


def test_metersphere_text_is_not_split(read: Read) -> None:
    assert counts(read("ID,用例名称,步骤描述,预期结果,编辑模式\n1,T,1.打开 2.点击,成功,TEXT")) == [("1", 1)]


@pytest.mark.parametrize(
    ("tool", "text"),
    [
        (
            "TestRail",
            """<suite><sections><section><name>A</name><sections><section><name>B</name><cases><case>
            <id>C1</id><title>T</title><references>R-1, R-2</references><custom><steps_separated>
            <step><content>Open</content><expected>A form</expected></step>
            <step><content>Send</content><expected>Sent</expected></step><step/>
            </steps_separated></custom></case></cases></section></sections></section></sections></suite>""",
        ),
        (
            "TestLink",
            """<testsuite name="A"><testsuite name="B"><testcase name="T" internalid="9">
            <externalid>C1</externalid><steps><step><actions><![CDATA[<p>Open</p>]]></actions>
            <expectedresults>A&#160;form</expectedresults></step>
            <step><actions>Send</actions><expectedresults>Sent</expectedresults></step><step/></steps>
            <requirements><requirement><doc_id>R-1</doc_id></requirement>
            <requirement><doc_id>R-2</doc_id></requirement></requirements></testcase></testsuite></testsuite>""",
        ),
        (
            "Zephyr Scale",
            """<project><testCases><testCase key="C1"><name>T</name><folder>A/B</folder><issues>
            <issue><key>R-1</key></issue><issue><key>R-2</key></issue></issues><testScript type="steps">
            <steps><step><description>Open</description><expectedResult>A form</expectedResult></step>
            <step><description>Send</description><expectedResult>Sent</expectedResult></step><step/>
            </steps></testScript></testCase></testCases></project>""",
        ),
    ],
)
def test_xml_exports(read: Read, tool: str, text: str) -> None:
    reading = read(text, "misnamed.xls")
    (case,) = reading.cases
    assert (case.id, case.title, case.module, case.references) == ("C1", "T", "A > B", ("R-1", "R-2"))
    assert (pairs(case), reading.sources[0].format) == ([*BOTH, ("", "")], f"{tool} XML")
    with pytest.raises(InputError, match="damaged or cut off"):
        read(text[:-30], "cut.xml")


def test_junit_results_are_no_cases(read: Read) -> None:
    with pytest.raises(InputError, match="No test cases found"):
        read('<testsuite><testcase classname="a" name="b"/></testsuite>', "junit.xml")
