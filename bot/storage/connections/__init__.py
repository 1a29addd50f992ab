"""Reaching a database, and running transactions on it."""
