"""Turns the test code of `code.py` into TypeScript or Python."""
