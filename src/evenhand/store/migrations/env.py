"""Alembic's entry point. `store.migrate` gives it a connection that is already in a transaction."""

from alembic import context

from evenhand.store.models import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    version_table="evenhand_version",
    render_as_batch=True,
)
context.run_migrations()
