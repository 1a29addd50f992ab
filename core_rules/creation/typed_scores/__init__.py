"""Reading the scores that a player types or pastes. What is in doubt is refused, never guessed.

`reading` passes the text through `tokens`, `layout`, `pairing` and `scores`, in that order.
They know a game only as a `Vocabulary`, which `adapter` makes.
"""

from core_rules.creation.typed_scores.adapter import TypedScores, type_scores

__all__ = ["TypedScores", "type_scores"]
