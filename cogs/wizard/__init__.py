"""/newchar: building a character."""
