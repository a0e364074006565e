"""Installing skills, and keeping track of what was installed."""
