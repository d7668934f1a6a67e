"""Alembic's entry point. `store.migrate` gives it a connection that is already in a transaction."""

from alembic import context

from evenhand.store.migrate import VERSION_TABLE
from evenhand.store.queue.models import Entry

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Entry.metadata,  # Shared by every table, once the last of them is imported.
    version_table=VERSION_TABLE,
    render_as_batch=True,
)
context.run_migrations()
