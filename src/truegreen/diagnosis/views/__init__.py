"""A diagnosis, or one trace, as people and agents read it."""
