"""Reading the scores that a player types or pastes. What is in doubt is refused, never guessed.

`reading` passes the text through these modules, in order:

    scanning       each line becomes `tokens`: numbers, the names in the `vocabulary`, and unknown words
    tables         header rows and headings say what each number is
    pairing        each name gets the numbers that belong to it
    scores         one of a stat's numbers is its score, and the others must agree with that
    unknown_words  a line that could not be read is passed over, unless that could lose a score

They know a game only as a `StepRules`, which `adapter` makes.

A copy of the bot's own sheet or wizard panel needs no guessing, and takes another way: `own_screens` finds
its parts, `copied_rows` reads its lines, and `copied_scores` takes off what the copied character's
options add.
"""

from core_rules.creation.typed_scores.adapter import TypedScores, type_scores

__all__ = ["TypedScores", "type_scores"]
