"""Migrating, backing up, restoring, copying and examining a database."""
