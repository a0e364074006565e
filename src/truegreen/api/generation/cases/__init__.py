"""The tests of one operation, a module for each kind."""
