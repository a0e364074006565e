"""What each column of a table holds, going by its header."""

import re
from enum import Enum, auto
from functools import lru_cache

from truegreen.review.requirements.wording import phrases


class Role(Enum):
    ID = auto()
    ROW_NUMBER = auto()
    STATEMENT = auto()
    DESCRIPTION = auto()  # the statement, unless the row has values of its own
    CRITERIA = auto()
    NAME = auto()
    GROUP = auto()
    STATUS = auto()
    REMARK = auto()
    HISTORY = auto()
    NO_RULES = auto()  # one such column shows that the table is about something else
    VALUE = auto()


_OF = "(?:(?:business_|functional_)?(?:requirement|req\\.?|rule|story|feature|function|use_case)_)?"
_OF_ZH = "(?:需求|业务规则|规则|功能|用例|故事|条款|参数)?"
_OF_PL = "(?:_(?:wymagania|reguły|funkcji|funkcjonalności|historyjki))?"
_HEADERS = {
    Role.ROW_NUMBER: "# no\\.? nr\\.? l\\.?p\\.? number numer item 序号",
    Role.ID: f"""{_OF}(?:id|identifier|key|code|ref\\.?|reference|no\\.?|number|#)
        {_OF_ZH}_?(?:编号|id|标识符?|编码) (?:id|identyfikator|kod|nr|numer|symbol|oznaczenie){_OF_PL}""",
    Role.STATEMENT: f"""statement text (?:user_)?story the_system_shall
        (?:business_|(?:non-)?functional_|validation_)?(?:requirement|rule)s?
        (?:requirement|rule)_(?:text|statement|description|details?)
        (?:需求|业务规则|规则|功能|条款)(?:描述|内容|说明|详情|详述) 用户故事
        (?:业务|校验|功能|具体|详细)?(?:需求|规则|要求) wymagani[ae] reguła(?:_biznesowa)? zasada
        treść{_OF_PL} opis_(?:wymagania|reguły) historyjka(?:_użytkownika)?""",
    Role.DESCRIPTION: f"""{_OF}(?:description|details?|specification) (?:详细|用例)?(?:描述|说明) 内容
        opis{_OF_PL} szczegóły""",
    Role.CRITERIA: """(?:acceptance|fit)_criteri(?:a|on) 验收(?:标准|条件|准则)
        kryteri(?:a|um)_(?:akceptacji|odbioru)""",
    Role.NAME: f"""{_OF}(?:name|title|summary) feature function {_OF_ZH}(?:名称|标题) 功能[点项]?
        (?:nazwa|tytuł){_OF_PL} funkcja funkcjonalność""",
    Role.GROUP: """module area section category epic component group (?:所属|功能|一级|二级)?子?模块 分类 类别
        moduł obszar kategoria""",
    Role.STATUS: "status (?:需求)?状态",
    Role.HISTORY: """version re[vw]\\.? revision date authors? (?:changed_)?by changes? what_changed 版本号?
        (?:修订|修改|变更|更新)?日期 作者 (?:修订|修改|变更|编写)(?:人|内容|说明) wersja wydanie data autor
        (?:opis_)?zmian[ay]? co_zmieniono""",
    Role.REMARK: """priority prio moscow source owner notes? comments? remarks? rationale release sprint
        estimate examples? verification(?:_method)? (?:需求)?(?:优先级|来源) 负责人 提出人 备注 示例 priorytet
        źródło właściciel uwagi komentarz uzasadnienie przykład""",
    Role.NO_RULES: """terms? definition abbreviation acronym questions? risks? mitigation stakeholders?
        persona milestones? signature test(?:_cases?|_ids?|s)? (?:covered|verified|tested)_by e-?mail 术语
        名词 定义 缩写 问题 风险 里程碑 涉众 签[名字] (?:对应|关联)?测试用例 pojęcie termin definicja skrót
        pytanie ryzyko interesariusz podpis przypad(?:ek|ki)_testow[ey] testy""",
}
_PATTERNS = {role: phrases(listed) for role, listed in _HEADERS.items()}
_LONGEST_HEADER = 60


@lru_cache(maxsize=1024)
def role_of(header: str) -> Role:
    if len(header) > _LONGEST_HEADER:
        return Role.VALUE
    # A header may hold two languages, or a hint in brackets.
    names = [header, *re.split(r"[\n/(（]|(?<=[a-z]) ?(?=[\u3400-\u9fff])", header)]
    for name in names:
        name = " ".join(name.replace("_", " ").split()).strip(" *:：)）")
        for role, pattern in _PATTERNS.items():
            if pattern.fullmatch(name):
                return role
    return Role.VALUE
