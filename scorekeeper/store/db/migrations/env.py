"""Run by Alembic, on the connection that `migrate` hands it."""

from alembic import context

from scorekeeper.store.db.models import Base

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True
)
context.run_migrations()
