"""Runs migrations inside the transaction that `bot.storage.maintenance.migrate` has opened."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
