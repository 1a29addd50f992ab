"""/upgrade: spending XP and lasting pools."""
