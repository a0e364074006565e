"""Labels that lead a line, such as "Priority:" or "Description:"."""

import re

from truegreen.review.requirements.blocks import width_of
from truegreen.review.requirements.headings import stance_of
from truegreen.review.requirements.wording import has_rule_word, phrases

_FIELD = phrases(
    """priority status owner authors? (?:current_|document_)?version date source created reviewers? estimate
    (?:last_)?(?:updated|modified) (?:approved|reviewed|written)_by story_points effort tags? needs covers
    depends(?:_on)? related traces?(?:_to)? verification actors? epic type category title project product
    document release sprint prepared_(?:by|for) from to cc subject sent
    优先级 状态 负责人 作者 (?:当前)?版本号? 日期 来源 (?:编写|编制|审核|提出|批准|创建)(?:人|日期|时间)?
    (?:更新|发布|生效)(?:日期|时间) 文档.{1,4} 参与者 执行者 (?:项目|用例|需求|功能)名称 关联需求 密级
    priorytet właściciel autor(?:ka|zy)? wersja data źródło zatwierdziła? aktor(?:zy)? powiązane tytuł projekt
    (?:ostatnia|data)_(?:aktualizacj[ai]|zmiana|utworzenia) estymacja typ kategoria od do temat
    opracowa(?:nie|ła?)"""
)
_STATEMENT = phrases(
    """description statement requirement rule text details? (?:user_)?story
    (?:需求|功能|规则|用例)?(?:描述|内容) (?:需求|功能|规则)说明 需求 规则 用户故事
    opis treść wymaganie reguła historyjka(?:_użytkownika)?"""
)
_ID = phrases(
    """(?:req(?:uirement)?_|rule_|use_case_)?(?:id|identifier) identyfikator
    (?:需求|规则|用例|功能)?(?:编号|标识)"""
)
_LABEL = re.compile(r"([^:：.。,，]{1,40})[:：](?!//|\d\d\b)\s*")


def label_of(text: str) -> tuple[str, str]:
    """("Priority", "High") for "Priority: High", and an empty label where there is none."""
    found = _LABEL.match(text)
    return (found[1].strip(), text[found.end() :]) if found else ("", text)


def is_field(label: str) -> bool:
    """Does it label a fact about a rule or a document, such as its owner?"""
    return _FIELD.fullmatch(label) is not None


def is_fact(text: str) -> bool:
    """Such as "Priority: Must", and unlike "Title: at most 80 characters"."""
    label, value = label_of(text)
    return is_field(label) and (width_of(value) <= len("should have") or not has_rule_word(value))


def labels_statement(label: str) -> bool:
    return _STATEMENT.fullmatch(label) is not None


def labels_id(label: str) -> bool:
    return _ID.fullmatch(label) is not None


def is_known_label(label: str) -> bool:
    is_short = 0 < len(label.split()) <= 4 and len(label) < (30 if label[0] < "\u3000" else 9)
    return is_short and (
        is_field(label) or labels_statement(label) or labels_id(label) or bool(stance_of(label))
    )


def without_statement_label(text: str) -> str:
    label, rest = label_of(text)
    return rest if labels_statement(label) else text
