"""Settles the cause of a failure by running its test again."""
