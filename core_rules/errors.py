"""The errors that a user is meant to read."""


class Refusal(Exception):
    """Something was not done, for reasons given as plain text. Nothing has changed."""

    def __init__(self, *reasons: str) -> None:
        super().__init__("\n".join(reasons))
        self.reasons = reasons


class Unreadable(Refusal):
    """A game file or character file cannot be understood. Each reason names its place."""
