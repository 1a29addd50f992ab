"""Fifth edition's class tables, typed from the rules. Each column has a value for levels 1 to 20."""

XP = [
    0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000,
    85_000, 100_000, 120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
]  # fmt: skip


def column(text):
    """A dash is a level without it."""
    values = [None if each == "-" else int(each) for each in text.split()]
    assert len(values) == 20
    return values


PROFICIENCY = column("2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6")
_LEVEL_FROM_2 = column("- 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20")
_TWO_ATTACKS = column("- - - - 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2")
_TWO = [2] * 20

HIT_DIE = {"barbarian": 12, "fighter": 10, "paladin": 10, "ranger": 10, "sorcerer": 6, "wizard": 6}
HIT_DIE |= dict.fromkeys(["bard", "cleric", "druid", "monk", "rogue", "warlock"], 8)

SUBCLASS = {
    "barbarian": "Path of the Berserker",
    "bard": "College of Lore",
    "cleric": "Life Domain",
    "druid": "Circle of the Land",
    "fighter": "Champion",
    "monk": "Warrior of the Open Hand",
    "paladin": "Oath of Devotion",
    "ranger": "Hunter",
    "rogue": "Thief",
    "sorcerer": "Draconic Sorcery",
    "warlock": "Fiend Patron",
    "wizard": "Evoker",
}

# The maximum of each counter, by id.
COUNTERS = {
    "barbarian": {"rage": column("2 2 3 3 3 4 4 4 4 4 4 5 5 5 5 5 6 6 6 6")},
    "cleric": {"channel_divinity": column("- 2 2 2 2 3 3 3 3 3 3 3 3 3 3 3 3 4 4 4")},
    "druid": {"wild_shape": column("- 2 2 2 2 3 3 3 3 3 3 3 3 3 3 3 4 4 4 4")},
    "fighter": {
        "second_wind": column("2 2 2 3 3 3 3 3 3 4 4 4 4 4 4 4 4 4 4 4"),
        "action_surge": column("- 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2"),
        "indomitable": column("- - - - - - - - 1 1 1 1 2 2 2 2 3 3 3 3"),
    },
    "monk": {"focus_points": _LEVEL_FROM_2},
    "paladin": {
        "channel_divinity": column("- - 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3 3 3"),
        "lay_on_hands": list(range(5, 101, 5)),
    },
    "ranger": {"favored_enemy": column("2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6")},
    "sorcerer": {"sorcery_points": _LEVEL_FROM_2, "innate_sorcery": _TWO},
    "wizard": {"arcane_recovery": column("1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10")},
}

# Derived stats of a character with no armor, whose species has a Speed of 30.
DERIVED = {
    "barbarian": {
        "rage_damage": column("2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 4 4 4 4 4"),
        "attacks_per_action": _TWO_ATTACKS,
        "speed": [30] * 4 + [40] * 16,
    },
    "fighter": {"attacks_per_action": column("- - - - 2 2 2 2 2 2 3 3 3 3 3 3 3 3 3 4")},
    "monk": {
        "martial_arts_die": column("6 6 6 6 8 8 8 8 8 8 10 10 10 10 10 10 12 12 12 12"),
        "attacks_per_action": _TWO_ATTACKS,
        "speed": column("30 40 40 40 40 45 45 45 45 50 50 50 50 55 55 55 55 60 60 60"),
    },
    "paladin": {"attacks_per_action": _TWO_ATTACKS},
    "ranger": {"attacks_per_action": _TWO_ATTACKS, "speed": [30] * 5 + [40] * 15},
}

# Derived stats that are dice.
DICE = {
    "bard": {"bardic_die": [f"1d{n}" for n in column("6 6 6 6 8 8 8 8 8 10 10 10 10 10 12 12 12 12 12 12")]},
    "monk": {"monk_die": [f"1d{n}" for n in DERIVED["monk"]["martial_arts_die"]]},
    "rogue": {"sneak_attack_dice": [f"{n}d6" for n in column("1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10")]},
}

# How many entries of each list a character has, by the step's id, with the subclass above.
PICKS = {
    "barbarian": {"weapon_masteries": column("2 2 2 3 3 3 3 3 3 4 4 4 4 4 4 4 4 4 4 4")},
    "druid": {"circle_land": [None] * 2 + [1] * 18},
    "fighter": {
        "weapon_masteries": column("3 3 3 4 4 4 4 4 4 5 5 5 5 5 5 6 6 6 6 6"),
        "fighting_styles": [1] * 6 + [2] * 14,
    },
    "paladin": {"weapon_masteries": _TWO, "fighting_styles": [None] + [1] * 19},
    "ranger": {
        "weapon_masteries": _TWO,
        "fighting_styles": [None] + [1] * 19,
        "hunters_prey": [None] * 2 + [1] * 18,
        "defensive_tactics": [None] * 6 + [1] * 14,
    },
    "rogue": {"weapon_masteries": _TWO},
    "sorcerer": {"metamagic": column("- 2 2 2 2 2 2 2 2 4 4 4 4 4 4 4 6 6 6 6")},
    "warlock": {
        "eldritch_invocations": column("1 3 3 3 5 5 6 6 7 7 7 8 8 8 9 9 9 10 10 10"),
        "fiendish_resilience": [None] * 9 + [1] * 11,
    },
}

