"""The guard's report for people and agents."""
