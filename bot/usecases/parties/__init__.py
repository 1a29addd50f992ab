"""/party."""
