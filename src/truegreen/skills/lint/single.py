"""All rules that need only one skill."""

import os
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import Page, is_markdown
from truegreen.core.evidence import Evidence
from truegreen.core.remarks import Remark, evidence_at, remark
from truegreen.core.text import counted
from truegreen.skills import clients
from truegreen.skills.lint import body, compatibility, passages, reach, references
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.lint.description import check_description
from truegreen.skills.lint.header import check_header
from truegreen.skills.lint.languages import is_known_language, stems
from truegreen.skills.lint.package import check_package
from truegreen.skills.remarks import place, place_at

# Each reference is read alone, so two may well share a note.
_SHORTEST_AMONG_REFERENCES = 2 * passages.SHORTEST_PASSAGE
# More pages than this are a manual to look things up in. Its pages repeat each other by design.
_MOST_PAGES_COMPARED = 30


class Linted(msgspec.Struct):
    """What the rules over several skills need of each."""

    root: str
    name: str
    remarks: list[Remark]
    warnings: list[str] = []
    listing: str = ""  # its description, if the model may choose it
    stems: set[str] = set()  # of the listing
    described_in: tuple[str, int] | None = None  # the file and the line
    text: passages.Text | None = None

    @property
    def described_at(self) -> Evidence | None:
        path, line = self.described_in or ("", 0)
        return evidence_at(os.path.join(self.root, path), self.name, line, "") if path else None


def page_of(bundle: Bundle, path: str) -> Page:
    return Page(bundle.text(path), bundle.front.body_start if path == bundle.main else 0)


def lint_one(bundle: Bundle, is_mirror: bool = False, outer: str = "") -> Linted:
    """A mirror's SKILL.md links to a skill that is linted in its own place. `outer` is a skill around it."""
    linted = Linted(bundle.root, bundle.name, list(references.check_links_on_disk(bundle)))
    if is_mirror:
        linted.remarks += compatibility.check_loading(bundle)
    elif bundle.main in bundle.files and not {".", bundle.main} & bundle.refusals.keys():
        _apply_rules(bundle, linted, outer)
    linted.remarks += [
        remark(
            Kind.NOT_READ,
            f"{os.path.basename(bundle.root) if path == '.' else path} {why}.",
            place(bundle, path),
        )
        for path, why in bundle.refusals.items()
    ]
    return linted


def _apply_rules(bundle: Bundle, linted: Linted, outer: str) -> None:
    main, front, remarks = page_of(bundle, bundle.main), bundle.front, linted.remarks
    remarks += check_header(bundle)
    is_manual = any(clients.is_manual(bundle, client) for client in clients.CLIENTS)
    if not is_known_language(front.word("description")):
        linted.warnings.append(
            f"The wording of {bundle.name} was not checked: it is not English, Polish or Chinese."
        )
    else:
        remarks += check_description(bundle, is_manual)
        remarks += body.check_vagueness(bundle, main)
        remarks += reach.check_scripts(bundle, main)
    remarks += compatibility.check_compatibility(bundle)
    remarks += body.check_length(bundle)
    source = reach.reached(bundle)
    remarks += reach.check_reach(bundle, source)
    read = [path for path in source if path == bundle.main or _is_instruction(path)]
    for path in read:
        page = main if path == bundle.main else page_of(bundle, path)
        remarks += references.check_references(bundle, path, page, outer)
    compared = read if len(read) <= _MOST_PAGES_COMPARED + 1 else read[:1]
    texts = [passages.text_of(bundle, path) for path in compared]
    remarks += _check_repeats(bundle, texts)
    remarks += check_package(bundle)
    linted.text = msgspec.structs.replace(texts[0], whole="")  # few are quoted, and a worker would send all
    if not is_manual:
        linted.listing = clients.description_for(bundle, "claude")
        linted.stems = set(stems(linted.listing))
        linted.described_in = bundle.main, front.line("description")


def _is_instruction(path: str) -> bool:
    """The links and passages of a template or sample belong to the user's copy."""
    lowered = path.lower()
    return is_markdown(path) and not (
        compatibility.is_fixture(lowered.rpartition("/")[0])
        or any(word in lowered for word in ("template", "example", "readme", "changelog"))
    )


def _check_repeats(bundle: Bundle, texts: list[passages.Text]) -> Iterator[Remark]:
    """One remark for each file that repeats SKILL.md, and one for all that references share."""
    groups: defaultdict[int | None, list[passages.Repeat]] = defaultdict(list)
    for repeat in passages.repeats(texts):
        if repeat.earlier_text == 0:
            groups[repeat.text].append(repeat)
        elif repeat.size >= _SHORTEST_AMONG_REFERENCES:
            groups[None].append(repeat)
    for group, many in groups.items():
        longest = max(many, key=lambda repeat: repeat.size)
        number = longest.text
        path, earlier = texts[number].path, texts[longest.earlier_text].path
        who, where = f"{path} repeats", "earlier in the same file" if path == earlier else f"in {earlier} too"
        if group is None and len({repeat.text for repeat in many}) > 1:
            who, where = "The references repeat", f"in {path} and {where}"
        yield remark(
            Kind.DUPLICATED_PASSAGE,
            f"{who} {counted(len(many), 'passage')}; the longest, of about {longest.size:,} characters, is "
            f"{where}. Say each thing once.",
            place_at(bundle, path, passages.position_of(texts[number], longest.start)),
            place_at(
                bundle, earlier, passages.position_of(texts[longest.earlier_text], longest.earlier_start)
            ),
        )
