"""Alembic runs this with the connection of `history/database.py`, inside that one's transaction."""

from alembic import context

from truegreen.review.store.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
