"""The results of the skill commands, for a terminal or a pull request."""
