"""/roll, /damage and /heal."""
