"""The sentences that the rules say: problems, explanations and /rules."""
