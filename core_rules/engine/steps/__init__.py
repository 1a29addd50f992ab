"""The kinds of step, compiled from their definitions."""
