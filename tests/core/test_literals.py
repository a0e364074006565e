import ast
import json
import subprocess

import pytest

from truegreen.core.literals import escaped

# The flag of Scotland is spelled with characters that do not show.
TEXT = 'a\'"\\" \\ \n\u2028 é \U0001f3f4\U000e0067\U000e007f'


@pytest.mark.parametrize("quote", ["'", '"'])
def test_both_languages_read_back_the_same_text(quote):
    python, typescript = (quote + escaped(TEXT, quote, one) + quote for one in ("python", "typescript"))
    assert python.isprintable() and ast.literal_eval(python) == TEXT
    printed = subprocess.run(["node", "-p", f"JSON.stringify({typescript})"], capture_output=True, check=True)
    assert typescript.isprintable() and json.loads(printed.stdout) == TEXT
