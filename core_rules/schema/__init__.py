"""What a game file says, in today's format: data only."""
