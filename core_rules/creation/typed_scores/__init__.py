"""Reading the scores that a player types or pastes. What is in doubt is refused, never guessed.

The text passes through these modules in order:

    tokens     each line becomes names, numbers, headings and unknown words
    tidying    what belongs together is put together, such as the cells of a table's column
    survey     each name is paired with its numbers (`layouts`), and remarks are left out (`asides`)
    values     a stat's numbers become its score, and are checked against each other
    doubts     each line that could not be read is passed over or refused
    checking   the scores are checked against the game's ranges and derived stats
    report     the player is told which lines were refused or passed over

`reading` runs them. They know a game only as a `StepRules`, which `adapter` makes.
"""

from core_rules.creation.typed_scores.adapter import TypedScores, type_scores

__all__ = ["TypedScores", "type_scores"]
