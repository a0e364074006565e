"""Pure functions from an old and a new record to what was weakened."""
