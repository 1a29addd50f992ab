"""Working out every number of a character, in one order that is compiled once for each version of a game."""
