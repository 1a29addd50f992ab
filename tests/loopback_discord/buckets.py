"""Rate limits, with the headers that Discord documents."""

import time
from dataclasses import dataclass
from fnmatch import fnmatch


@dataclass
class Bucket:
    limit: int
    seconds: float
    used: int = 0
    resets_at: float = 0

    def take(self):
        """Whether there was room for one more request."""
        if time.monotonic() >= self.resets_at:
            self.used, self.resets_at = 0, time.monotonic() + self.seconds
        if self.used >= self.limit:
            return False
        self.used += 1
        return True

    @property
    def resets_in(self):
        return max(self.resets_at - time.monotonic(), 0)

    @property
    def headers(self):
        return {
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(self.limit - self.used),
            "X-RateLimit-Reset-After": f"{self.resets_in:.3f}",
            "X-RateLimit-Bucket": f"{self.limit}-in-{self.seconds}",
        }


class Buckets:
    """`limits` gives requests and seconds by route. Each channel has a bucket of its own."""

    def __init__(self):
        self.limits = {"POST /channels/*/threads": (50, 300), "POST /channels/*/messages": (5, 5)}
        self._buckets = {}

    def of(self, call):
        for pattern, (limit, seconds) in self.limits.items():
            if fnmatch(call, pattern):
                return self._buckets.setdefault((call, limit, seconds), Bucket(limit, seconds))
        return None
