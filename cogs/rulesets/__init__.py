"""/ruleset: house rules and a server's own games."""
