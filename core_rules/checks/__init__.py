"""Dice checks: how a game defines them, how they are rolled, and their exact odds."""
