"""Asks an agent about what the rules leave."""
