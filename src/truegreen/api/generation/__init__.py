"""Writes a test suite from a document."""
