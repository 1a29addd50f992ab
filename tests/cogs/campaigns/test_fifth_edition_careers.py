"""Each class of fifth edition, from /newchar to level 20 through the bot, against its table in the rules.

Level 1 is as suggested. Every later pick is the player's own: mostly the first thing on offer.
"""

import re
from dataclasses import dataclass, field
from random import Random

import pytest

from core_rules import check_character
from core_rules.creation.decisions import open_decisions
from tests import fifth_tables as tables
from tests.cogs.drafting import menus_of, round_trips
from tests.cogs.play.acting import pick_action
from tests.cogs.playing import give, stored
from tests.cogs.telling import posted
from tests.core_rules.games import test_fifth_spellcasting as spells
from tests.sweeps import sample
from tests.whole_characters import tick

ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
FIGHTS_AT = (5, 20)

# The main ability, a weapon of the kit with its ability and the most that its dice show, and a level 1 spell.
CLASSES = {
    "paladin": ("strength", "Longsword", "strength", 8, "Cure Wounds"),
    "barbarian": ("strength", "Greataxe", "strength", 12, None),
    "bard": ("charisma", "Dagger", "dexterity", 4, "Thunderwave"),
    "cleric": ("wisdom", "Mace", "strength", 6, "Guiding Bolt"),
    "druid": ("wisdom", "Sickle", "strength", 4, "Thunderwave"),
    "fighter": ("strength", "Greatsword", "strength", 12, None),
    "monk": ("dexterity", "Spear", "dexterity", 6, None),
    "ranger": ("dexterity", "Shortsword", "dexterity", 6, "Cure Wounds"),
    "rogue": ("dexterity", "Shortsword", "dexterity", 6, None),
    "sorcerer": ("charisma", "Dagger", "dexterity", 4, "Burning Hands"),
    "warlock": ("charisma", "Dagger", "charisma", 4, "Hellish Rebuke"),  # by Pact of the Blade
    "wizard": ("intelligence", "Dagger", "dexterity", 4, "Thunderwave"),
}
FEAT_LEVELS = {"fighter": (4, 6, 8, 12, 14, 16, 19), "rogue": (4, 8, 10, 12, 16, 19)}
LAST_INCREASES = {"barbarian": ("strength", "constitution"), "monk": ("dexterity", "wisdom")}
# Thaumaturge, Magician, and a Sage's Magic Initiate.
MORE_CANTRIPS = {"cleric": 1, "druid": 1, "wizard": 2}


class HighDice(Random):
    """A d20 shows 10, and every other die its highest face."""

    def randint(self, low, high):
        return 10 if high == 20 else high


