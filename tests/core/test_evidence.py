import json

from truegreen.core.documents import to_json
from truegreen.core.evidence import Evidence, Ledger


def test_what_is_cited_twice_gets_one_id():
    ledger = Ledger()
    step, hunk = Evidence("", "step", "trace.zip", "Click"), Evidence("", "hunk", "abc", "-a", "a.js", 3)
    assert [ledger.cite(evidence) for evidence in (step, hunk, step)] == ["E1", "E2", "E1"]
    assert json.loads(to_json(ledger.entries())) == [
        {"id": "E1", "kind": "step", "ref": "trace.zip", "excerpt": "Click"},
        {"id": "E2", "kind": "hunk", "ref": "abc", "excerpt": "-a", "path": "a.js", "line": 3},
    ]
