"""/sheet, /character and /roster."""
