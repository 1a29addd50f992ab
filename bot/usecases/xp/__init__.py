"""/xp and /upgrade."""
