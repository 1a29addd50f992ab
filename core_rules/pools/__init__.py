"""Pools of points, and how what a build costs is shared out among them."""
