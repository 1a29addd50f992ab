"""The real bot on a simulated server, shown in a browser."""
