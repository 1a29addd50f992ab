"""The model of a game, and the evaluation that works out every number in it."""
