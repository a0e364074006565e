"""Looks into a history or a case store from outside."""

import sqlalchemy as sa


def run_sql(url, statement):
    engine = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool)
    with engine.begin() as connection:
        found = connection.exec_driver_sql(statement)
        return sorted(map(tuple, found), key=repr) if found.returns_rows else None
