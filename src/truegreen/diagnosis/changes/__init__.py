"""The diff since the last green commit, made searchable, and what its commits say they meant."""
