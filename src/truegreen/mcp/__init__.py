"""The table of read-only tools, and its server."""
