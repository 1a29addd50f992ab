"""At the table: checks and counters."""
