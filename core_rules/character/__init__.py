"""The state of one character: what was decided, and what has happened since."""
