"""The rules in a requirements document."""
