"""/rules and /ruleset."""
