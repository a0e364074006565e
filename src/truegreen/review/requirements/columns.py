"""What each column of a table holds, going by its header."""

import re
from enum import Enum, auto
from functools import lru_cache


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


_OF = r"(?:(?:the |business |functional )?(?:requirement|req\.?|rule|story|feature|function|use case) )?"
_OF_ZH = "(?:需求|业务规则|规则|功能|用例|故事|条款)?"
_OF_PL = "(?: (?:wymagania|reguły|funkcji|funkcjonalności|historyjki))?"
_HEADERS = {
    Role.ROW_NUMBER: r"#|no\.?|nr\.?|l\.?p\.?|number|numer|item|序号",
    Role.ID: rf"{_OF}(?:id|identifier|key|ref\.?|reference|no\.?|number|#)|{_OF_ZH} ?(?:编号|id|标识符?|编码)"
    rf"|(?:id|identyfikator|nr|numer|symbol|oznaczenie){_OF_PL}",
    Role.STATEMENT: r"(?:business |functional |non-functional |validation )?(?:requirement|rule)s?"
    r"(?: (?:text|statement|description|details?))?|statement|text|user story|story|the system shall"
    r"|(?:需求|业务规则|规则|功能|条款)(?:描述|内容|说明|详情|详述)|(?:业务|校验|功能)?(?:需求|规则|要求)|(?:具体|详细)(?:要求|规则|需求)|用户故事"
    rf"|wymagani[ae]|reguła(?: biznesowa)?|zasada|treść{_OF_PL}|opis (?:wymagania|reguły)|historyjka(?: użytkownika)?",
    Role.DESCRIPTION: rf"{_OF}(?:description|details?|specification)|(?:详细|用例)?(?:描述|说明)|内容|opis{_OF_PL}|szczegóły",
    Role.CRITERIA: r"(?:acceptance|fit) criteri(?:a|on)|验收(?:标准|条件|准则)|kryteri(?:a|um) (?:akceptacji|odbioru)",
    Role.NAME: rf"{_OF}(?:name|title|summary)|feature|function|{_OF_ZH}(?:名称|标题)|功能[点项]?|(?:nazwa|tytuł){_OF_PL}"
    r"|funkcja|funkcjonalność",
    Role.GROUP: r"module|area|section|category|epic|component|group|(?:所属|功能|一级|二级|子)?模块|分类|类别|moduł|obszar|kategoria",
    Role.STATUS: r"status|(?:需求)?状态",
    Role.HISTORY: r"version|rev\.?|revision|date|authors?|changed by|changes?|版本号?|(?:修订|修改|变更|更新)?日期"
    r"|作者|(?:修订|修改|变更|编写)(?:人|内容|说明)|wersja|data|autor|(?:opis )?zmian[ay]?",
    Role.REMARK: r"priority|prio|moscow|source|owner|notes?|comments?|remarks?|rationale|release|sprint|estimate|examples?"
    r"|verification(?: method)?|优先级|来源|负责人|提出人|备注|示例|priorytet|źródło|właściciel|uwagi|komentarz|uzasadnienie|przykład",
    Role.NO_RULES: r"terms?|definition|abbreviation|acronym|questions?|risks?|mitigation|stakeholders?|milestones?|signature"
    r"|test(?: cases?| ids?|s)|(?:covered|verified|tested) by|e-?mail|persona|术语|名词|定义|缩写|问题|风险|里程碑|签[名字]|(?:对应|关联)?测试用例"
    r"|pojęcie|termin|definicja|skrót|pytanie|ryzyko|interesariusz|podpis|przypad(?:ek|ki) testow[ey]|testy",
}
_PATTERNS = {role: re.compile(pattern, re.IGNORECASE) for role, pattern in _HEADERS.items()}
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
