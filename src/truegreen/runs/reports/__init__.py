"""One reader for each form in which Playwright reports a run."""
