"""Coding agents, each behind the interface in model.py."""