# The level at which each choice opens, besides the subclass at 3.
CHOICES = {
    "cleric": {"divine_order": 1, "blessed_strikes": 7},
    "druid": {"primal_order": 1, "elemental_fury": 7},
    "sorcerer": {"elemental_affinity": 6},
}

# The features of the class and its subclass, other than those above and those of spellcasting and feats.
_FEATURES = {
    "barbarian": """1 Rage, Unarmored Defense; 2 Danger Sense, Reckless Attack; 3 Primal Knowledge, Frenzy;
        5 Extra Attack, Fast Movement; 6 Mindless Rage; 7 Feral Instinct, Instinctive Pounce; 9 Brutal Strike;
        10 Retaliation; 11 Relentless Rage; 13 Improved Brutal Strike; 14 Intimidating Presence;
        15 Persistent Rage; 18 Indomitable Might; 20 Primal Champion""",
    "bard": """1 Bardic Inspiration; 2 Expertise, Jack of All Trades; 3 Bonus Proficiencies, Cutting Words;
        5 Font of Inspiration; 7 Countercharm; 14 Peerless Skill; 18 Superior Inspiration;
        20 Words of Creation""",
    "cleric": """2 Channel Divinity; 3 Disciple of Life, Life Domain Spells, Preserve Life; 5 Sear Undead;
        6 Blessed Healer; 10 Divine Intervention; 14 Improved Blessed Strikes; 17 Supreme Healing;
        20 Greater Divine Intervention""",
    "druid": """1 Druidic; 2 Wild Shape, Wild Companion; 3 Land's Aid; 5 Wild Resurgence; 6 Natural Recovery;
        10 Nature's Ward; 14 Nature's Sanctuary; 15 Improved Elemental Fury; 18 Beast Spells; 20 Archdruid""",
    "fighter": """1 Second Wind; 2 Action Surge, Tactical Mind; 3 Improved Critical, Remarkable Athlete;
        5 Extra Attack, Tactical Shift; 7 Additional Fighting Style; 9 Indomitable, Tactical Master;
        10 Heroic Warrior; 11 Two Extra Attacks; 13 Studied Attacks; 15 Superior Critical; 18 Survivor;
        20 Three Extra Attacks""",
    "monk": """1 Martial Arts, Unarmored Defense; 2 Monk's Focus, Unarmored Movement, Uncanny Metabolism;
        3 Deflect Attacks, Open Hand Technique; 4 Slow Fall; 5 Extra Attack, Stunning Strike;
        6 Empowered Strikes, Wholeness of Body; 7 Evasion; 9 Acrobatic Movement;
        10 Heightened Focus, Self-Restoration; 11 Fleet Step; 13 Deflect Energy; 14 Disciplined Survivor;
        15 Perfect Focus; 17 Quivering Palm; 18 Superior Defense; 20 Body and Mind""",
    "paladin": """1 Lay On Hands; 2 Paladin's Smite; 3 Channel Divinity, Oath of Devotion Spells,
        Sacred Weapon; 5 Extra Attack, Faithful Steed; 6 Aura of Protection; 7 Aura of Devotion;
        9 Abjure Foes; 10 Aura of Courage; 11 Radiant Strikes; 14 Restoring Touch; 15 Smite of Protection;
        18 Aura Expansion; 20 Holy Nimbus""",
    "ranger": """1 Favored Enemy; 2 Deft Explorer; 3 Hunter's Lore; 5 Extra Attack; 6 Roving; 9 Expertise;
        10 Tireless; 11 Superior Hunter's Prey; 13 Relentless Hunter; 14 Nature's Veil;
        15 Superior Hunter's Defense; 17 Precise Hunter; 18 Feral Senses; 20 Foe Slayer""",
    "rogue": """1 Expertise, Sneak Attack, Thieves' Cant; 2 Cunning Action; 3 Steady Aim, Fast Hands,
        Second-Story Work; 5 Cunning Strike, Uncanny Dodge; 7 Evasion, Reliable Talent; 9 Supreme Sneak;
        11 Improved Cunning Strike; 13 Use Magic Device; 14 Devious Strikes; 15 Slippery Mind;
        17 Thief's Reflexes; 18 Elusive; 20 Stroke of Luck""",
    "sorcerer": """1 Innate Sorcery; 2 Font of Magic; 3 Draconic Resilience, Draconic Spells;
        5 Sorcerous Restoration; 7 Sorcery Incarnate; 14 Dragon Wings; 18 Dragon Companion;
        20 Arcane Apotheosis""",
    "warlock": """2 Magical Cunning; 3 Dark One's Blessing, Fiend Spells; 6 Dark One's Own Luck;
        9 Contact Patron; 14 Hurl Through Hell; 20 Eldritch Master""",
    "wizard": """1 Arcane Recovery; 2 Scholar; 3 Potent Cantrip; 6 Sculpt Spells; 10 Empowered Evocation;
        14 Overchannel""",
}


def feature_levels(class_id):
    """The level of each feature, by name."""
    levels = {}
    for row in _FEATURES[class_id].split(";"):
        level, names = row.split(maxsplit=1)
        levels |= {name.strip(): int(level) for name in names.split(",")}
    return levels


def at(table, class_id, level):
    """One row of a table above. What the level lacks is None."""
    return {key: values[level - 1] for key, values in table.get(class_id, {}).items()}
