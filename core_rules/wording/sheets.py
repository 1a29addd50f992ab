"""The words on a sheet, and in a list of what changed on one."""

from collections.abc import Iterable

from core_rules.character.ledger import Progress
from core_rules.text.phrases import listed

BELONGINGS_TITLE = "Belongings"
ACTIONS_TITLE = "Actions"
COUNTERS_TITLE = "Counters"
OWN_TITLE = "Added by the player"
OWN_TITLE_OF_AN_NPC = "Added by a GM"
CONDITIONS_TITLE = "Conditions"
FEATURES_TITLE = "Features"
MONEY_TITLE = "Money"
EQUIPPED_TITLE = "Equipped"
DOWN = "down"
UNGROUPED_TITLE = "Other"
UNCHANGED_TITLE = "Unchanged"
FOR_THE_REST = "{derived} for the rest"

NOT_HAD = "none"
HAD = "taken"
NOW_CALLED = "now called {name}"
POOL_LEFT = "{pool} left"
NOTE_ON = "Note on {entry}"
# This reason is stored, and is how reopening knows to leave the entry standing.
NOT_REFUNDED = "{item}, used up or given away"

# By the stored name of the kind of move.
_COUNTER_MOVES = {
    "damage": "{:,} damage",
    "healing": "{:,} healing",
    "gain": "+{:,}",
    "loss": "−{:,}",
    "spending": "{:,} spent",
    "setting": "a change to {:,}",
    "top_up": "a reset to at least {:,}",
}


def counter_moves(moves: Iterable[tuple[str, int]]) -> str:
    """Kinds and amounts, as "8 damage and 3 healing"."""
    return listed([_COUNTER_MOVES[kind].format(amount) for kind, amount in moves], most=4)


def meanings_of_marks(progress: Progress, xp_name: str) -> dict[str, str]:
    """What each kind of mark on a sheet means."""
    meanings = {}
    if progress.spent:
        meanings["bought"] = "bought in play"
    elif progress.bought:
        meanings["bought"] = f"bought with {xp_name}"
    if progress.adjusted:
        meanings["adjusted"] = "adjusted by a GM"
    return meanings


def left_off(names: list[str], among: int, score: str, label: str, *, is_a_word: bool) -> str:
    """A sentence on stats that are not shown, and all have one score."""
    if label:
        score += f" ({label})"
    if not is_a_word:
        score = f"at {score}"
    if len(names) == 1:
        return f"{names[0]} is {score}."
    if len(names) == among:
        return f"All {among} are {score}."
    return f"The other {len(names)} are {score}."


SWAPPED_SCORES = "{first} and {second}"
SWAPPED_ENTRY = "{first} for {second}"


def label_of_a_number(name: str) -> str:
    """A number can follow "Save DC" directly, but would run into "Hit Points to share out"."""
    *earlier, last = name.split()
    return f"{name}:" if len(earlier) > 1 and not last.isupper() else name
