"""Runs the eval cases of a skill."""
