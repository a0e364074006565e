"""The given, when and then comments."""

from collections.abc import Iterator

from truegreen.api.checking.catalogue import Kind
from truegreen.api.checking.citing import Citer
from truegreen.api.checking.model import ApiTest, Spec
from truegreen.core.remarks import Remark
from truegreen.core.text import counted
from truegreen.testcode.terms import Site


def comments(spec: Spec, words: tuple[str, ...], cite: Citer) -> Iterator[Remark]:
    if not words:
        return
    tests = {test.site: test for test in spec.tests}.values()
    by_fault: dict[str, list[ApiTest]] = {}
    for test in tests:
        if fault := _fault(test, words):
            by_fault.setdefault(fault, []).append(test)
    for fault, faulty in by_fault.items():
        whose = "The test has" if len(faulty) == 1 else f"{len(faulty):,} tests have"
        message = f"{whose} {fault}. The sections are {', '.join(words)}, in that order."
        subject = faulty[0].title * (len(faulty) == 1)
        yield cite(Kind.SECTION_COMMENTS, message, (test.site for test in faulty), subject)
    others = [Site(test.site.path, one.line) for test in tests for one in test.comments if not one.sections]
    if others:
        message = f"The tests have {counted(len(others), 'comment')} beside {', '.join(words)}."
        yield cite(Kind.OTHER_COMMENT, message, others)


def _fault(test: ApiTest, words: tuple[str, ...]) -> str | None:
    """The first section may be missing where nothing is arranged, and a test may act and assert again."""
    opened = [(section, comment.line) for comment in test.comments for section in comment.sections]
    order, last = [section for section, _ in opened], len(words) - 1
    if not order:
        return "no section comments"
    arranges = test.first_binding is not None and test.first_binding < opened[0][1]
    needed = range(0 if arranges or len(words) < 3 else 1, len(words))
    if missing := [words[at] for at in needed if at not in order]:
        return f"no “{missing[0]}” comment"
    for before, section in zip([needed[0] - 1, *order], order, strict=False):
        if section - before not in (0, 1) and not (before == last and section < 2):
            return (
                f"“{words[section]}” after “{words[before]}”"
                if section != order[0] or before > section
                else f"“{words[section]}” first"
            )
    return None if order[-1] == last else f"no “{words[last]}” after the last “{words[order[-1]]}”"
