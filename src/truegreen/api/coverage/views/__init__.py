"""Coverage for people."""
