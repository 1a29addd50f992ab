"""The sentences for what is found when a character file is judged, and what a GM is told about it."""

from core_rules.engine.problems import Code

IN_FILES = {
    Code.MALFORMED: "{diagnostic}",
    Code.ILLEGAL_HERE: "{name} is not legal under this server's {game}.",
    Code.ILLEGAL_BY_ITS_GAME: "{name} is not legal under its own {game}.",
    Code.IS_AN_NPC: "This is an NPC, so no budget applies to it.",
    Code.JUDGED_BY_ITS_GAME: "Judged by the rules in the file, which differ from {game}'s: {changes:and}.",
    # Its ledger and counters.
    Code.LEDGER_NOT_HAD: "ledger: {name} is not something that this character has.",
    Code.LEDGER_NO_SUCH_STAT: "ledger: {game} has no stat {near.typed:quoted}. {near}",
    Code.BEYOND_RANGE: "{name} comes to {score}, but {rule}.",
    Code.BEYOND_ANY_GAME: "{name} comes to {score}, but no game has scores beyond {most:,}.",
    Code.BOUGHT_THE_OTHER_WAY: "Purchases change {name} by {bought:+}, which the game does not sell.",
    Code.BOUGHT_UNSOLD: "{name} was bought, but {game} does not sell it.",
    Code.BOUGHT_OVER_LIMIT: "{name} was bought {bought} above its start; the limit is {limit}.",
    Code.BOUGHT_OVER_CAP: "{name} was bought up to {score}; the highest that can be bought is {high}.",
    Code.WRONG_PAYER: "{name} was bought with {payer}, but it takes {payers:or}.",
    Code.THE_POOL: "the pool {pool}",
    Code.HAS_TOO_MANY_ENTRIES: "It has {count} entries of its own; the limit is {most}.",
    Code.DAMAGE_UNTRACKED: "damage: {game} tracks no {typed:quoted}.",
    Code.DAMAGE_MISPLACED: "damage: {name} does not start full, so its value goes in counters.",
    Code.NO_SUCH_COUNTER: "counters: this character has no {near.typed:quoted}. {near}",
    Code.NO_SLOT_FOR_ITEM: "belongings: there is no room to equip {name}, so it is only carried.",
    Code.COUNTER_TOO_LOW: "counters: {name} is {value:,}; it cannot go below {least:,}.",
    Code.COUNTER_TOO_HIGH: "counters: {name} is {value:,}; it holds at most {most:,}.",
    # Its prices.
    Code.OTHER_START: "Started with {started}; here it would be {here:,}.",
    Code.PAID_UNPRICED: "{name} +{points}: paid {paid}; here it has no price.",
    Code.PAID_OTHER_PRICE: "{name} +{points}: paid {paid}; here +{amount} costs {price:,}.",
    Code.PAID_FROM_OTHER_POOL: "{name} +{points}: paid {paid}, which cannot pay for it here.",
    Code.FROM_POOL: "{points:,} from {pool}",
    Code.NOT_ALL_COMPARED: "Only the first {most} purchases were compared.",
    # What only a GM can vouch for.
    Code.BRINGS_ITS_GAME: (
        "The file brings its own rules, {game} ({id}), which this server does not have. "
        "Its budget, prices and starting XP are the file's word."
    ),
    Code.KEEPS_ITS_VERSION: "It keeps the version of {game} in the file, which is not this server's.",
    Code.OF_AN_EARLIER_RELEASE: "It plays by {game} as an earlier Charsmith had it, until it is updated.",
    Code.KEPT_AS_IT_IS: "It does not fit this server's {game} as it is now, and is kept as the file has it.",
    Code.CHANGED_SINCE: "Changed since it was made: {change}.",
    Code.IN_ITS_VERSION: "In the file's version: {change}.",
    Code.BY_RULES_HERE: "By this server's rules: {problem}",
    Code.OTHER_VALUE_HERE: "{name} is {value}; this server's version gives {other}.",
    Code.OTHER_VALUE_THERE: "{name} is {value} here; where it was exported it was {other}.",
    Code.BRINGS_A_ROLL: "The file brings its own roll for {step}, which nobody here saw.",
    Code.BRINGS_A_LEDGER: "The file brings {lines:ledger line}: {in_hand} in hand and {earned:,} earned.",
    Code.ADJUSTED: "{name} is adjusted by {points:+}.",
    Code.GIVEN_BY_A_GM: "{name} is {value:,}, and only a GM gives that.",
    Code.BRINGS_ITS_OWN: "Its player added the {kind} {name}: {does}.",
    Code.MORE_LIKE_THESE: "And {count:,} more like these.",
}
