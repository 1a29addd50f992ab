"""/rules: looking up a game's rules."""
