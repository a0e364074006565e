"""Gherkin feature files."""

import re
from collections.abc import Iterator
from typing import Any

from gherkin.dialect import DIALECTS
from gherkin.errors import CompositeParserException, ParserException
from gherkin.parser import Parser
from gherkin.token_matcher import TokenMatcher

from truegreen.core.errors import InputError
from truegreen.review.cases.drafts import Origin
from truegreen.review.cases.model import Case, Reading
from truegreen.review.cases.names import sort_tags, split_name
from truegreen.review.cases.notes import NoCasesError, quoted
from truegreen.review.cases.scenarios import Clause, read_scenario, starts_with_clause, steps_of

Node = dict[str, Any]

_ROLES = {"Context": "action", "Action": "action", "Outcome": "result"}
_FIRST_LINE = re.compile(r"(?m)^[ \t]*+([^#@\s][^:：\n]*)([:：])?")


def dialect_of(text: str) -> str | None:
    """Authors leave out `# language:`, so the first keyword decides."""
    first = _FIRST_LINE.search(text)
    names = dict.fromkeys(["en", "zh-CN", "zh-TW", "pl", *DIALECTS])
    fitting = [name for name in names if first and first[2] and first[1] in DIALECTS[name]["feature"]]

    def scenarios(name: str) -> int:
        return sum(
            text.count(word) for word in DIALECTS[name]["scenario"] + DIALECTS[name]["scenarioOutline"]
        )

    return max(fitting, key=scenarios, default=None)


def read_feature(text: str, origin: Origin) -> Reading:
    text = re.sub(
        r"(?m)^([ \t]*+(?:功能|背景|规则|規則|[场場]景(?:大[纲綱])?|[剧劇]本(?:大[纲綱])?|例子))：",
        r"\1:",
        text,
    )
    try:
        document: Any = Parser().parse(text, TokenMatcher(dialect_of(text) or "en"))
    except (CompositeParserException, ParserException) as error:
        first: Any = error.errors[0] if isinstance(error, CompositeParserException) else error
        line, lines = first.location["line"], text.rstrip().split("\n")
        fault = f"line {line}, {quoted(lines[line - 1])}, is not valid Gherkin there"
        raise InputError(
            f"{origin.path}: {fault if line <= len(lines) else 'the file is cut off'}. "
            "Correct it, or name the file's dialect in a first line such as `# language: pl`."
        ) from error
    cases = list(_cases(document["feature"], origin, [], [], [])) if "feature" in document else []
    if not cases:
        raise NoCasesError(f"No test cases found in {origin.path}: it has no scenario. Add one.")
    return Reading(cases, [origin.source(cases)])


def _cases(
    group: Node, origin: Origin, names: list[str], tags: list[str], given: list[str]
) -> Iterator[Case]:
    names, tags = [*names, group["name"]], tags + _tags(group)
    for child in group["children"]:
        if "background" in child:
            given = given + [f"{one.text}\n{one.data}".strip() for one in _clauses(child["background"])]
            if starts_with_clause(stray := child["background"]["description"].strip()):
                given += [step.action for step in read_scenario(stray)[0]]
        elif "rule" in child:
            yield from _cases(child["rule"], origin, names, tags, given)
        else:
            yield _case(child["scenario"], origin, names, tags, given)


def _case(scenario: Node, origin: Origin, names: list[str], inherited: list[str], given: list[str]) -> Case:
    own = _tags(scenario) + [tag for examples in scenario["examples"] for tag in _tags(examples)]
    tagged_id, references = sort_tags(own)
    named_id, title = split_name(scenario["name"])
    line = scenario["location"]["line"]
    steps = steps_of(_clauses(scenario))
    description = "\n".join(text.strip() for text in scenario["description"].split("\n"))
    if not steps and starts_with_clause(description):
        # Steps in lower case, or in another dialect than the file's, pass for a description.
        steps, description = read_scenario(description)[0], ""
    tables = ([one["tableHeader"], *one["tableBody"]] for one in scenario["examples"] if "tableHeader" in one)
    return Case(
        id=tagged_id or named_id or scenario["name"] or f"line {line}",
        title=title if named_id and title and tagged_id in ("", named_id) else scenario["name"],
        steps=tuple(steps),
        preconditions="\n".join(given),
        data="\n".join(map(_table, tables)),
        description=description,
        references=tuple(dict.fromkeys(references + sort_tags(inherited)[1])),
        module=" > ".join(filter(None, names)),
        tags=tuple(dict.fromkeys(inherited + own)),
        kind="gherkin",
        has_own_id=bool(tagged_id or scenario["name"]),
        can_refer=False,
        path=origin.path,
        row=line,
    )


def _tags(node: Node) -> list[str]:
    return [tag["name"].removeprefix("@") for tag in node["tags"]]


def _clauses(node: Node) -> Iterator[Clause]:
    for step in node["steps"]:
        data = _table(step["dataTable"]["rows"]) if "dataTable" in step else ""
        data = step["docString"]["content"] if "docString" in step else data
        text = step["text"].removeprefix("że ")  # the dialect knows "Zakładając, że" only with its comma
        yield Clause(_ROLES.get(step["keywordType"], "same"), text, data, step["location"]["line"])


def _table(rows: list[Node]) -> str:
    return "\n".join(f"| {' | '.join(cell['value'] for cell in row['cells'])} |" for row in rows)
