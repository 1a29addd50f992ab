"""/xp: awards, the ledger and undo."""
