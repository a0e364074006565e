"""`truegreen demo`."""

import os

from truegreen.cli.diagnose import FORMATS, show
from truegreen.cli.help import command
from truegreen.cli.options import (
    report_options,
)
from truegreen.cli.output import (
    tell,
)


@command()
@report_options(*FORMATS)
def demo(form: str, output: str | None) -> None:
    """Diagnose a bundled, really recorded red run.

    It unpacks the run, with the example shop and its git history, into a temporary folder. That stays, so
    that the other commands can be tried in it.

    Examples:
      truegreen demo
      truegreen demo --format html --output report.html
    """
    from contextlib import chdir

    from truegreen.diagnosis import engine
    from truegreen.diagnosis.demo import BASE, unpack

    project = unpack()
    target = os.path.abspath(output) if output and output != "-" else None
    with chdir(project):
        diagnosis, details = engine.diagnose(
            engine.Request(["results.json"], base=BASE, with_details=form == "html", history="none")
        )
        show(diagnosis, details, form, target)
    tell(f"\nThe shop, its history and this run are in {project}")
    tell(f"There, try: truegreen diagnose --base {BASE} --format html --output report.html")
