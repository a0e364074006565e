"""Playwright's artifacts, read once into typed records."""
