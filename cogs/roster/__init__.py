"""/roster and approvals."""
