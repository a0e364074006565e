"""Test cases from the files that teams have."""
