"""The sentences for what can go wrong in the shop, with belongings and counters, and in an update."""

from core_rules.engine.problems import Code
from core_rules.text.phrases import SLASH

_UNDO_LATER_FIRST = f"Undo what came after first, or correct the total with {SLASH}counter."

IN_PLAY = {
    # Why an offer cannot be bought. They stand under its name, or end `CANNOT_BUY`.
    Code.NO_PRICE: "the game sells no {name} of {score}",
    Code.POOLS_CANNOT_PAY: "{pools:and} cannot pay for it",
    Code.ALREADY_TAKEN: "already taken",
    Code.NOT_HAD_TO_BUY_OFF: "there is none to buy off",
    Code.AT_CAP: "at {score}, and {high} is the highest",
    Code.AT_LIMIT: "already {bought} above the starting score; the limit is {limit}",
    Code.AT_END_OF_RANGE: "at {score}, and {rule}",
    Code.WOULD_LIFT: "a character who is down cannot buy more {counter}",
    Code.XP_SHORT: "{short} short",
    Code.POOL_SHORT: "only {left:,} left of {pool}",
    Code.POOL_EMPTY: "no points left in {pool}",
    # A basket.
    Code.CANNOT_BUY: "{name}: {reason}.",
    Code.NOT_FOR_SALE: "{name} is not for sale.",
    Code.BASKET_FULL: "A basket holds at most {most} purchases. Confirm these, then buy the rest.",
    Code.BASKET_OVERFULL: "A basket holds at most {most} purchases. Take some out.",
    # A swap.
    Code.SWAP_OF_OTHER_PRICE: "{first} and {second} are not sold alike, so what was bought cannot move.",
    Code.SWAP_OF_SPARE_POINTS: "They cost different amounts, so that would change what spare points gave.",
    Code.SWAP_TAKES_AWAY: "That would also take away {names:few}.",
    # A change to a number.
    Code.WOULD_LEAVE_RANGE: "That would make {name} {score}, but {rule}.",
    Code.NEGATIVE_MAXIMUM: "That would make {name} {maximum:,}, but a maximum cannot be negative.",
    Code.PUTS_DOWN: "This puts {who} down: {counter} {value}.",
    Code.LIFTS: "This lifts {who}, who was down: {counter} {value}.",
    Code.EMPTIES: "This leaves {who} with no {counter}: {value}.",
    Code.GEAR_GONE: "{item} was used up or given away, so it cannot be taken back.",
    # Undoing a counter's move.
    Code.SPARE_UNKNOWN: (
        "After that came {later}, and how much of it was spare is not on record. " + _UNDO_LATER_FIRST
    ),
    Code.SPENT_SINCE: (
        "After that came {later}, and without it there would have been too little to spend. "
        + _UNDO_LATER_FIRST
    ),
    # Belongings.
    Code.WHICH_FORM: "{name} comes in several forms. Name one: {forms}.",
    Code.AMOUNT_TWICE: "{typed:quoted} is an amount already. Leave the quantity out.",
    Code.AMOUNT_OF_NOTHING: "{typed:quoted} of what? Put the item or the coin after it.",
    Code.NONE_TO_TAKE: (
        "{typed:quoted} would take some away, but there is no {name:quoted} to take from. "
        "If that is an item's whole name, give the quantity too."
    ),
    Code.TOO_LITTLE_MONEY: "That takes {wanted}, and {who} has {held}: {short} short.",
    Code.SLOT_FULL: "{slot} is full: {who} has {names:and} equipped. Unequip one first.",
    Code.SLOT_CLOSED: "{who} has no room in {slot}, so that cannot be equipped.",
    Code.ITEM_UNNAMED: "An item needs a name, such as Rope or Gold.",
    Code.NO_BELONGINGS: f"{{who}} has no belongings. {SLASH}item add gives them some.",
    Code.TOO_MANY_KINDS: "{who} has {most} kinds of item, which is the most. Remove one first.",
    Code.TOO_MANY_OF_ITEM: "{who} can hold at most {most:,} of one item.",
    Code.TOO_FEW_OF_ITEM: "{who} has only {held:,} of {name}, not {wanted:,}.",
    # Changing the build of a character that has been played.
    Code.TAKES_AWAY: "This takes away {names:few}.",
    Code.CLASH_WITH_PLAY: "With what was gained in play, {name} comes to {score}, but {rule}.",
    Code.CLASH_WITH_PURCHASE: "With what was bought and not refunded: {clash}",
    Code.CLASH_WITH_ADJUSTMENT: "With the GM's adjustment of {points:+}: {clash}",
    Code.GEAR_MUST_STAY: "{item} was used up or given away, so the build must still include it.",
    Code.SPARE_XP_SPENT: (
        "Fewer points are now spare, so {owed} that they gave must go back, "
        "and the character has only {in_hand} in hand."
    ),
}
