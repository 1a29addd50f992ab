"""What a roll comes to, in the game's words."""

from collections.abc import Mapping, Sequence

from core_rules.schema.checks import Outcome


def outcome_of(outcomes: Sequence[Outcome], words: Mapping[str, int]) -> Outcome | None:
    """The first outcome that holds, or None if it takes a Difficulty to tell."""
    for outcome in outcomes:
        if "margin" in outcome.condition.names and "margin" not in words:
            return None
        if outcome.condition.value(words):
            return outcome
    return None
