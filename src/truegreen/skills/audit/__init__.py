"""`skill audit`: what a skill can do, and what in it is suspect. It reads, and runs nothing."""
