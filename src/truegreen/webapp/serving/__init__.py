"""`app run`: servers around a command."""
