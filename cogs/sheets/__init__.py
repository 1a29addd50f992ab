"""/sheet and the right-click menu."""
