"""Compiling a game, and working out a character's numbers, costs and problems. It words nothing."""
