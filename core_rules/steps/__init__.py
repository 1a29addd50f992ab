"""The three kinds of creation step."""
