"""/setup: a server's settings."""
