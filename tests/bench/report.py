"""How big a run is, and what it prints."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Size:
    samples: int = 600
    # A write-ahead log syncs faster once it has filled its 1,000 pages and is being written over.
    warm_up_writes: int = 1100
    characters: tuple[int, int] = (100_000, 1_000_000)
    large_server: int = 5000
    entries: tuple[int, int] = (10, 10_000)
    burst: int = 300
    servers: int = 1000
    memory_clicks: int = 20_000
    drawings: int = 10
    # What the busy server does to its neighbour
    party: int = 250
    options: int = 100
    junk_bytes: int = 8_000_000
    files: int = 18
    ledger: int = 30_000
    variants: int = 9
    seconds_after_work: float = 2


QUICK = Size(
    samples=150, characters=(10_000, 100_000), entries=(10, 1000), memory_clicks=2000, drawings=3, files=4
)


@dataclass(frozen=True)
class Result:
    measure: str
    target: str
    measured: str
    met: bool | None
    """None for a figure that has no target."""

    def __str__(self):
        verdict = {True: "met", False: "**missed**", None: "–"}[self.met]
        return f"| {self.measure} | {self.target} | {self.measured} | {verdict} |"


HEADING = "| Measure | Target | Measured | Result |\n|---|---|---|---|"


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.1 else 0}f} ms"


def ratio(measure, seconds, against, most):
    measured = f"{seconds / against:.2f} × ({ms(seconds)} against {ms(against)})"
    return Result(measure, f"at most {most} ×", measured, seconds <= most * against)
