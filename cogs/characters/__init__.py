"""/character: looking after characters, and their files."""
