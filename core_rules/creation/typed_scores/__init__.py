"""Reading the scores that a player types or pastes. What is in doubt is refused, never guessed.

`reading` passes the text through these modules, in order:

    own_screens    on a copy of the bot's sheet or wizard panel, the lines that hold no scores are skipped
    scanning       each line becomes `tokens`: numbers, the names in the `vocabulary`, and unknown words
    tables         header rows and headings say what each number is
    pairing        each name gets the numbers that belong to it
    scores         one of a stat's numbers is its score, and the others must agree with that
    unknown_words  a line that could not be read is passed over, unless that could lose a score

They know a game only as a `StepRules`, which `adapter` makes.
"""

from core_rules.creation.typed_scores.adapter import TypedScores, type_scores

__all__ = ["TypedScores", "type_scores"]
