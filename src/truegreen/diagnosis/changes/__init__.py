"""The diff since the last green commit, made searchable."""
