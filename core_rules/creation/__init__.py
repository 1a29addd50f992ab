"""Judging and making builds, and reading typed scores."""
