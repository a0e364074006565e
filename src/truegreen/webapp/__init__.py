"""Starts a web app around a command, and looks at its pages."""
