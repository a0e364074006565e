"""Write the JSON Schemas that ship in the package, from the records that they describe."""

from pathlib import Path

import msgspec

from truegreen.api.browsing import model as browsing
from truegreen.api.checking import model as checking
from truegreen.api.coverage.model import Coverage
from truegreen.api.generation.model import Generated
from truegreen.core.documents import to_json
from truegreen.diagnosis.model import Diagnosis
from truegreen.diagnosis.trace_look import Look
from truegreen.guard.model import Report
from truegreen.history.documents import Metrics, Recorded, Shown
from truegreen.repair.model import Published, Repair
from truegreen.review.layers.correcting import Corrected
from truegreen.review.layers.promoting import Promoted
from truegreen.review.model import Review
from truegreen.review.requirements.model import Requirements
from truegreen.review.store.documents import Imported, Queried
from truegreen.setup.model import Outcome
from truegreen.skills import levels
from truegreen.skills.audit import engine as audit
from truegreen.skills.evaluation.model import Evaluation
from truegreen.skills.install.model import Changes, Verified
from truegreen.skills.lint import engine as lint
from truegreen.skills.listing import Listing
from truegreen.skills.releases.model import Released, Releases, Shadowed, Switched
from truegreen.skills.scaffold import Created
from truegreen.webapp.inspection.model import Inspection

FOLDER = Path(__file__).parents[1] / "src/truegreen/schemas"
DOCUMENTS = {
    "diagnosis": Diagnosis,
    "trace": Look,
    "guard": Report,
    "repair": Repair,
    "publish": Published,
    "history-record": Recorded,
    "history-show": Shown,
    "history-metrics": Metrics,
    "requirements": Requirements,
    "cases-review": Review,
    "cases-correct": Corrected,
    "cases-promote": Promoted,
    "cases-import": Imported,
    "cases-query": Queried,
    "app-inspect": Inspection,
    "api-list": browsing.Listing,
    "api-show": browsing.Detail,
    "api-generate": Generated,
    "api-check": checking.Report,
    "api-coverage": Coverage,
    "init": Outcome,
    "skill-new": Created,
    "skill-list": Listing,
    "skill-show": levels.Look,
    "skill-lint": lint.Report,
    "skill-audit": audit.Report,
    "skill-changes": Changes,
    "skill-verify": Verified,
    "skill-eval": Evaluation,
    "skill-release": Released,
    "skill-shadow": Shadowed,
    "skill-switch": Switched,
    "skill-releases": Releases,
}


def schema_of(document: type) -> bytes:
    return to_json(
        {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(document)}
    )


if __name__ == "__main__":
    for name, document in DOCUMENTS.items():
        (FOLDER / f"{name}.schema.json").write_bytes(schema_of(document))
