"""/setup and /privacy."""
