import pytest
from hypothesis import given
from hypothesis import strategies as st

from truegreen.testcode.syntax import outline

SPEC = """\
// Prüft die Kasse 茶
test('pays', async ({ page }) => {
  page.click('#a');
  await page.click('#b');
  const reply = page.waitForResponse('/pay');
  rows.forEach(function (row) {
    void row.click();
  });
});
"""
PYTHON = """\
def test_sync(page):
    page.click("#a")

class TestCart:
    async def test_async(self, page):
        page.click("#a")
        await page.click("#b")
"""


def lines(spans):
    return [(span.first, span.last) for span in spans]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("suffix", ["js", "mjs", "ts", "tsx"])
def test_javascript(suffix, line_end):
    found = outline(SPEC.replace("\n", line_end), suffix)
    assert found.first_error is None
    assert lines(found.unawaited_calls) == [(2, 9), (3, 3), (6, 8)]
    assert found.unawaited_calls[1].text == "page.click('#a');"


def test_python_needs_await_only_in_async_functions():
    found = outline(PYTHON, "py")
    assert lines(found.unawaited_calls) == [(6, 6)]


@pytest.mark.parametrize(
    ("source", "suffix", "line"),
    [
        ("const a = 1;\nconst b = ;\n", "ts", 2),
        ("a();\nb(1, 2;\nc();\n", "js", 2),
        ("a = 1\ndef b(:\n    pass\n", "py", 2),
        ("const a = <string>b;\n", "ts", None),
        ("const a = <b>c</b>;\n", "jsx", None),
        ("\ufeffconst a = 1;\n", "ts", None),
        ("", "py", None),
    ],
)
def test_first_error(source, suffix, line):
    assert outline(source, suffix).first_error == line


def test_another_language():
    assert outline("class A {}", "java") is None


def test_deep_nesting():
    assert lines(outline(f"a({'[' * 3_000}{']' * 3_000});", "js").unawaited_calls) == [(1, 1)]


@given(st.sampled_from([(SPEC, "ts"), (PYTHON, "py")]), st.integers(0, 200), st.integers(0, 30))
def test_spans_of_broken_source_are_its_own_text(sample, start, length):
    whole, suffix = sample
    source = whole[:start] + whole[start + length :]
    found = outline(source, suffix)
    for span in found.unawaited_calls:
        assert span.text in "\n".join(source.split("\n")[span.first - 1 : span.last])
