"""Releases of a skill: the gate, the store, shadow runs, and switching between them."""
