"""One type of dice: its notation, rolling it, and its exact odds."""
