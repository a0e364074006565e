"""Cases and requirements by project and version, in SQLite or PostgreSQL."""