@dataclass
class Career:
    """What the rules say that Mira has by now."""

    class_id: str
    level: int = 1
    scores: dict = field(default_factory=dict)
    species: str = ""

    def modifier(self, ability):
        return (self.scores[ability] - 10) // 2

    @property
    def proficiency(self):
        return tables.PROFICIENCY[self.level - 1]

    @property
    def hit_points(self):
        die, each_level = tables.HIT_DIE[self.class_id], self.modifier("constitution")
        each_level += (self.species == "dwarf") + (self.class_id == "sorcerer" and self.level >= 3)
        return die + (self.level - 1) * (die // 2 + 1) + self.level * each_level

    def row(self, table):
        return tables.at(table, self.class_id, self.level)


@pytest.mark.parametrize("class_id", sample(CLASSES, 1))
async def test_a_class_is_played_from_newchar_to_level_20(table, class_id):
    panel = await (await table.alice.newchar("Mira", game=None)).pick("Fifth Edition")
    await (await (await panel.pick(class_id.title())).press("Suggested for the rest")).press("Finish")
    sheet = (await stored(table, "Mira")).sheet
    scores = {ability: sheet.values[ability] for ability in ABILITIES}
    assert scores[CLASSES[class_id][0]] == 17 and scores["constitution"] >= 14
    career = Career(class_id, 1, scores, sheet.build.choices["species"])
    check_against_the_table(sheet, career)
    for career.level in range(2, 21):
        await take_a_level(table, career)
        check_against_the_table((await stored(table, "Mira")).sheet, career)
        if career.level in FIGHTS_AT:
            await fight(table, career)
            await export_and_import(table, f"Twin {career.level}")
            await rest(table, career)


# A level.


async def take_a_level(table, career):
    """In at most 8 round trips, from the award's own button."""
    xp = tables.XP[career.level - 1] - tables.XP[career.level - 2]
    panel = (await give(table, "Mira", xp)).seen_by(table.alice)
    if career.level == 20:
        for ability in LAST_INCREASES.get(career.class_id, ()):
            career.scores[ability] += 4
    has_choices = "to decide" in panel.text or "to spend" in panel.text
    before = round_trips(table)
    while has_choices:
        panel = await next_press(panel, career)
        assert round_trips(table) - before <= 8, (career.level, panel.text)
        has_choices = bool({"Level up", "Finish", "Confirm", "Next", "Skip"} & panel.buttons.keys())
        has_choices |= "Level up: " in panel.text


async def next_press(panel, career):
    """One round trip of Level up."""
    if "Level up" in panel.buttons:
        return panel.person.follow(await panel.press("Level up"))
    if "Confirm" in panel.buttons:
        return or_its_shop(await panel.press("Confirm"))
    if "Finish" in panel.buttons:
        # A pick may have brought more to pick on an earlier page.
        back = [label for label in panel.buttons if label.startswith("Go to")]
        return or_its_shop(await panel.press(back[0] if back else "Finish"))
    if "Level up: " in panel.text:
        return await panel.pick(*to_buy(panel, career))
    if menus := menus_of(panel, "choose"):
        return await panel.pick(menus[0]["options"][0]["label"])
    assert "left in Magic Initiate" not in panel.text  # a level's spell is the class's, and of any level
    menu = [*menus_of(panel, "take"), *menus_of(panel, "raise_entries")][0]
    free = [each["label"] for each in menu["options"] if not each["default"]]
    return await tick(panel, *free[: picks_left(panel)])


def or_its_shop(reply):
    """Points that are still to spend come in a message of their own."""
    return next((each for each in reply.followups if "Level up: " in each.text), reply)


def picks_left(panel):
    found = re.search(r"(\d+)(?: \w+)? left|^Left: .+? (\d+)(?: ·|$)", panel.text, re.MULTILINE)
    return int(found[1] or found[2])


def to_buy(shop, career):
    """The first ability with room for 2 points, an Epic Boon that raises the main one, or skills."""
    main = CLASSES[career.class_id][0]
    if f"Epic {main.title()}" in shop.options:
        career.scores[main] += 1
        return [f"Epic {main.title()}"]
    if "Ability points" not in shop.text:
        return shop.options[: picks_left(shop)]
    assert career.level in FEAT_LEVELS.get(career.class_id, (4, 8, 12, 16, 19))
    if career.level == 19:
        return ["Boon of Truesight"]
    ability = next(each for each in (main, "constitution", *ABILITIES) if career.scores[each] <= 18)
    career.scores[ability] += 2
    return [f"{ability.title()} +2"]


# The class's table.


def check_against_the_table(sheet, career):
    class_id, level, held = career.class_id, career.level, sheet.evaluation.held
    assert not sheet.without_outdated_warnings(sheet.creation.verdict).findings and not sheet.problems, level
    assert [each.step.name for each in open_decisions(sheet.creation) if each.step.kind != "text"] == []
    assert [balance.pool.name for balance in sheet.pools.values() if balance.left] == [], level

    feats = sum(each <= level for each in FEAT_LEVELS.get(class_id, (4, 8, 12, 16, 19)))
    expected = {"level": level, "proficiency_bonus": career.proficiency, "hit_points": career.hit_points}
    expected |= career.scores | career.row(tables.DERIVED) | {"ability_points": 2 * feats}
    if "speed" in expected and career.species == "elf":  # the suggested one is a Wood Elf
        expected["speed"] += 5
    assert {key: held.get(key) for key in expected} == expected
    for key, dice in career.row(tables.DICE).items():
        (row,) = [row for section in sheet.sections for row in section.rows if row.stat.id == key]
        assert row.text == dice, (level, key)

    maximums = {each.key: each.maximum for each in sheet.counters}
    expected = career.row(tables.COUNTERS)
    assert {key: maximums.get(key) for key in expected} == expected, level

    features = tables.feature_levels(class_id)
    had = {each.thing.name for each in sheet.things if "class_features" in each.thing.tags}
    assert had & features.keys() == {name for name, first in features.items() if first <= level}
    assert (tables.SUBCLASS[class_id] in dict(sheet.choices).values()) == (level >= 3)
    for step, first in tables.CHOICES.get(class_id, {}).items():
        assert (step in sheet.build.choices) == (level >= first), (level, step)
    for step, count in career.row(tables.PICKS).items():
        taken = sum(held[key] for key in sheet.evaluation.scores_by_step.get(step, ()))
        assert taken == (count or 0), (level, step)
    check_spells(sheet, class_id, level - 1, maximums)


def check_spells(sheet, class_id, row, maximums):
    if class_id not in spells.PREPARED:
        assert not spells.slots(sheet)
        return
    taken = {key: balance.spent for key, balance in sheet.creation.spending.balances.items()}
    prepared = taken[f"{class_id}_prepared"] + taken.get("magical_secrets_spells", 0)
    assert prepared == spells.PREPARED[class_id][row], row
    cantrips = spells.CANTRIPS[class_id][row] + MORE_CANTRIPS.get(class_id, 0)
    assert taken.get(f"{class_id}_cantrips", 0) == cantrips, row
    assert taken.get("book_spells") == (6 + 2 * row if class_id == "wizard" else None)
    if class_id == "warlock":
        assert maximums["pact_slots"] == spells.PACT_SLOTS[row]
    else:
        is_half = class_id in ("paladin", "ranger")
        assert spells.slots(sheet) == (spells.HALF_SLOTS if is_half else spells.FULL_SLOTS)[row]


# An evening.


async def fight(table, career):
    """An attack with its damage, or a spell, is one command, or 2 round trips from an open sheet."""
    alice, (_, weapon, _, _, spell) = table.alice, CLASSES[career.class_id]
    table.app.rng = HighDice()
    for action, page, says in ((weapon, "Actions", attack(career)), (spell, "Spells", casting(career))):
        if action is None:
            continue
        by_command = await alice.run("use", action=action)
        sheet = await alice.run("sheet")
        before, messages = round_trips(table), len(posted(table.gm))
        await pick_action(await sheet.press(page), action)
        assert round_trips(table) - before == 2 and len(posted(table.gm)) == messages + 1
        for reply in (by_command, posted(table.gm)[-1]):
            assert all(words in reply.text for words in says), (says, reply.text)
    full = career.hit_points
    assert f"{full} → {full - 20} of {full}" in (await alice.run("damage", amount=20)).text
    assert f"{full - 20} → {full - 14} of {full}" in (await alice.run("heal", amount="1d4+2")).text


def attack(career):
    """What the reply to the weapon's attack says."""
    _, _, ability, dice, _ = CLASSES[career.class_id]
    if career.class_id == "monk":
        dice = career.row(tables.DERIVED)["martial_arts_die"]
    if career.class_id == "paladin" and career.level >= 11:
        dice += 8  # Radiant Strikes
    to_hit = 10 + career.proficiency + career.modifier(ability)
    return [f"= {to_hit}", f"{dice + career.modifier(ability)} damage"]


def casting(career):
    """What the reply to the spell says. A Warlock casts it from a Pact slot, and others at level 1."""
    main, _, _, _, spell = CLASSES[career.class_id]
    modifier = career.modifier({"paladin": "charisma", "ranger": "wisdom"}.get(career.class_id, main))
    dc = f"DC {8 + career.proficiency + modifier}"
    empowered = modifier if career.class_id == "wizard" and career.level >= 10 else 0
    return {
        None: [],
        "Cure Wounds": [f"{16 + modifier} healing"],
        "Guiding Bolt": [f"= {10 + career.proficiency + modifier}", "24 damage"],
        "Thunderwave": [dc, f"{16 + empowered} damage"],
        "Burning Hands": [dc, "18 damage"],
        "Hellish Rebuke": [dc, f"{10 + 10 * spells.PACT_LEVEL[career.level - 1]} damage"],
    }[spell]


async def export_and_import(table, name):
    file = await table.alice.export()
    report = check_character(file)
    assert report.legal and not report.warnings
    assert (await table.gm.import_file(file, name=name)).text.count("⚠️") == 0
    here, there = (await stored(table, "Mira")).sheet, (await stored(table, name)).sheet
    for part in ("values", "choices", "counters", "belongings", "pools"):
        assert getattr(there, part) == getattr(here, part), part


async def rest(table, career):
    async def spent():
        counters = (await stored(table, "Mira")).sheet.counters
        return {each.key: each.maximum - each.current for each in counters if each.key in watched}

    slots = "pact_slots" if career.class_id == "warlock" else "slots_1"
    watched = ["hit_points", "hit_dice", slots]
    before = await spent()
    assert before["hit_points"] == 14 and bool(before.get(slots)) == (career.class_id in spells.PREPARED)
    await table.alice.run("rest", name="Long Rest")
    assert not any((await spent()).values())
