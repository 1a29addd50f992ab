"""What /roll and /party roll have in common."""

from typing import Literal

from bot.application.request import UseCase
from cogs.kit import options
from cogs.kit.exchange import Interaction
from cogs.kit.options import Completer, Pairs
from core_rules.checks.terms import Terms, read_bonus
from core_rules.dice.expression import Edge
from core_rules.dice.reading import mentions_dice
from core_rules.play.rolls import JOINER

EdgeChoice = Literal["advantage", "disadvantage"]

DESCRIPTIONS = {
    "stat": "A stat, dice or both, such as Stealth, 2d6+3, 4d6kh3 or 1d8 + str mod",
    "difficulty": "The Difficulty, if you know it",
    "bonus": "For this roll only, such as 2, -1 or 1d4; in a pool, a number of dice",
    "advantage": "Roll twice and keep the better or the worse, if the game has that",
    "secret": "Show the roll only to you",
}


def terms_of(skill: int | None, difficulty: int | None, bonus: str, advantage: EdgeChoice | None) -> Terms:
    """A command's options, as the rules take them."""
    return Terms(skill, difficulty, edge=Edge(advantage) if advantage else None, extra=read_bonus(bonus))


def stats(use_case: UseCase[[str | None, str], Pairs], whose: str) -> Completer:
    """Completes a stat for the character or party that is named in the option `whose`."""

    async def source(interaction: Interaction, typed: str) -> Pairs:
        if mentions_dice(typed):
            # A choice holds 100 characters, and one that was cut short would be another roll.
            return [(typed, typed)] if len(typed) < 100 and typed.isascii() else []
        pairs = await options.ask(interaction, use_case, getattr(interaction.namespace, whose) or None, typed)
        _, joiner, second = typed.partition(JOINER)
        if not joiner or not all(JOINER in label for label, _ in pairs):
            return options.narrow(pairs, typed)
        # Every label starts with the first stat, so only the second is matched.
        whole = {label.rpartition(JOINER)[2].strip(): label for label, _ in pairs}
        matching = options.narrow([(name, name) for name in whole], second)
        return [(whole[name], whole[name]) for name, _ in matching]

    return options.completer(source, narrowed=True)
