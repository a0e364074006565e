"""One turn of a loop over what is unknown. nth(i), all() and allInnerTexts() come to the same."""

from truegreen.testcode import locators, terms
from truegreen.testcode.terms import Site, Term, method_of

_READ_OF_ONE = {
    "allInnerTexts": "innerText",
    "allTextContents": "textContent",
    "all_inner_texts": "inner_text",
    "all_text_contents": "text_content",
}


def domain_of(many: Term) -> Term:
    """The locator behind a list of elements or of their texts, or else the list."""
    is_of_locator = (
        many.op == "call" and many.value in ("all", *_READ_OF_ONE) and many.parts[0].op == "locator"
    )
    return many.parts[0] if is_of_locator else many


def counted(number: Term) -> Term | None:
    is_size = method_of(number) in ("count", "length") and len(number.parts) == 1
    return domain_of(number.parts[0]) if is_size else None


def position(domain: Term, nesting: int) -> Term:
    letter = "ijklmn"[nesting % 6]
    return Term("name", letter, (domain,), letter)


def each_of(many: Term, nesting: int) -> tuple[Term, Term]:
    """What a loop runs over, and one of its items."""
    given = many.parts[1:] if many.op == "call" else ()
    if method_of(many) == "range" and len(given) == 1 and (domain := counted(given[0])):
        return domain, position(domain, nesting)
    if method_of(many) == "enumerate" and given:
        domain, item = each_of(given[0], nesting)
        index = position(domain, nesting)
        return domain, terms.listed([terms.operation("+", index, given[1]) if given[1:] else index, item])
    if method_of(many) == "entries" and not given and domain_of(many.parts[0]).op == "locator":
        return each_of(terms.call(terms.NOTHING, "enumerate", many.parts), nesting)
    domain = domain_of(many)
    return domain, item_at(many, position(domain, nesting)) or terms.operation("each", many)


def item_at(many: Term, index: Term) -> Term | None:
    """None unless the list is of elements, or the index runs over it."""
    domain = domain_of(many)
    runs_over_it = index.op == "name" and [part.text for part in index.parts] == [domain.text]
    if domain is many:
        return terms.operation("each", many) if runs_over_it else None
    element = locators.extended(domain, "nth", [index], index.site or many.site or Site("", 1))
    if many.value == "all":
        return element
    read = terms.call(element, _READ_OF_ONE[many.value], (), many.site)
    read.moment = many.moment
    return read if runs_over_it else None
