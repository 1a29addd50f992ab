"""/damage and /heal."""
