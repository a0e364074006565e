"""The requests of a run, from each kind of record."""
