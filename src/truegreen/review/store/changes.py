"""Knows a request for a change, in SQL or in words, where the name of a query was due."""

import re

from truegreen.review.store.errors import NeedsHumanReview

# This only chooses the refusal. Whatever it misses is refused too, as a name that the skill lacks.
_ENGLISH = (
    r"delet(?:e|ing|ion)|remov(?:e|ing|al)|drop|updat(?:e|ing)|insert|alter|truncate|create|replace|merge"
    r"|upsert|grant|revoke|attach|vacuum|into|purge|prune|erase|wipe|clear|clean(?: ?up)?|discard|destroy"
    r"|archive|rename|modify|edit|change|fix|unlink|rm|del|get rid"
)
_POLISH = (
    r"usu(?:ń|n|w)\w*|[sw]y?kas(?:uj|ow)\w*|kasuj\w*|wyczy[sś][cć]\w*|wyrzu[cć]\w*|pozb[aąy]\w+|posprz[aą]t\w+"
    r"|z?aktualiz\w+|zmie[nń]\w*|z?modyfik\w+|popraw(?:i[cć])?|dodaj|wstaw|z?archiwiz\w+"
)
_CHINESE = "删|刪|清理|清除|清空|清掉|移除|去掉|去除|更新|修改|改成|改为|插入|替换|归档|作废|废弃"
_CHANGE = rf"(?<![^\W\d_])(?:{_ENGLISH}|{_POLISH})(?![^\W\d_])|{_CHINESE}"


def refuse_a_change(request: str) -> None:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[一-鿿])(?=[A-Za-z])|(?<=[A-Za-z])(?=[一-鿿])", " ", request)
    if found := re.search(_CHANGE, words.lower()):
        raise NeedsHumanReview(f"“{found[0][:40]}” asks for a change.")
