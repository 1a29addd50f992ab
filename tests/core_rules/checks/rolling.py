"""Rolling from a sheet without a bot."""

from core_rules import Build
from core_rules.checks.terms import Terms
from core_rules.play import rolls
from tests.cogs.playing import LoadedDice
from tests.core_rules.samples import sheet, starts


def with_scores(game, choices=None, own=None, **scores):
    """A sheet with these scores set, legal or not."""
    return sheet(game, Build(choices or {}, starts(game) | scores, own=own or {}))


def ready(character, stat, **terms):
    return rolls.make_ready(character, rolls.find(character, stat), Terms(**terms))


def rolled(character, stat, faces, **terms):
    dice = LoadedDice(*faces)
    check = ready(character, stat, **terms)
    report = check.report(check.attempt.roll(dice))
    assert dice.faces == []
    return report


def chance(character, stat, **terms):
    return ready(character, stat, **terms).attempt.odds().passing


def odds(character, stat, **terms):
    return ready(character, stat, **terms).attempt.odds().by_outcome


def by_outcome(die):
    """An icepool die of outcomes' names, as `odds` gives them."""
    return {name: die.probability(name) for name in die.outcomes() if die.quantity(name)}
