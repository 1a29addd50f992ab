"""A finished character: its sheet, the shop with its prices, and its counters."""
