"""The checks behind the checklist. Each is a pure function of a suite."""
