"""Backing up, restoring, copying and examining a database."""
