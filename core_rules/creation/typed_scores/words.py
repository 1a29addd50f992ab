"""The words that character sheets use whatever the game. A game's own names always come before these."""

from enum import Enum, auto


class Role(Enum):
    """What a heading says of the things after it or under it."""

    NAMES = auto()
    SCORE = auto()
    SECOND_PART = auto()  # the 3 of 6/3
    MODIFIER = auto()
    UNCHECKED = auto()  # belongs to the stat, but the game cannot work it out
    UNKNOWN = auto()  # a column with a heading that is not listed here


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


ROLE_WORDS = {
    Role.NAMES: _words(
        "stat, stats, statistics, ability, abilities, attribute, attributes, trait, traits, skill, skills, "
        "characteristic, characteristics"
    ),
    Role.SCORE: _words("score, scores, value, values, rating, base, dots"),
    Role.MODIFIER: _words("mod, mods, modifier, modifiers, bonus, bonuses"),
    Role.UNCHECKED: _words("save, saves, saving, throw, throws, cost, costs, point, points, pts"),
}

# "Aptitude is 7 and cha at 5"
FILLERS = _words("and, then, is, at, to, of")

# "Strength 5 or 6": leaving these out could change what was meant.
HEDGES = _words("or, not, no, but, plus, minus, was, now, maybe, instead, from, by, add, max, min")

# Lines that many stat blocks have. They are not taken for a misspelt or shortened stat.
OTHER_FACTS = _words(
    "ac, armor class, armour class, hp, hit points, max hp, mp, speed, initiative, level, lvl, lv, xp, cr, "
    "challenge, proficiency, proficiency bonus, pb, age, height, weight, gold, gp, total, step, page, "
    "format, left"
)
