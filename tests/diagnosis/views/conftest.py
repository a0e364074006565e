from contextlib import chdir

import msgspec
import pytest

from truegreen.diagnosis import engine
from truegreen.diagnosis.demo import BASE, unpack

MARKUP = "<img src=x onerror=alert(1)></pre></script> ``` [a](https://a.invalid) @team **b** | # {{7*7}}"


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's diagnosis and details."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tempfile.tempdir", str(tmp_path_factory.mktemp("demo")))
        project = unpack()
    with chdir(project):
        return engine.diagnose(engine.Request(["results.json"], base=BASE, with_details=True))


@pytest.fixture
def with_text(demo):
    """The demo's diagnosis with the given text wherever a page, a test or a commit could put some."""

    def rewrite(text=MARKUP):
        replace, (diagnosis, _) = msgspec.structs.replace, demo
        return replace(
            diagnosis,
            warnings=[text],
            failures=[
                replace(f, summary=text, test=replace(f.test, title=text, file=text))
                for f in diagnosis.failures
            ],
            groups=[replace(group, summary=text) for group in diagnosis.groups],
            evidence=[replace(item, ref=text, excerpt=f"{text}\n{text}") for item in diagnosis.evidence],
        )

    rewrite.markup = MARKUP
    return rewrite
