"""Requirements and manual test cases: reading them, and reviewing the one against the other."""
