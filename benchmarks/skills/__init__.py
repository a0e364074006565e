"""A package only so that mypy can tell its speed.py from that of the diagnosis."""
