"""A game as a text: auditing it, house rules, differences between versions, and /rules topics."""
