"""Test source as syntax."""
