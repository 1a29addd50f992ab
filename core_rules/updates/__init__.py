"""Bringing a finished character to another version of its game, or into a step that it skipped."""
