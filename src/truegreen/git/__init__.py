"""A repository's commits and hunks, through the git program. Nothing here writes to it."""
