"""What changes at the table: counters, belongings and texts."""
