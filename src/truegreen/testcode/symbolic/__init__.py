"""Runs test code without running it: what is known is computed, and the rest becomes a term."""
