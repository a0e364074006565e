"""Names of the recorded runs. tests/recordings/record.sh makes them from tests/recordings/suite."""

from pathlib import Path

RECORDINGS = Path(__file__).parent.parent / "recordings"
RELEASES = ("1.40.1", "1.48.2", "1.55.1", "1.63.0", "1.66.1")
NEWEST = RELEASES[-1]
FORMS = ("results.json", "playwright-report", "blob-report", "junit.xml", "test-results")
# Each stands in clear somewhere in every recording.
SECRETS = ("typed-hunter22", "bearer-0f9a8b7c6d5e", "query-1a2b3c4d5e", "cookie-9e8d7c6b5a")


def trace_of(run, test):
    """The trace in the results folder whose name holds `test`, such as "saves"."""
    (path,) = run.glob(f"test-results/*{test}*/trace.zip")
    return path
