"""/newchar: starting a draft, moving through it and finishing it."""
