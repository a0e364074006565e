"""Tells the ids of cases and of requirements in headings, names and tags."""

import re

_ID = r"[A-Za-z]{1,12}(?:[-_.][A-Za-z]{1,16}){0,4}[-_.]?\d+(?:[-_.]?[A-Z]{1,12}[-_]?\d+|[-_.]\d+)*[a-z]?"
_WORDS = (
    r"(?i:test[ -]?case|case|test|scenario|przypadek(?: testowy)?|scenariusz(?: testowy)?)(?![^\W\d])"
    r"|(?:测试|測試)?(?:用例|案例)|场景"
)
_AFTER = r"(?![A-Za-z\d])[\])】]?[\s:：.、|–—-]*"
_LEADING_ID = re.compile(rf"[\[(【]?((?:TC|PT) \d+(?:\.\d+)*|{_ID}){_AFTER}")
_LEADING_WORDS = re.compile(rf"(?:{_WORDS}) ?(?:(?:ID|[Nn][or]\.?|#|编号) ?)?(?P<colon>[:：] ?)?")
_NUMBER = re.compile(rf"(?:\d+(?:[.-]\d+)*|[一二三四五六七八九十]{{1,3}}(?=[\s:：、]|$)){_AFTER}")
_OF_CASE = re.compile(r"(?i:tc|pt|ct|test[-_]?case|case|test|tms)(?![a-z])|[CT]\d+$|[A-Z]+-TC?[-_]?\d")
_OF_REQUIREMENT = re.compile(r"(?i:req|br|fr|nfr|us|rq|wf|wym|rb|story|rule|r)[-_.]?\d")
_NOT_AN_ID = re.compile(
    r"(?i:oauth|ipv|utf|sha|md|iso|https?|html|css|win|windows|ios|base|[vhps])[-_]?[\d.]+"
)


def split_name(text: str) -> tuple[str, str]:
    """The id at the start of a heading or name, if any, and the title after it."""
    name = re.sub(r"^[^\w\[(【\"„“'<]+", "", text)
    name = re.sub(rf"^\d+(?:\.\d+)*[.)、]? *(?={_ID}|{_WORDS})", "", name)
    words = _LEADING_WORDS.match(name)
    for start in (0, words.end()) if words else (0,):
        found = _LEADING_ID.match(name, start)
        if found and _is_id(found[1]):
            return found[1], name[found.end() :].strip()
    if words and (number := _NUMBER.match(name, words.end())):
        return name[: number.end()].rstrip(" :：.、|–—-"), name[number.end() :].strip()
    return "", name[words.end() :].strip() if words and words["colon"] else name or text


def _is_id(word: str) -> bool:
    if _NOT_AN_ID.fullmatch(word) or _OF_REQUIREMENT.match(word):
        return False
    return is_case_id(word) or word[:2].isupper() or re.search(r"[-_]\d|^[A-Z]\d\d", word) is not None


def is_case_id(word: str) -> bool:
    return (
        bool(_OF_CASE.match(word) or _LEADING_WORDS.match(word))
        and re.search(r"\d|[一-十]", word) is not None
    )


def looks_like_id(text: str) -> bool:
    return re.fullmatch(rf"#?\d+(?:[.-]\d+)*\.?|{_ID}|[A-Z.]{{2,8}} \d[\d.]*", text) is not None


def sort_tags(tags: list[str]) -> tuple[str, list[str]]:
    """The case's id among its tags, and its references."""
    case_id = ""
    references: list[str] = []
    for tag in tags:
        named = re.fullmatch(r"(\w+) ?[:=(：] ?([^()]+)\)?", tag)
        name, value = (named[1].lower(), named[2]) if named else ("", "")
        if re.fullmatch("id|tc|tms|tmslink|case|testcase|testcaseid|test_?id", name):
            case_id = case_id or value
        elif re.fullmatch("reqs?|requirements?|refs?|story|covers|rule|jira|issue|需求|wymaganie", name):
            references += value.split(",")
        elif prefixed := re.fullmatch(r"(?i:req)[-_]([A-Za-z]+-\d.*)", tag):
            references.append(prefixed[1])
        elif re.fullmatch(_ID, tag) and is_case_id(tag):
            case_id = case_id or tag
        elif _is_requirement(tag):
            references.append(tag)
    return case_id, references


def _is_requirement(tag: str) -> bool:
    if re.fullmatch(r"R-[a-z]{6}(?:-[a-z]+)?|\w+~[\w.-]+~\d+", tag):
        return True
    if re.match(
        r"(?i:sprint|release|prio|priority|bug|defect|phase|level|tier)", tag
    ) or _NOT_AN_ID.fullmatch(tag):
        return False
    return bool(re.fullmatch(_ID, tag) and (_OF_REQUIREMENT.match(tag) or re.match("[A-Z]{2}", tag)))
