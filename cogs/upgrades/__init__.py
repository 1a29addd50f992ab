"""/upgrade: spending XP."""
