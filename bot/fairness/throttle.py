"""Keeps one person from using up the bot with pictures, files and threads."""

from collections import Counter
from math import ceil

from core_rules.errors import Refusal
from core_rules.text.phrases import counted

_WINDOW_SECONDS = 60
_AT_ONCE = 2


class Throttle:
    """Counts uses by the minute, and forgets everyone when the minute is over."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._uses: Counter[int] = Counter()
        self._under_way: Counter[int] = Counter()
        self._window_ends = 0.0

    def allows(self, user_id: int, now: float) -> bool:
        """Count one use, and say whether it is within the limit."""
        seconds_left = self._window_ends - now
        if seconds_left <= 0 or seconds_left > _WINDOW_SECONDS:  # the latter if the clock was set back
            self._uses.clear()
            self._window_ends = now + _WINDOW_SECONDS
        self._uses[user_id] += 1
        return self._uses[user_id] <= self._per_minute

    def begin(self, user_id: int, now: float) -> None:
        """Start a costly job, or refuse it.

        Only a few run at once, so that a minute's worth sent together cannot queue ahead of everyone else.
        """
        if self._under_way[user_id] >= _AT_ONCE:
            raise Refusal("Your last pictures and files are still being made. Try again once they arrive.")
        if not self.allows(user_id, now):
            wait = counted(ceil(self._window_ends - now), "second")
            raise Refusal(
                f"That is more than {self._per_minute} pictures and files in a minute. Try again in {wait}."
            )
        self._under_way[user_id] += 1

    def finish(self, user_id: int) -> None:
        """End a job that `begin` started."""
        self._under_way[user_id] -= 1
        if self._under_way[user_id] <= 0:
            del self._under_way[user_id]
