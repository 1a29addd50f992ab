"""A player's own counters, actions and bonuses: reading what is typed, writing it back, and keeping them."""
